"""Who is awaited, votes, and the turn going back to the referee."""

from domain.model import awaits, deadlines, story
from domain.text.words import listed
from projections.narration.clauses import Clause, said
from projections.narration.script import Script
from projections.text.english import cited, roll_call
from projections.text.times import local_time


def tell_asking(script: Script, post: story.PostWritten) -> Clause:
    voice = script.voice
    names = roll_call([voice.name(each) for each in post.awaits])
    timed = script.take_all(deadlines.DeadlineSet, lambda e: awaits.post_of(e.key) == voice.seq)
    until = "".join(f", until {local_time(each.deadline.due, voice.zone)}" for each in timed)
    vote = f"A vote: {listed(map(cited, post.options))}. " if post.options else ""
    return Clause("", "", f"{vote}Waiting for {names}{until}", alone=True)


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
            why = "Everyone has answered. " if event.cause == "answers" else ""
            return said(f"{why}It is the referee's turn")
        case awaits.PostClosed() if script.thorough:
            return said(f"Entry {event.post} waits for nobody now")
        case _:
            return None
