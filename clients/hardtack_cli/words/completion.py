"""What could come next on a line."""

import re
from collections.abc import Iterator, Mapping

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from hardtack import Json
from hardtack_cli.terminal import inert
from hardtack_cli.words import phrase
from hardtack_cli.words.fields import Field
from hardtack_cli.words.menu import Menu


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
            yield from self._after(verb, rest, asked=complete_event.completion_requested)

    def _openings(self) -> dict[str, str]:
        menu, found = self._menu, {}
        if verb := menu.answering:
            found = _values(menu.fields(verb)[verb["argument"]])
        for action in menu.actions:
            found.setdefault(action["verb"], action["summary"])
        return found | {name: text for name, text in self._extras.items() if name not in found}

    def _after(self, verb: Json, rest: str, *, asked: bool) -> Iterator[Completion]:
        fields = self._menu.fields(verb)
        *done, (named, said) = phrase.parts(rest, fields)
        field = named or fields.get(verb["argument"])
        if field:
            begun = said.rpartition(",")[2].lstrip() if field.is_list else said.lstrip()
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
        offered = [offer["schema"]["properties"] for offer in self._menu.offers(verb)]
        left = [
            each
            for name, each in fields.items()
            if name not in taken and any(name in properties for properties in offered)
        ]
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
