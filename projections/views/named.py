"""The named views. Each renders the state as one reader may see it."""

from collections.abc import Callable, Sequence

from domain.catalogue.deciding import context_for
from domain.model.entry import Entry
from domain.model.state import UNSPLIT, State
from domain.model.table import Member
from domain.text.refusal import Refused
from domain.text.words import listed
from projections.views.campaign import campaign, commitment
from projections.views.combat import combat
from projections.views.current import forms
from projections.views.declaring import declarable
from projections.views.lens import Lens, View
from projections.views.marks import FALLEN
from projections.views.menus import actions, commands, library, traits
from projections.views.pages import note_texts, notes, page_texts, pages
from projections.views.party import fallen, party, roster
from projections.views.status import status
from projections.views.switchboard import orders
from projections.views.turn import turn
from projections.views.waiting import waiting
from projections.views.wealth import wealth

VIEWS: dict[str, Callable[[Lens], View]] = {
    view.__name__: view
    for view in (
        campaign,
        roster,
        party,
        combat,
        wealth,
        waiting,
        turn,
        actions,
        commands,
        forms,
        declarable,
        orders,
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
SHARED = frozenset({"roster", "party", "combat", "wealth", "traits", "library", "fallen", "status"})
"""The same for all who see the same game and entries, if all or none of them are referees."""


def require_view(name: str) -> None:
    if name not in VIEWS:
        raise Refused("not_found", f"There is no view “{name[:100]}”. Try {listed(VIEWS)}.")


def lens_for(state: State, reader: Member, entries: Sequence[Entry] = ()) -> Lens:
    context = context_for(state, reader)
    shown = state.aside.get(UNSPLIT, state.public) if reader.is_referee else context.game
    return Lens(context, shown, state.public, entries)


def render(name: str, state: State, reader: Member, entries: Sequence[Entry] = ()) -> View:
    return VIEWS[name](lens_for(state, reader, entries))
