"""The table: who sits at it, what it plays, and each member's standing dice commitment."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.deadlines import Deadlines
from domain.model.event import Event

Role = Literal["referee", "player", "spectator"]
Options = dict[str, str | bool]


class Member(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    role: Role
    revocations: int = 0
    """Only a token issued since the latest is good."""
    deputies: tuple[str, ...] = ()
    """The members who may act in this one's name."""

    @property
    def is_referee(self) -> bool:
        return self.role == "referee"


SERVER = Member("server", "The server", "referee")


class Seed(Struct, frozen=True):
    nonce: str
    commitment: str


class Scene(Struct, frozen=True):
    """A scene, for part of a split party."""

    name: str
    members: tuple[str, ...]
    private: bool


class Opening(Struct, frozen=True):
    """A stretch of entries whose secrets everyone may now read."""

    first: int
    last: int
    whispers: bool
    notes: bool


class Table(Struct, frozen=True):
    name: str = ""
    ruleset: str = ""
    modules: tuple[str, ...] = ()
    logged_options: Options = {}
    """It lacks any that the rules have gained since. Read them through `Rules.options_at`."""
    revision: int = 0
    core: int = 1
    """The revision of what all rulesets share."""
    packages: dict[str, str] = {}
    """Where its game and house rules come from, for those that are not Hardtack's own."""
    members: dict[str, Member] = {}
    dice_key: str = ""
    """Names the dice secret in force. The secret itself is never in the log."""
    seeds: dict[str, Seed] = {}
    away: tuple[str, ...] = ()
    scenes: dict[str, Scene] = {}
    retracted: frozenset[int] = frozenset()
    undone: tuple[tuple[int, int], ...] = ()
    """The first and last `seq` of each stretch that a rewind has struck out."""
    rewinds: tuple[tuple[int, int], ...] = ()
    opened: tuple[Opening, ...] = ()
    deadlines: Deadlines = Deadlines()

    def is_undone(self, seq: int) -> bool:
        return any(first <= seq <= last for first, last in self.undone)


class CampaignCreated(Event, frozen=True, tag="campaign.created"):
    name: str
    ruleset: str
    modules: tuple[str, ...]
    options: Options
    revision: int
    core: int = 1
    packages: dict[str, str] = {}


class RulesRevised(Event, frozen=True, tag="rules.revised"):
    revision: int
    core: int = 1


class ModulesChanged(Event, frozen=True, tag="modules.changed"):
    modules: tuple[str, ...]
    options: Options
    revision: int
    packages: dict[str, str] = {}


class OptionChanged(Event, frozen=True, tag="option.changed"):
    name: str
    value: str | bool


class MemberJoined(Event, frozen=True, tag="member.joined"):
    member: Member


class RoleChanged(Event, frozen=True, tag="role.changed"):
    member: str
    role: Role


class AwayChanged(Event, frozen=True, tag="away.changed"):
    member: str
    away: bool
    note: str = ""


class TokensRevoked(Event, frozen=True, tag="tokens.revoked"):
    member: str
    revocations: int


class DeputiesSet(Event, frozen=True, tag="deputies.set"):
    member: str
    deputies: tuple[str, ...]


class SceneSet(Event, frozen=True, tag="scene.set"):
    scene: Scene


class PostRetracted(Event, frozen=True, tag="post.retracted"):
    post: int


class SecretsOpened(Event, frozen=True, tag="secrets.opened"):
    opening: Opening


class GameRewound(Event, frozen=True, tag="game.rewound"):
    """On this, replay puts the game back as it stood after entry `to`."""

    to: int
    entry: int
    reason: str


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
    | ModulesChanged
    | OptionChanged
    | MemberJoined
    | DiceRekeyed
    | RoleChanged
    | AwayChanged
    | TokensRevoked
    | DeputiesSet
    | SceneSet
    | PostRetracted
    | GameRewound
    | SecretsOpened
)


def apply(table: Table, event: TableEvent) -> Table:
    match event:
        case SeedOpened() | SeedCommitted():
            seed = Seed(event.nonce, event.commitment)
            return replace(table, seeds={**table.seeds, event.member: seed})
        case CampaignCreated():
            rules = event.ruleset, event.modules, event.options, event.revision, event.core
            return Table(event.name, *rules, event.packages)
        case RulesRevised():
            return replace(table, revision=event.revision, core=event.core)
        case ModulesChanged(modules=modules, options=options, revision=revision):
            table = replace(table, packages=event.packages)
            return replace(table, modules=modules, logged_options=options, revision=revision)
        case OptionChanged():
            return replace(table, logged_options={**table.logged_options, event.name: event.value})
        case MemberJoined():
            return _with(table, event.member)
        case RoleChanged():
            return _with(table, replace(table.members[event.member], role=event.role))
        case TokensRevoked():
            # Whoever stole a token may have named a deputy with it.
            member = table.members[event.member]
            return _with(table, replace(member, revocations=event.revocations, deputies=()))
        case DeputiesSet():
            return _with(table, replace(table.members[event.member], deputies=event.deputies))
        case AwayChanged():
            others = tuple(each for each in table.away if each != event.member)
            return replace(table, away=(*others, event.member) if event.away else others)
        case SceneSet(scene=scene):
            scenes = {**table.scenes, scene.name: scene}
            return replace(table, scenes={k: v for k, v in scenes.items() if v.members})
        case PostRetracted():
            return replace(table, retracted=table.retracted | {event.post})
        case SecretsOpened():
            return replace(table, opened=(*table.opened, event.opening))
        case GameRewound():
            rewinds = (*table.rewinds, (event.to, event.entry))
            return replace(table, rewinds=rewinds, undone=_undone(rewinds))
        case DiceRekeyed():
            return replace(table, dice_key=event.key, seeds={})


def _with(table: Table, member: Member) -> Table:
    return replace(table, members={**table.members, member.id: member})


def _undone(rewinds: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    """Going back into a stretch that was undone brings that much of it back."""
    stretches, reached = [], rewinds[-1][1]
    for to, entry in reversed(rewinds):
        if entry <= reached:
            stretches.append((to + 1, entry - 1))
            reached = to
    return tuple(reversed(stretches))
