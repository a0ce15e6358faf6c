"""The campaign's own monsters, items, spells, effects and tables."""

from typing import TYPE_CHECKING, ClassVar, TypeVar

from msgspec import Struct

from domain.model.event import Event
from domain.model.mappings import without
from domain.model.stored import tag_of
from domain.text.words import words

if TYPE_CHECKING:
    from domain.engine.rules import Rules


class AnyDefinition:
    """The open family of definitions: a ruleset may add kinds of its own."""

    __slots__ = ()

    name: str
    is_public: ClassVar[bool] = False

    def vet(self, rules: "Rules", library: "Library") -> None:
        """Refuse what the rules could not run. The library has this one's companions in it."""

    def explain(self) -> str:
        raise NotImplementedError


class Definition(
    Struct, AnyDefinition, frozen=True, omit_defaults=True, forbid_unknown_fields=True
):
    pass


D = TypeVar("D", bound=Definition)


def _key(kind: str, name: str) -> str:
    return " ".join((kind, *words(name)))


class Library(Struct, frozen=True):
    definitions: dict[str, AnyDefinition] = {}

    def all(self, kind: type[D]) -> list[D]:
        return [each for each in self.definitions.values() if isinstance(each, kind)]

    def get(self, kind: type[D], name: str) -> D | None:
        found = self.definitions.get(_key(tag_of(kind), name))
        return found if isinstance(found, kind) else None


class DefinitionAdded(Event, frozen=True, tag="definition.added"):
    """It takes the place of one of the same kind and name."""

    definition: AnyDefinition


class DefinitionRemoved(Event, frozen=True, tag="definition.removed"):
    kind: str
    name: str


LibraryEvent = DefinitionAdded | DefinitionRemoved


def apply(library: Library, event: LibraryEvent) -> Library:
    match event:
        case DefinitionAdded(definition=new):
            return Library({**library.definitions, _key(tag_of(new), new.name): new})
        case DefinitionRemoved():
            gone = _key(event.kind, event.name)
            return Library(without(library.definitions, gone))
