"""What could come next on a line."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from hardtack import Json
from hardtack_cli.local.terminal import inert
from hardtack_cli.parse import nesting, phrase
from hardtack_cli.parse.fields import Field
from hardtack_cli.parse.menu import Menu


class MenuCompleter(Completer):
    def __init__(self, menu: Menu, extras: Mapping[str, str]) -> None:
        self._menu, self._extras = menu, extras

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        first, space, rest = document.text_before_cursor.lstrip().partition(" ")
        if not space:
            yield from _starting(first, self._openings())
        elif verb := self._menu.verb(first):
            fields, asked = self._menu.fields(verb), complete_event.completion_requested
            if "speaker" in fields:
                known: dict[str | int, str] = {name: name for name in self._menu.voices}
                fields = fields | {"speaker": replace(fields["speaker"], offered=known)}
            if nest := nesting.find(rest, verb, fields):
                yield from self._inside(verb, nest, asked=asked)
            else:
                yield from _after(verb, rest, fields, self._usable(verb), asked=asked)

    def _usable(self, verb: Json) -> set[str]:
        return {name for each in self._menu.offers(verb) for name in each["schema"]["properties"]}

    def _inside(self, outer: Json, nest: nesting.Nest, *, asked: bool) -> Iterator[Completion]:
        """What is not legal now may be by the time that it runs, so every verb is offered."""
        menu = self._menu
        first, space, rest = nest.commands[-1].partition(" ")
        if not space:
            yield from _starting(first, {each["verb"]: each["summary"] for each in menu.verbs})
        elif verb := menu.verb(first):
            owned = nesting.owned(menu.fields(verb), outer, nest.field)
            main = owned.get(verb["argument"])
            if nest.field.is_list and main and main.is_brief and not main.choices:
                owned[main.name] = replace(main, offered={name: name for name in menu.fighting})
            usable = {*owned, *self._usable(outer)} - {nest.field.name}
            yield from _after(verb, rest, menu.fields(outer) | owned, usable, asked=asked)
            if nest.field.is_list and (word := rest.rpartition(" ")[2]) != rest and word:
                yield from _starting(word, {"else": "If that cannot be done"})

    def _openings(self) -> dict[str, str]:
        menu, found = self._menu, {}
        if verb := menu.answering:
            found = _values(menu.fields(verb)[verb["argument"]])
        for action in menu.actions:
            found.setdefault(action["verb"], action["summary"])
        return found | {name: text for name, text in self._extras.items() if name not in found}


def _after(
    verb: Json, rest: str, fields: dict[str, Field], usable: set[str], *, asked: bool
) -> Iterator[Completion]:
    *done, (named, said) = phrase.parts(rest, fields)
    field = named or fields.get(verb["argument"])
    if field:
        begun = said.rpartition(",")[2].lstrip() if field.takes_several else said.lstrip()
        values = list(_starting(begun, _values(field)))
        if field.is_list and not values:
            # The name may follow a count or an adjective: `3 gob`.
            values = list(_starting(begun.rpartition(" ")[2] or begun, _values(field)))
        yield from values
        if (not begun and (values or named)) or not (asked or field.choices):
            return
    if named and " " not in said:
        return
    taken = {part.field.name for part in done if part.field} | {field.name if field else ""}
    left = [each for name, each in fields.items() if name in usable - taken]
    word = re.split(r"\s", said)[-1]
    for each in left:
        spelt = f"+{each.name}" if each.is_flag else f"{each.name}="
        if spelt.lstrip("+").startswith(word.lstrip("+").casefold()):
            about = inert(each.schema.get("description", ""))
            yield Completion(inert(spelt), -len(word), display_meta=about)


def _values(field: Field) -> dict[str, str]:
    pairs = zip(field.spellings, field.choices.values(), strict=True)
    return {spelt: "" if label == spelt else label for spelt, label in pairs}


def _starting(begun: str, candidates: Mapping[str, str]) -> Iterator[Completion]:
    for text, about in candidates.items():
        if text.casefold().startswith(begun.casefold()):
            yield Completion(inert(text), -len(begun), display_meta=inert(about))
