"""Who is awaited, votes, and the turn going back to the referee."""

from domain.model import awaits, deadlines, story
from domain.text.words import listed
from projections.narration.clauses import Clause, said
from projections.narration.script import Script
from projections.text.english import cited, roll_call
from projections.text.times import local_time

_CAUSES = {"answers": "Everyone has answered. ", "deadline": "", "fight": "", "vote": ""}


def tell_asking(script: Script, post: story.PostWritten) -> Clause:
    voice = script.voice
    names = roll_call([voice.name(each) for each in post.awaits])
    deadline = next(
        iter(script.take_all(deadlines.DeadlineSet, lambda e: e.key == f"p{voice.seq}")), None
    )
    until = f", until {local_time(deadline.deadline.due, voice.zone)}" if deadline else ""
    if post.options:
        return said(f"A vote: {listed(map(cited, post.options))}. Waiting for {names}{until}")
    return said(f"Waiting for {names}{until}")


def tell_await(script: Script, event: awaits.AwaitEvent) -> Clause | None:
    voice = script.voice
    match event:
        case awaits.PostAnswered(how="passed"):
            script.take_all(awaits.PostAnswered, lambda e: e.member == event.member)
            return Clause(voice.name(event.member), "passes")
        case awaits.VoteRecorded():
            return Clause(voice.name(event.member), "votes", f"for {cited(event.option)}")
        case awaits.VoteTied():
            decider = f"{voice.name(event.caller)}, the caller," if event.caller else "The referee"
            tied = listed(map(cited, event.options), "and")
            return said(f"The vote of entry {event.post} is tied between {tied}. {decider} decides")
        case awaits.VoteClosed():
            count = " to ".join(str(count) for _, count in event.tally[:2])
            tie = f"{voice.name(event.decider)} broke the tie" if event.decider else ""
            return said(f"The vote of entry {event.post} goes to {cited(event.winner)}", count, tie)
        case awaits.TurnReturned():
            script.take_all(awaits.TurnReturned)
            return said(f"{_CAUSES[event.cause]}It is the referee's turn")
        case awaits.PostClosed() if script.thorough:
            return said(f"Entry {event.post} waits for nobody now")
        case _:
            return None
