"""The named views. Each renders the state as one reader may see it."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.aggregates.calendar import Chapter
from domain.aggregates.combat import Fight, Side
from domain.aggregates.creature import StatusChanged
from domain.aggregates.deadlines import Pace
from domain.aggregates.journey import Journey
from domain.aggregates.table import Member, Options, Setting
from domain.aggregates.wealth import POT, WealthChanged
from domain.engine.decide import scene_for
from domain.engine.scene import Scene
from domain.entry import Entry
from domain.play.bestiary import Monster
from domain.play.rounds import combatants
from domain.refusal import Refused
from domain.state import Game, State
from domain.stored import tag_of
from domain.story import NoteWritten
from domain.words import listed
from projections.actions import Available, Verb, available, verbs
from projections.marks import FALLEN
from projections.markup import BBCODE, MARKDOWN
from projections.phrases import phrase
from projections.sheets import Detail, Sheet, Stat, sheet, stats
from projections.status import status_block
from projections.waiting import Wait, waits


class Lens(Struct):
    scene: Scene
    public: Game
    """To mark, for a referee, what the players cannot see."""
    entries: Sequence[Entry]
    """The latest entries that bear the view's mark."""


class View(Struct):
    seq: int


class CampaignView(View):
    name: str
    ruleset: str
    modules: tuple[str, ...]
    options: Options
    members: list[Member]
    me: Member
    session: Chapter
    adventure: Chapter
    day: int
    minutes: int
    journey: Journey | None
    away: tuple[str, ...]
    scenes: list[Setting]
    pace: Pace
    terms: list[str]
    """The prices and difficulties that the referee has posted."""
    undone: tuple[tuple[int, int], ...]
    """Stretches of entries, first and last, to show struck out. Their posts stand."""
    retracted: list[int]


def campaign(lens: Lens) -> CampaignView:
    scene = lens.scene
    table, calendar = scene.table, scene.game.calendar
    return CampaignView(
        scene.seq,
        table.name,
        table.ruleset,
        table.modules,
        scene.options,
        list(table.members.values()),
        scene.me,
        calendar.session,
        calendar.adventure,
        calendar.day,
        calendar.minutes,
        scene.game.journey if scene.rules.logistics else None,
        table.away,
        list(table.scenes.values()),
        table.deadlines.pace,
        [phrase(scene.rules, each, str) for each in scene.game.plans.terms.values()],
        table.undone,
        sorted(table.retracted),
    )


class PartyView(View):
    characters: list[Sheet]


def party(lens: Lens) -> PartyView:
    scene = lens.scene
    characters = scene.game.party.everyone()
    return PartyView(scene.seq, [sheet(scene, lens.public, each) for each in characters])


class Combatant(Struct):
    side: Side
    due: bool
    acted: bool
    sheet: Sheet


class FightView(Struct):
    id: str
    name: str
    round: int
    round_name: str
    acting: tuple[Side, ...]
    started_by: Side | None
    ground: tuple[str, ...]
    combatants: list[Combatant]


class CombatView(View):
    fights: list[FightView]
    bystanders: list[Sheet]
    """Monsters on stage that are in no fight."""


def combat(lens: Lens) -> CombatView:
    scene, now = lens.scene, lens.scene.game.combat
    idle = (each for each in now.monsters.values() if not now.fight_of(each.id))
    return CombatView(
        scene.seq,
        [_fight(lens, each) for each in now.fights.values()],
        [sheet(scene, lens.public, each) for each in idle],
    )


def _fight(lens: Lens, fight: Fight) -> FightView:
    scene = lens.scene
    everyone = [
        Combatant(
            fight.sides[each.id],
            fight.waits_for(each),
            each.id in fight.actions,
            sheet(scene, lens.public, each),
        )
        for each in combatants(scene.game, fight)
    ]
    return FightView(
        fight.id,
        fight.name,
        fight.round,
        scene.rules.round_name,
        fight.acting,
        fight.started_by,
        fight.tags,
        everyone,
    )


class Purse(Struct):
    who: str
    name: str
    stats: list[Stat]
    out_of_reach: tuple[str, ...]


class LedgerLine(Struct):
    seq: int
    at: str
    who: str
    name: str
    label: str
    by: int
    value: int
    reason: str


class WealthView(View):
    purses: list[Purse]
    stores: dict[str, list[Detail]]
    """What is in the `party` store, and what lies on the `ground`."""
    ledger: list[LedgerLine]
    """The latest changes. Ask again with an earlier `at` for those before."""


