"""The named views. Each renders the state as one reader may see it."""

from collections.abc import Callable, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue.deciding import context_for
from domain.engine.command import Heading
from domain.engine.context import Context
from domain.mechanics.creatures.bestiary import Monster
from domain.mechanics.creatures.deeds import combatants
from domain.mechanics.gear.taking import bodies
from domain.model.calendar import Chapter
from domain.model.cast import Persona
from domain.model.combat import Fight, Side
from domain.model.creature import StatusChanged
from domain.model.deadlines import Pace
from domain.model.entry import Entry
from domain.model.journey import Journey
from domain.model.restated import CreatureRestated
from domain.model.state import UNSPLIT, Game, State
from domain.model.stored import tag_of
from domain.model.table import Member, Options, Scene
from domain.model.wealth import POT, WealthChanged
from domain.table.personas import cast_of
from domain.table.voices import usual_speaker
from domain.text.refusal import Refused
from domain.text.words import by_name, listed
from projections.text.markup import BBCODE, MARKDOWN
from projections.views.actions import Available, Verb, available, verbs
from projections.views.due import Due, due
from projections.views.marks import FALLEN
from projections.views.open_posts import Naming, Vote, mentions, votes
from projections.views.pages import (
    ListedPage,
    Note,
    listed_notes,
    listed_pages,
    note_texts,
    page_texts,
)
from projections.views.phrases import names_in, phrase
from projections.views.routine import Way, fighting, timers
from projections.views.schemas import Schema, schema_of
from projections.views.sheets import Detail, Sheet, Stat, item_detail, sheet, stats
from projections.views.status import status_block
from projections.views.waiting import Wait, gathered, waits


class Lens(Struct):
    context: Context
    shown: Game
    """To mark, for a referee, what the players cannot see."""
    public: Game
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
    speaker: str | None
    """The character that the reader's next post is spoken by, unless it says otherwise."""
    session: Chapter
    adventure: Chapter
    day: int
    minutes: int
    journey: Journey | None
    away: tuple[str, ...]
    scenes: list[Scene]
    """A private one is listed only for its members and the referees."""
    pace: Pace
    terms: list[str]
    """The prices and difficulties that the referee has posted."""
    undone: tuple[tuple[int, int], ...]
    """Stretches of entries, first and last, to show struck out. Their posts stand."""
    retracted: list[int]
    published: bool
    """Whether lurkers can read the game at a public address."""
    voices: list[Persona] = []
    """For a referee, the names that have been spoken as, the latest first."""


def campaign(lens: Lens) -> CampaignView:
    context = lens.context
    table, calendar = context.table, context.game.calendar
    return CampaignView(
        context.seq,
        table.name,
        table.ruleset,
        table.modules,
        context.options,
        list(table.members.values()),
        context.me,
        speaker.id if (speaker := usual_speaker(context)) else None,
        calendar.session,
        calendar.adventure,
        calendar.day,
        calendar.minutes,
        context.game.journey if context.rules.journey and context.rules.journey.is_shown else None,
        table.away,
        sorted(table.scenes.values(), key=by_name),
        table.deadlines.pace,
        [
            phrase(context.rules, each, names_in(context.game))
            for each in context.game.plans.terms.values()
        ],
        table.undone,
        sorted(table.retracted),
        published=bool(table.published_in),
        voices=cast_of(context),
    )


class PartyView(View):
    characters: list[Sheet]
    ranks: tuple[tuple[str, ...], ...] = ()
    """The marching order of the living, by id, front rank first. Empty if none is set."""
    timers: list[str] = []
    """What is rolled as time passes. A secret one is listed only for referees."""
    rows: list[Way] = []
    """For referees, the fights that can start from rows that were rolled."""


def party(lens: Lens) -> PartyView:
    context = lens.context
    characters = context.game.party.everyone()
    return PartyView(
        context.seq,
        [sheet(context, lens.shown, each) for each in characters],
        ranks=context.game.routine.ranks_of(each.id for each in context.party()),
        timers=timers(context),
        rows=[way for met in context.game.routine.encounters for way in fighting(met)],
    )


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
    """Monsters on stage, and NPCs outside the party, that are in no fight."""


def combat(lens: Lens) -> CombatView:
    context, now = lens.context, lens.context.game.combat
    others = (*context.game.party.outsiders.values(), *now.monsters.values())
    idle = (each for each in others if not now.fight_of(each.id))
    return CombatView(
        context.seq,
        [_fight(lens, each) for each in now.fights.values()],
        [sheet(context, lens.shown, each) for each in idle],
    )


