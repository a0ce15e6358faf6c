"""Posts, rolls and rulings."""

import re

from msgspec import convert
from msgspec.structs import replace

from domain.model import combat, deadlines, plans, story
from domain.text.words import listed
from projections.narration.clauses import Clause, said, sentences
from projections.narration.dice import number, signed
from projections.narration.gear import tell_use
from projections.narration.posts import tell_post
from projections.narration.recap import tell_recap
from projections.narration.rolls import tell_roll, tell_spell
from projections.narration.script import Script
from projections.narration.waiting import tell_deadline, tell_plan
from projections.text.markup import quoted

_VERB = re.compile(r"([a-z]+(?<!s)s|can|cannot|may|will)\b ?(.*)")
"""An outcome is what someone does ("wins the contest") or a verdict on them ("great success")."""


ForMembers = deadlines.DeadlineSet | deadlines.DeadlineNeared | deadlines.DeadlinePassed


def _quoting(heading: str, quote: str) -> Clause:
    return Clause("", "", heading, alone=True, quote=quote)


def with_aside(script: Script, who: str | None, aside: str) -> Clause | None:
    """What they do next, and in brackets how it came about."""
    is_theirs = getattr(script.peek(), "who", None) == who
    return (clause := script.tell_next()) and clause.aside(aside) if is_theirs else None


def tell_story(script: Script, event: story.StoryEvent) -> Clause | None:
    voice = script.voice
    name, sender = voice.name, voice.name(voice.sender)
    match event:
        case story.DiceRolled():
            return tell_roll(script, event)
        case story.PostWritten() | story.PostEdited():
            heading, _, words = tell_post(voice, event).partition("\n")
            return _quoting(heading, words)
        case story.DeedDone():
            return Clause(name(event.who), "acts:", f"“{event.text}”", opens=True)
        case story.ItemUsed():
            return tell_use(script, event)
        case story.DefaultTaken():
            how = "" if voice.is_monster(event.who) else "by default"
            return with_aside(script, event.who, how)
        case story.SessionRecapped():
            return tell_recap(script, event)
        case story.RulingRecorded():
            about = f" on {name(event.who)}" if event.who else ""
            return _quoting(f"{sender} rules{about}:", quoted(event.text))
        case story.SpellCast():
            return tell_spell(script, event)
        case story.ClaimMade():
            claims = listed(event.claims, "and")
            deed = with_aside(script, event.who, f"claiming {claims}")
            return deed or Clause(name(event.who), "claims", claims, opens=True)
        case story.RuleApplied():
            if event.who and (deed := _VERB.fullmatch(event.outcome)):
                return Clause(name(event.who), deed[1], deed[2])
            return said(f"For {name(event.who)}, {event.outcome}" if event.who else event.outcome)
        case story.MemberRepresented():
            return said(f"{sender} acts for {name(event.member)}")
        case story.Overruled():
            return _ruling(script, event)
        case story.RollCorrected():
            return _correction(sender, event)
        case story.RollRevealed():
            return _revelation(script, event)
        case story.NoteWritten():
            about = f" on {name(event.about)}" if event.about else ""
            return _quoting(f"{sender} makes a private note{about}:", quoted(event.text))
        case story.TableConsulted():
            return said(f"The table “{event.table}” gives “{event.text}”").deed()
        case story.Converted():
            left = (f"Left for the referee: {each}" for each in event.left)
            read = "\n".join(map(quoted, (*event.read, *left)))
            return _quoting(f"{event.name} is brought in from another game, and read so:", read)
        case story.EntryMended():
            return said("This entry was damaged in storage, and the host kept what was left of it")
        case story.Action() | story.SeedUncovered() | story.Sealed() | story.Padding():
            return None


def _ruling(script: Script, event: story.Overruled) -> Clause:
    voice = script.voice
    words = "" if event.reason == story.RULING else f": “{event.reason}”"
    referee = voice.name(voice.sender)
    if clause := with_aside(script, event.who, f"{referee}'s ruling{words}"):
        return clause.deed()
    about = f" on {voice.name(event.who)}" if event.who else ""
    return said(f"{referee} makes a ruling{about}{words}").deed()


def _correction(referee: str, event: story.RollCorrected) -> Clause:
    needs = "" if event.target is None else f" against {event.target}"
    verdict = {None: "", True: ", a success", False: ", a failure"}[event.success]
    roll = f"{event.purpose} of entry {event.entry}"
    stands = f"now stands at {number(event.total)}{needs}{verdict}"
    if not event.by:
        return said(f"The {roll} {stands}").deed()
    entries = listed(map(str, event.undone), "and")
    lost = f" What was done in entry {entries} no longer counts." if entries else ""
    why = f"by {signed(event.by)} (“{event.reason}”)"
    return said(f"{referee} corrects the {roll} {why}. It {stands}.{lost}").deed()


def _revelation(script: Script, event: story.RollRevealed) -> Clause:
    roll = convert(event.roll, story.DiceRolled)
    told = " ".join(sentences(list(script.of([roll]).clauses())))
    return said(
        f"{script.voice.name(script.voice.sender)} reveals, from entry {event.entry}: {told}"
    ).deed()


def tell_declared(script: Script, event: plans.DeclarationEnded) -> Clause | None:
    if event.how == "taken":
        return with_aside(script, event.who, "as declared")
    if event.how == "lapsed" and script.voice.has(combat.FightEnded):
        return None
    return said(tell_plan(script.voice, event))


def tell_deadlines(script: Script, event: ForMembers) -> Clause:
    """Those that fall together are one."""

    def sentence(each: ForMembers) -> str:
        return tell_deadline(script.voice, replace(each, members=each.members[:1] and ("",)))

    more = script.take_all(type(event), lambda each: sentence(each) == sentence(event))
    members = dict.fromkeys(who for each in (event, *more) for who in each.members)
    return said(tell_deadline(script.voice, replace(event, members=tuple(members))))