def wealth(lens: Lens) -> WealthView:
    scene, now = lens.scene, lens.scene.game.wealth

    def name(who: str) -> str:
        owner = scene.game.get(who)
        return owner.name if owner else "The party" if who == POT else who

    purses = [
        Purse(who, name(who), stats(scene, purse, purse), now.out_of_reach.get(who, ()))
        for who, purse in now.purses.items()
    ]
    stores = {k: [Detail(i.name, i.explain()) for i in v] for k, v in now.stores.items() if v}
    ledger = [
        LedgerLine(
            entry.seq,
            entry.at,
            e.who,
            name(e.who),
            scene.rules.label(e.name),
            e.by,
            e.value,
            e.reason,
        )
        for entry in lens.entries
        for e in entry.events
        if isinstance(e, WealthChanged) and not scene.table.is_undone(entry.seq)
    ]
    return WealthView(scene.seq, purses, stores, ledger)


class WaitingView(View):
    waiting: list[Wait]


def waiting(lens: Lens) -> WaitingView:
    return WaitingView(lens.scene.seq, waits(lens.scene))


class ActionsView(View):
    actions: list[Available]


def actions(lens: Lens) -> ActionsView:
    return ActionsView(lens.scene.seq, list(available(lens.scene)))


class CommandsView(View):
    commands: list[Verb]


def commands(lens: Lens) -> CommandsView:
    return CommandsView(lens.scene.seq, verbs(lens.scene))


class Material(Struct):
    kind: str
    name: str
    text: str
    own: bool
    """The campaign defined it."""


class LibraryView(View):
    library: list[Material]


def library(lens: Lens) -> LibraryView:
    scene, own = lens.scene, lens.scene.game.library
    book = (each for each in scene.rules.bestiary.values() if not own.get(Monster, each.name))
    return LibraryView(
        scene.seq,
        [Material(tag_of(d), d.name, d.explain(), True) for d in own.definitions.values()]
        + [Material(tag_of(each), each.name, each.explain(), False) for each in book],
    )


class Note(Struct):
    seq: int
    at: str
    text: str
    about: str | None
    """A name."""


class NotesView(View):
    notes: list[Note]
    """The latest. Ask again with an earlier `at` for those before."""


def notes(lens: Lens) -> NotesView:
    found = [
        Note(
            entry.seq,
            entry.at,
            event.text,
            about.name if (about := lens.scene.game.get(event.about or "")) else None,
        )
        for entry in lens.entries
        for event in entry.events
        if isinstance(event, NoteWritten)
    ]
    return NotesView(lens.scene.seq, found)


class Grave(Struct):
    who: str
    name: str
    status: str
    reason: str
    at: str
    seq: int
    """The `party` view as of this entry has the sheet."""


class FallenView(View):
    fallen: list[Grave]
    """The latest. Ask again with an earlier `at` for those before."""


def fallen(lens: Lens) -> FallenView:
    scene = lens.scene
    graves = [
        Grave(e.who, e.name, e.status, e.reason, entry.at, entry.seq)
        for entry in lens.entries
        if not scene.table.is_undone(entry.seq)
        for e in entry.events
        if isinstance(e, StatusChanged) and e.name and e.who not in scene.game.party.characters
    ]
    return FallenView(scene.seq, graves)


class CommitmentView(View):
    member: str
    commitment: str
    """The hash of the member's next seed. Read it before making a command's id."""


def commitment(lens: Lens) -> CommitmentView:
    scene = lens.scene
    seed = scene.table.seeds[scene.me.id]
    return CommitmentView(scene.seq, scene.me.id, seed.commitment)


class StatusView(View):
    markdown: str
    bbcode: str


def status(lens: Lens) -> StatusView:
    """Whoever asks, it holds only what is public: it is made to be pasted."""
    outsider = replace(lens.scene, game=lens.public, me=Member("", "", "spectator"))
    return StatusView(
        lens.scene.seq, status_block(outsider, MARKDOWN), status_block(outsider, BBCODE)
    )


VIEWS: dict[str, Callable[[Lens], View]] = {
    view.__name__: view
    for view in (
        campaign,
        party,
        combat,
        wealth,
        waiting,
        actions,
        commands,
        library,
        notes,
        fallen,
        status,
        commitment,
    )
}
MARKS = {"wealth": "wealth.changed", "notes": "note.written", "fallen": FALLEN}
"""The views that also read entries, and which ones."""


def require_view(name: str) -> None:
    if name not in VIEWS:
        raise Refused("not_found", f"There is no view “{name[:100]}”. Try {listed(VIEWS)}.")


def render(name: str, state: State, reader: Member, entries: Sequence[Entry] = ()) -> View:
    return VIEWS[name](Lens(scene_for(state, reader), state.public, entries))