def _fight(lens: Lens, fight: Fight) -> FightView:
    context = lens.context
    everyone = [
        Combatant(
            fight.sides[each.id],
            fight.waits_for(each),
            each.id in fight.actions,
            sheet(context, lens.shown, each),
        )
        for each in combatants(context.game, fight)
    ]
    return FightView(
        fight.id,
        fight.name,
        fight.round,
        context.rules.combat.round_name,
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


class Body(Struct):
    who: str
    name: str
    items: list[Detail]
    """Its coin is among them."""


class WealthView(View):
    purses: list[Purse]
    stores: dict[str, list[Detail]]
    """What is in the `party` store, and what lies on the `ground`."""
    ledger: list[LedgerLine]
    """The latest changes. Ask again with an earlier `at` for those before."""
    bodies: list[Body]
    """The dead who still have something to be taken."""


def wealth(lens: Lens) -> WealthView:
    context, now = lens.context, lens.context.game.wealth

    def name(who: str) -> str:
        owner = context.game.get(who)
        return owner.name if owner else "The party" if who == POT else "Someone now gone"

    purses = [
        Purse(who, name(who), stats(context, purse, purse), now.out_of_reach.get(who, ()))
        for who, purse in now.purses.items()
    ]
    stores = {k: [item_detail(context, k, i) for i in v] for k, v in now.stores.items() if v}
    ledger = [
        LedgerLine(
            entry.seq,
            entry.at,
            e.who,
            name(e.who),
            context.rules.label(e.name),
            e.by,
            e.value,
            e.reason,
        )
        for entry in lens.entries
        for e in entry.events
        if isinstance(e, WealthChanged) and not context.table.is_undone(entry.seq)
    ]
    dead = [
        Body(who, called, [item_detail(context, who, i, not lens.shown.get(who)) for i in items])
        for who, items, called in bodies(context.rules, context.game)
    ]
    return WealthView(context.seq, purses, stores, ledger, dead)


class WaitingView(View):
    waiting: list[Wait]
    summary: list[Wait]
    """The same for reading: a member's creatures that are to act in one fight share one."""
    votes: list[Vote]
    """Those that are open. You can change yours, though it no longer waits for you."""
    mentions: list[Naming]
    """The latest posts to name you."""


def waiting(lens: Lens) -> WaitingView:
    context, found = lens.context, waits(lens.context)
    summary = gathered(context, found)
    return WaitingView(context.seq, found, summary, list(votes(context)), mentions(context))


class ActionsView(View):
    actions: list[Available]
    headings: tuple[Heading, ...]
    """In the order of a menu."""
    due: list[Due]


def actions(lens: Lens) -> ActionsView:
    context, legal = lens.context, list(available(lens.context))
    return ActionsView(context.seq, legal, get_args(Heading), due(context, legal))


class CommandsView(View):
    commands: list[Verb]


def commands(lens: Lens) -> CommandsView:
    return CommandsView(lens.context.seq, verbs(lens.context))


class TraitsView(View):
    traits: dict[str, Schema]
    """By `type`, the JSON Schema of each trait that a definition may use."""


def traits(lens: Lens) -> TraitsView:
    usable = lens.context.rules.content.traits
    return TraitsView(lens.context.seq, {tag_of(kind): schema_of(kind) for kind in usable})


class Material(Struct):
    kind: str
    name: str
    text: str
    own: bool
    """The campaign defined it."""


class LibraryView(View):
    library: list[Material]


def library(lens: Lens) -> LibraryView:
    context, own = lens.context, lens.context.game.library
    book = (
        each for each in context.rules.content.bestiary.values() if not own.get(Monster, each.name)
    )
    return LibraryView(
        context.seq,
        [Material(tag_of(d), d.name, d.explain(), True) for d in own.definitions.values()]
        + [Material(tag_of(each), each.name, each.explain(), False) for each in book],
    )


class PagesView(View):
    pages: list[ListedPage]
    """Pins first, and then by title."""


def pages(lens: Lens) -> PagesView:
    context = lens.context
    return PagesView(context.seq, listed_pages(context.table, context.me, lens.entries))


class NotesView(View):
    notes: list[Note]
    """The latest. Ask again with an earlier `at` for those before."""


def notes(lens: Lens) -> NotesView:
    return NotesView(lens.context.seq, listed_notes(lens.context, lens.entries))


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
    context = lens.context
    graves: list[Grave] = []
    for entry in (each for each in lens.entries if not context.table.is_undone(each.seq)):
        for e in entry.events:
            if isinstance(e, StatusChanged) and e.name:
                graves.append(Grave(e.who, e.name, e.status, e.reason, entry.at, entry.seq))
            # Of one who fell in a private scene, the rest learn only that they are gone.
            me = e.sheet if isinstance(e, CreatureRestated) else None
            is_fallen = me and me.is_of_party and not me.alive
            if me and is_fallen and all(each.who != me.id for each in graves):
                graves.append(Grave(me.id, me.name, me.status, "", entry.at, entry.seq))
    living = context.game.party.characters
    return FallenView(context.seq, [each for each in graves if each.who not in living])


class CommitmentView(View):
    member: str
    commitment: str
    """The hash of the member's next seed. Read it before making a command's id."""


def commitment(lens: Lens) -> CommitmentView:
    context = lens.context
    seed = context.table.seeds.get(context.me.id)  # A lurker rolls nothing, and has none.
    return CommitmentView(context.seq, context.me.id, seed.commitment if seed else "")


class StatusView(View):
    markdown: str
    bbcode: str


def status(lens: Lens) -> StatusView:
    """Whoever asks, it holds only what is public: it is made to be pasted."""
    anyone = Member("", "", "spectator")
    table = lens.context.table.seen_by(anyone)
    outsider = replace(lens.context, table=table, game=lens.public, me=anyone)
    return StatusView(
        lens.context.seq, status_block(outsider, MARKDOWN), status_block(outsider, BBCODE)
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
        traits,
        library,
        notes,
        pages,
        fallen,
        status,
        commitment,
    )
}
MARKS = {"wealth": "wealth.changed", "notes": "note.written", "fallen": FALLEN}
"""The views that also read entries, and which ones."""
TEXTS = {"pages": page_texts, "notes": note_texts}
"""The views that read the very entries that the state names."""


def require_view(name: str) -> None:
    if name not in VIEWS:
        raise Refused("not_found", f"There is no view “{name[:100]}”. Try {listed(VIEWS)}.")


def render(name: str, state: State, reader: Member, entries: Sequence[Entry] = ()) -> View:
    context = context_for(state, reader)
    shown = state.aside.get(UNSPLIT, state.public) if reader.is_referee else context.game
    return VIEWS[name](Lens(context, shown, state.public, entries))
