"""The campaign itself: its members, its options and its clock."""

from msgspec.structs import replace

from domain.model.calendar import Chapter
from domain.model.cast import Persona
from domain.model.deadlines import Pace
from domain.model.journey import Journey
from domain.model.table import Member, Options, Scene
from domain.table.personas import cast_of
from domain.table.voices import usual_speaker
from domain.text.words import by_name
from projections.views.lens import Lens, View
from projections.views.phrases import names_in, phrase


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
    members = list(table.members.values())
    if lens.relinked:
        members = [replace(m, revoked=False) if m.id in lens.relinked else m for m in members]
    return CampaignView(
        context.seq,
        table.name,
        table.ruleset,
        table.modules,
        context.options,
        members,
        replace(context.me, revoked=False) if context.me.revoked else context.me,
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


class CommitmentView(View):
    member: str
    commitment: str
    """The hash of the member's next seed. Read it before making a command's id."""


def commitment(lens: Lens) -> CommitmentView:
    context = lens.context
    seed = context.table.seeds.get(context.me.id)  # A lurker rolls nothing, and has none.
    return CommitmentView(context.seq, context.me.id, seed.commitment if seed else "")
