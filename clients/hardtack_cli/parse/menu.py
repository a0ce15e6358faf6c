"""What a member can say, from the `commands` and `actions` views."""

import asyncio
import json
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Self

from hardtack import Campaign, Error, Json
from hardtack_cli.local.naming import same
from hardtack_cli.parse import nesting, phrase
from hardtack_cli.parse.fields import Field, fields_of

_HELP = ("help", "?", "--help", "-h")


@dataclass
class Draft:
    """A command that may still lack something."""

    verb: Json
    values: Json
    offers: list[Json]
    """The legal actions that it could be."""

    @property
    def fields(self) -> dict[str, Field]:
        return fields_of(self.verb, self.offers)

    @property
    def usual(self) -> Json | None:
        """The offer that is meant if no more is said."""
        if len(self.offers) == 1:
            return self.offers[0]
        named = [each for each in self.offers if each["given"].keys() & self.values.keys()]
        if len(named) == 1:
            return named[0]
        defaults = {name: field.schema.get("default") for name, field in self.fields.items()}
        return next((o for o in self.offers if o["given"].items() <= defaults.items()), None)

    def missing(self, offer: Json) -> list[str]:
        """In the order to ask. An answer can add to them."""
        known = {"type": self.verb["type"]} | offer["given"] | self.values
        needed = [*offer["schema"]["required"]]
        for name, when in offer["only_if"].items():
            if all(known.get(key) == value for key, value in when.items()):
                needed.append(name)
        return [name for name in self.fields if name in needed and name not in known]

    def await_the_table(self) -> None:
        """A referee's story hands the players the turn, unless it says otherwise."""
        is_story = (
            self.verb["type"] == "post.write" and self.values.get("voice") != "out_of_character"
        )
        if is_story and not {"as", "who", "to"} & self.values.keys():
            self.values.setdefault("awaits", ["all"])

    def spelt(self) -> str:
        """A line that says the same."""
        fields = {name: value for name, value in self.command().items() if name != "type"}
        fields |= {k: json.dumps(v) for k, v in fields.items() if self.fields[k].is_command}
        listed = {name: each if isinstance(each, list) else [each] for name, each in fields.items()}
        pairs = (f"{name}={', '.join(map(str, values))}" for name, values in listed.items())
        return " ".join([self.verb["verb"], *pairs])

    def command(self) -> Json:
        given = self.offers[0]["given"] if len(self.offers) == 1 else {}
        return {"type": self.verb["type"], **given, **self.values}


@dataclass
class Menu:
    verbs: list[Json]
    actions: list[Json]
    fighting: list[str] = field(default_factory=list)
    """Names to offer for an action that is declared before the rules list its targets."""
    voices: list[str] = field(default_factory=list)
    """Names to offer as a post's speaker. They are no choices, since any other will do too."""

    @classmethod
    async def fetch(cls, campaign: Campaign) -> Self:
        verbs, actions = await asyncio.gather(campaign.view("commands"), campaign.view("actions"))
        return cls(verbs["commands"], actions["actions"])

    def verb(self, typed: str) -> Json | None:
        said = typed.casefold()
        return next((each for each in self.verbs if said in (each["verb"], each["type"])), None)

    def require(self, typed: str) -> Json:
        """A verb is never guessed from its start: a slip of the hand would be in the log."""
        if verb := self.verb(typed):
            return verb
        said = typed.casefold()
        # `damage` is nothing like `hurt`, but is what its command is called.
        near = [each["verb"] for each in self.verbs if said in each["type"].split(".")]
        if len(near) != 1:
            near = get_close_matches(said, [each["verb"] for each in self.verbs], 1)
        hint = f"Did you mean `{near[0]}`?" if near else "`actions` lists what you can do."
        raise Error("unknown_command", f"“{typed}” is neither your verb nor an open option. {hint}")

    def offers(self, verb: Json) -> list[Json]:
        return [each for each in self.actions if each["type"] == verb["type"]]

    def fields(self, verb: Json) -> dict[str, Field]:
        return fields_of(verb, self.offers(verb))

    @property
    def answering(self) -> Json | None:
        """The verb that answers a choice, while one is open to this member."""
        types = (each["type"] for each in self.actions if "choice" in each["given"])
        return self.verb(next(types, ""))

    def read(self, line: str) -> Draft:
        verb, rest = self._split(line.strip())
        values = self._values(rest, verb)
        # The offers are this member's own, and say nothing of one whom they act for.
        offers = [] if "as" in values else self.offers(verb)
        offers = [each for each in offers if _agrees(each, values)]
        return Draft(verb, values, [o for o in offers if _lists(verb, o, values)] or offers)

    def _values(self, text: str, verb: Json) -> Json:
        fields = self.fields(verb)
        nest = nesting.find(text, verb, fields)
        if nest is None:
            return phrase.read(text, verb, fields)
        if nest.commands == [""] and nest.field.name == verb["argument"]:
            return phrase.read(nest.before, verb, fields)
        outer, commands = [nest.before], []
        for line in nest.commands:
            if not line:
                raise Error("malformed", f"A command is missing from `{nest.field.name}`.")
            first, *rest = line.split(maxsplit=1)
            inner = self.require(first)
            owned = nesting.owned(self.fields(inner), verb, nest.field)
            own, others = nesting.share_out("".join(rest), owned, fields)
            commands.append({"type": inner["type"], **phrase.read(own, inner, owned)})
            outer.append(others)
        values = phrase.read(" ".join(outer), verb, fields)
        if nest.field.name in values:
            raise Error("malformed", f"`{nest.field.name}` is given twice.")
        return values | {nest.field.name: commands if nest.field.is_list else commands[0]}

    def is_option(self, line: str) -> bool:
        """Whether it begins with an answer to an open choice."""
        if not (verb := self.answering):
            return False
        fields = self.fields(verb)
        return bool(fields[verb["argument"]].choice(next(phrase.parts(line, fields)).text))

    def help_wanted(self, line: str) -> str | None:
        """What a line asks for help on, if it does: `help attack`, `attack ?` or just `?`."""
        first, *rest = line.split() or [""]
        if first.casefold() in _HELP and not (self.verb(first) or self.is_option(line)):
            return " ".join(each for each in rest if each not in _HELP[1:])
        if len(rest) != 1 or rest[0] not in _HELP[1:] or not (verb := self.verb(first)):
            return None
        main = self.fields(verb).get(verb["argument"])
        return None if main and main.is_prose and rest[0] != "--help" else first

    def _split(self, line: str) -> tuple[Json, str]:
        if (verb := self.answering) and self.is_option(line):
            return verb, line
        first, *rest = line.split(maxsplit=1) or [""]
        return self.require(first), "".join(rest)


def _agrees(offer: Json, values: Json) -> bool:
    return all(same(values[key], value) for key, value in offer["given"].items() if key in values)


def _lists(verb: Json, offer: Json, values: Json) -> bool:
    fields = fields_of(verb, [offer])
    typed = (name for name in offer["choices"] if name in values)
    return all(fields[name].choice(str(values[name])) is not None for name in typed)
