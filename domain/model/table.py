"""The table: who sits at it, what it plays, and each member's standing dice commitment."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.model.awaits import OpenPosts
from domain.model.cast import Cast, VoiceForgotten, VoicePortrayed, forgotten, remembered
from domain.model.chores import Happened
from domain.model.deadlines import Deadlines
from domain.model.event import Event
from domain.model.mappings import without
from domain.model.pages import Page
from domain.model.story import PostEdited, PostWritten

Role = Literal["referee", "player", "spectator"]
Options = dict[str, str | bool]
MAX_RECALLED = 1000
"""Of past scenes, of whereabouts and of corrections."""
MAX_VOICES = 10
MAX_MENTIONS = 30
MAX_EARLIER_NAMES = 10
V = TypeVar("V")


class Member(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    role: Role
    revocations: int = 0
    """Only a token issued since the latest is good."""
    deputies: tuple[str, ...] = ()
    """The members who may act in this one's name."""
    is_seated: bool = True
    """False for a lurker, and once removed. `Table.members` holds only those who are seated."""
    revoked: bool = False
    """Their links were ended, and they have not been given a new one."""
    earlier_names: tuple[str, ...] = ()
    """The one that they joined with, and the latest others."""

    @property
    def joined_as(self) -> str:
        return self.earlier_names[0] if self.earlier_names else self.name

    @property
    def is_referee(self) -> bool:
        return self.role == "referee"


SERVER = Member("server", "The server", "referee")
LURKER = Member("lurker", "A lurker", "spectator", is_seated=False)
"""Whoever reads at the public address."""


class Seed(Struct, frozen=True, gc=False):
    nonce: str
    commitment: str


class Scene(Struct, frozen=True):
    """A scene, for part of a split party."""

    name: str
    members: tuple[str, ...]
    private: bool


class Mention(Struct, frozen=True):
    entry: int
    """Of the post, or of the edit that added the name."""
    post: int
    by: str
    is_talk: bool
    is_as_referee: bool
    """They can read it only while they are a referee."""


class Opening(Struct, frozen=True, omit_defaults=True):
    """A stretch of entries whose secrets everyone may now read."""

    first: int
    last: int
    whispers: bool
    notes: bool
    scene: str | None = None
    """If given, it opens only what the members of this private scene saw."""


