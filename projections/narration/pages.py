"""A page's change, in one line. Its text is no part of the story."""

from domain.model.pages import PageEvent, PageRemoved, PageWritten
from domain.text.words import counted, listed
from projections.narration.clauses import Clause, said
from projections.narration.script import Script
from projections.narration.voice import Voice
from projections.text.english import cited


def tell_page(script: Script, event: PageEvent) -> Clause | None:
    voice = script.voice
    if isinstance(event, PageRemoved):
        if voice.has(PageWritten):
            return None
        return said(f"{voice.name(voice.sender)} takes away the page {cited(event.title)}")
    return said(f"{voice.name(event.page.author)} {_deed(voice, event)}")


def _deed(voice: Voice, event: PageWritten) -> str:
    page, changes = event.page, event.changes
    it = f"the page {cited(page.title)}"
    names = listed(map(voice.name, page.to or ()), "and")
    readers = "everyone" if page.to is None else names or "the referees alone"
    if "new" in changes:
        return f"writes {it}" if page.to is None else f"writes {it}, for {readers}"
    if "readers" in changes:
        return f"keeps {it} for {readers}" if voice.has(PageRemoved) else f"shows {it} to {readers}"
    if event.clashes:
        places = counted(event.clashes, "place")
        return f"edits {it}. It clashes with another edit in {places}, and both wordings are kept"
    if "text" in changes:
        return f"edits {it}, merged with another edit" if event.merged else f"edits {it}"
    deeds = {
        "title": "renames",
        "pinned": "pins" if page.pinned else "unpins",
        "locked": "locks" if page.locked else "unlocks",
    }
    done = listed((deeds[each] for each in changes if each in deeds), "and")
    return f"{done} {it}" if done else f"leaves {it} as it was"
