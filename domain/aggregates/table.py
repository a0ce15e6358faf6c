"""The table: who sits at it, what it plays, and each member's standing dice commitment."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.event import Event

Role = Literal["referee", "player", "spectator"]
Options = dict[str, str | bool]


class Member(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    role: Role

    @property
    def is_referee(self) -> bool:
        return self.role == "referee"


SERVER = Member("server", "The server", "referee")


class Seed(Struct, frozen=True):
    nonce: str
    commitment: str


class Table(Struct, frozen=True):
    name: str = ""
    ruleset: str = ""
    modules: tuple[str, ...] = ()
    options: Options = {}
    revision: int = 0
    members: dict[str, Member] = {}
    dice_key: str = ""
    """Names the dice secret in force. The secret itself is never in the log."""
    seeds: dict[str, Seed] = {}


class CampaignCreated(Event, frozen=True, tag="campaign.created"):
    name: str
    ruleset: str
    modules: tuple[str, ...]
    options: Options
    revision: int


class RulesRevised(Event, frozen=True, tag="rules.revised"):
    revision: int


class OptionChanged(Event, frozen=True, tag="option.changed"):
    name: str
    value: str | bool


class MemberJoined(Event, frozen=True, tag="member.joined"):
    member: Member


class DiceRekeyed(Event, frozen=True, tag="dice.rekeyed"):
    key: str
    reason: str


class SeedCommitted(Event, frozen=True, tag="seed.committed"):
    member: str
    nonce: str
    commitment: str


class SeedOpened(Event, frozen=True, tag="seed.opened"):
    """Shows the seed of this entry's public dice, and commits to the member's next."""

    member: str
    open: str
    nonce: str
    commitment: str


TableEvent = (
    SeedOpened
    | SeedCommitted
    | CampaignCreated
    | RulesRevised
    | OptionChanged
    | MemberJoined
    | DiceRekeyed
)


def apply(table: Table, event: TableEvent) -> Table:
    match event:
        case SeedOpened() | SeedCommitted():
            seed = Seed(event.nonce, event.commitment)
            return replace(table, seeds={**table.seeds, event.member: seed})
        case CampaignCreated():
            return Table(event.name, event.ruleset, event.modules, event.options, event.revision)
        case RulesRevised():
            return replace(table, revision=event.revision)
        case OptionChanged():
            return replace(table, options={**table.options, event.name: event.value})
        case MemberJoined():
            return replace(table, members={**table.members, event.member.id: event.member})
        case DiceRekeyed():
            return replace(table, dice_key=event.key, seeds={})