class Table(Struct, frozen=True, gc=False):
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
    past_scenes: dict[str, int] = {}
    """For the latest private ones, open or closed, the entry that last opened each."""
    whereabouts: dict[str, str] = {}
    """For the latest fights, monsters and NPCs to have been in a private scene, its name."""
    corrections: tuple[tuple[int, int], ...] = ()
    """For the latest, the entry of the roll and that of its correction."""
    voices: dict[str, tuple[tuple[int, str | None], ...]] = {}
    """By member, the entry and the speaker of their latest posts in the story. None narrates."""
    retracted: frozenset[int] = frozenset()
    undone: tuple[tuple[int, int], ...] = ()
    """The first and last `seq` of each stretch that a rewind has struck out."""
    rewinds: tuple[tuple[int, int], ...] = ()
    opened: tuple[Opening, ...] = ()
    deadlines: Deadlines = Deadlines()
    former: dict[str, Member] = {}
    """Those who were removed, as they last were. The past still names them."""
    published_in: int = 0
    """The entry that published the address for lurkers, while there is one."""
    open_posts: OpenPosts = {}
    """Those that wait for someone, by their entry."""
    caller: str | None = None
    """The player who breaks the party's ties."""
    mentions: dict[str, tuple[Mention, ...]] = {}
    """By member, the latest."""
    since: dict[str, str] = {}
    """When each open choice was put, and when each fight's present phase began."""
    cast: Cast = {}
    shut_out: frozenset[str] = frozenset()
    """Of the members who are marked revoked, those who surely have no link."""
    happened: Happened = {}
    """It dates the referees' chores. Some of it is hidden, so nobody else is shown it."""

    @property
    def everyone(self) -> dict[str, Member]:
        """All who ever had a seat, for telling the past."""
        return {**self.former, **self.members} if self.former else self.members

    pages: dict[str, Page] = {}
    """By id, all of them, without their texts."""

    def is_undone(self, seq: int) -> bool:
        return any(first <= seq <= last for first, last in self.undone)

    def is_absent(self, member: Member) -> bool:
        """A post does not wait for such a player."""
        return member.id in self.away or member.id in self.shut_out

    def private_scene(self, name: str | None) -> Scene | None:
        scene = self.scenes.get(name or "")
        return scene if scene and scene.private else None

    def scene_of(self, member: str | None) -> Scene | None:
        """Where a player's characters are: the smallest private scene that the player is in."""
        if member not in self.members or self.members[member].is_referee:
            return None
        mine = (each for each in self.scenes.values() if each.private and member in each.members)
        return min(mine, key=lambda each: (len(each.members), each.name), default=None)

    def scene_holding(self, id: str, player: str | None) -> Scene | None:
        """A creature is where its player is. One with none is where it last fought or was made."""
        return self.scene_of(player) if player else self.private_scene(self.whereabouts.get(id))

    def scene_of_everyone(self) -> Scene | None:
        scenes = {self.scene_of(id) for id, each in self.members.items() if each.role == "player"}
        return scenes.pop() if len(scenes) == 1 else None

    def seen_by(self, reader: Member) -> "Table":
        if reader.is_referee:
            return self
        scenes = self.scenes.items()
        seen = {k: each for k, each in scenes if reader.id in each.members or not each.private}
        voices = {reader.id: self.voices.get(reader.id, ())}
        posts = {id: each for id, each in self.open_posts.items() if each.is_read_by(reader.id)}
        return replace(
            self,
            scenes=seen,
            past_scenes={},
            whereabouts={},
            corrections=(),
            cast={},
            open_posts=posts,
            voices=voices,
        )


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
    reissued: bool = False
    shut_out: bool = False
    """An old log has neither flag, whether or not a new link followed."""


class MemberRenamed(Event, frozen=True, tag="member.renamed"):
    member: str
    name: str


class MemberRemoved(Event, frozen=True, tag="member.removed"):
    member: str


class AddressPublished(Event, frozen=True, tag="address.published"):
    entry: int


class AddressWithdrawn(Event, frozen=True, tag="address.withdrawn"):
    pass


class DeputiesSet(Event, frozen=True, tag="deputies.set"):
    member: str
    deputies: tuple[str, ...]


class SceneSet(Event, frozen=True, tag="scene.set"):
    scene: Scene
    left: tuple[str, ...] = ()
    """The members who were in it until now."""
    entry: int = 0


class CallerSet(Event, frozen=True, tag="caller.set"):
    member: str | None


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
    | MemberRenamed
    | MemberRemoved
    | AddressPublished
    | AddressWithdrawn
    | DeputiesSet
    | SceneSet
    | CallerSet
    | PostRetracted
    | VoicePortrayed
    | VoiceForgotten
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
            member = replace(table.members[event.member], deputies=(), revoked=not event.reissued)
            ids = table.shut_out | {member.id} if event.shut_out else table.shut_out - {member.id}
            table = replace(table, shut_out=ids)
            return _with(table, replace(member, revocations=event.revocations))
        case MemberRenamed():
            member = table.members[event.member]
            first, *later = (*member.earlier_names, member.name)
            earlier = (first, *later[1 - MAX_EARLIER_NAMES :])
            return _with(table, replace(member, name=event.name, earlier_names=earlier))
        case MemberRemoved():
            return _unseated(table, table.members[event.member])
        case AddressPublished():
            return replace(table, published_in=event.entry)
        case AddressWithdrawn():
            return replace(table, published_in=0)
        case DeputiesSet():
            return _with(table, replace(table.members[event.member], deputies=event.deputies))
        case AwayChanged():
            others = tuple(each for each in table.away if each != event.member)
            return replace(table, away=(*others, event.member) if event.away else others)
        case SceneSet(scene=scene):
            scenes = {**table.scenes, scene.name: scene}
            if scene.private and scene.members and not table.private_scene(scene.name):
                # An earlier scene of the same name was another place.
                elsewhere = {k: v for k, v in table.whereabouts.items() if v != scene.name}
                past = _latest(table.past_scenes, scene.name, event.entry)
                table = replace(table, past_scenes=past, whereabouts=elsewhere)
            return replace(table, scenes={k: v for k, v in scenes.items() if v.members})
        case CallerSet():
            return replace(table, caller=event.member)
        case PostRetracted():
            table = _without_post(table, event.post)
            # Its author's own export now has it sealed, so its voice is forgotten.
            voices = {
                member: tuple(each for each in used if each[0] != event.post)
                for member, used in table.voices.items()
            }
            return replace(table, retracted=table.retracted | {event.post}, voices=voices)
        case VoicePortrayed():
            return replace(table, cast=remembered(table.cast, event.name, event.image))
        case VoiceForgotten():
            return replace(table, cast=forgotten(table.cast, event.name))
        case SecretsOpened():
            return replace(table, opened=(*table.opened, event.opening))
        case GameRewound():
            rewinds = (*table.rewinds, (event.to, event.entry))
            return replace(table, rewinds=rewinds, undone=_undone(rewinds))
        case DiceRekeyed():
            return replace(table, dice_key=event.key, seeds={})


def _latest(mapping: dict[str, V], key: str, value: V) -> dict[str, V]:
    return dict([*without(mapping, key).items(), (key, value)][-MAX_RECALLED:])


def placed(table: Table, id: str, scene: str | None) -> Table:
    known = table.whereabouts
    return replace(table, whereabouts=_latest(known, id, scene) if scene else without(known, id))


def corrected(table: Table, entry: int, made_in: int) -> Table:
    return replace(table, corrections=(*table.corrections, (entry, made_in))[-MAX_RECALLED:])


def spoken(table: Table, member: str, entry: int, speaker: str | None) -> Table:
    used = (*table.voices.get(member, ()), (entry, speaker))[-MAX_VOICES:]
    return replace(table, voices={**table.voices, member: used})


def mentioned(table: Table, event: PostWritten | PostEdited, entry: int) -> Table:
    post, new = event.post if isinstance(event, PostEdited) else entry, {}
    is_talk = isinstance(event, PostWritten) and event.voice == "out_of_character"
    for who in event.mentions:
        is_outside = isinstance(event.audience, tuple) and who not in event.audience
        mention = Mention(entry, post, event.author, is_talk, is_outside)
        new[who] = (*table.mentions.get(who, ()), mention)[-MAX_MENTIONS:]
    return replace(table, mentions=table.mentions | new)


def _without_post(table: Table, post: int) -> Table:
    named = {who: tuple(m for m in each if m.post != post) for who, each in table.mentions.items()}
    return replace(table, open_posts=without(table.open_posts, post), mentions=named)


def _with(table: Table, member: Member) -> Table:
    return replace(table, members={**table.members, member.id: member})


def _unseated(table: Table, member: Member) -> Table:
    """Their dice commitment stays, so that a verifier finds one for everyone who ever joined."""
    id = member.id
    gone = replace(member, is_seated=False, revocations=member.revocations + 1, deputies=())
    members = {
        key: replace(each, deputies=tuple(deputy for deputy in each.deputies if deputy != id))
        for key, each in without(table.members, id).items()
    }
    return replace(
        table,
        members=members,
        former={**table.former, id: gone},
        mentions=without(table.mentions, id),
        pages={
            key: replace(page, to=page.to and tuple(each for each in page.to if each != id))
            for key, page in table.pages.items()
        },
        away=tuple(each for each in table.away if each != id),
        voices=without(table.voices, id),
        caller=None if table.caller == id else table.caller,
    )


def _undone(rewinds: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    """Going back into a stretch that was undone brings that much of it back."""
    stretches, reached = [], rewinds[-1][1]
    for to, entry in reversed(rewinds):
        if entry <= reached:
            stretches.append((to + 1, entry - 1))
            reached = to
    return tuple(reversed(stretches))
