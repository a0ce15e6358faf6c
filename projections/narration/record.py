"""Posts, rolls and rulings."""

import re

from msgspec import convert

from domain.model import story
from domain.text.words import listed
from projections.narration.dice import result, signed
from projections.narration.posts import tell_post
from projections.narration.voice import SIDES, Voice

_HIGHLIGHTS = {
    "fight": "{} ended in {}.",
    "joined": "{} joined the party.",
    "alive": "{} came back ({}).",
    "dead": "{} died ({}).",
    "retired": "{} retired.",
    "gained": "{} gained {}.",
    "began": "{} began.",
    "ended": "{} ended.",
}

_VERB = re.compile(r"([a-z]+(?<!s)s|can|cannot|may|will)\b")
"""An outcome is what someone does ("wins the contest") or a verdict on them ("great success")."""


def tell_story(voice: Voice, event: story.StoryEvent) -> str:
    name, sender = voice.name, voice.name(voice.sender)
    match event:
        case story.DiceRolled():
            return tell_roll(voice, event)
        case story.PostWritten() | story.PostEdited():
            return tell_post(voice, event)
        case story.DeedDone():
            return f"{name(event.who)} acts: “{event.text}”."
        case story.ItemUsed():
            return f"{name(event.who)} uses {event.item}" + (
                f": “{event.how}”." if event.how else "."
            )
        case story.DefaultTaken():
            return f"{name(event.who)} takes their default action: {event.deed}."
        case story.SessionRecapped():
            told = " ".join(_HIGHLIGHTS[h.kind].format(h.name, h.detail) for h in event.highlights)
            return f"Recap of game session {event.number}. {told or 'It was all talk.'}"
        case story.RulingRecorded():
            about = f" on {name(event.who)}" if event.who else ""
            return f"{sender} rules{about}:"
        case story.SpellCast():
            types = f" ({listed(map(str.title, event.types), 'and')})" if event.types else ""
            at = f" on {listed(map(name, event.targets), 'and')}" if event.targets else ""
            effect = "" if event.effect == "spell" else f": “{event.effect}”"
            return f"{name(event.who)} tries a spell{at}{effect}{types}."
        case story.ClaimMade():
            return f"{name(event.who)} claims {listed(event.claims, 'and')}."
        case story.RuleApplied():
            joint = " " if _VERB.match(event.outcome) else ": "
            who = f"{name(event.who)}{joint}" if event.who else ""
            rule = f" ({event.rule})" if event.rule else ""
            return f"{who}{event.outcome}{rule}."
        case story.MemberRepresented():
            return f"{sender} acts for {name(event.member)}."
        case story.Action():
            return f"{sender} sends {event.command.get('type')}."
        case story.SeedUncovered():
            return "The seed of the hidden dice is shown to those who may see them."
        case story.Overruled():
            about = f" for {name(event.who)}" if event.who else ""
            return f"{sender} overrules the rules{about}: “{event.reason}”."
        case story.RollCorrected():
            needs = "" if event.target is None else f", needing {event.target}"
            verdict = {None: "", True: ": success", False: ": failure"}[event.success]
            roll, stands = (
                f"{event.purpose} of entry {event.entry}",
                f"{event.total}{needs}{verdict}",
            )
            if not event.by:
                return f"The {roll} now stands at {stands}."
            entries = listed(map(str, event.undone), "and")
            lost = f" What was done in entry {entries} no longer counts." if entries else ""
            return (
                f"{sender} corrects the {roll} by {signed(event.by)} (“{event.reason}”). "
                f"It now stands at {stands}.{lost}"
            )
        case story.RollRevealed():
            shown = convert(event.roll, story.DiceRolled)
            return f"{sender} reveals, from entry {event.entry}: {tell_roll(voice, shown)}"
        case story.NoteWritten():
            about = f" on {name(event.about)}" if event.about else ""
            return f"{sender} makes a private note{about}:"
        case story.TableConsulted():
            return f"The table “{event.table}” gives: “{event.text}”."
        case story.Converted():
            return f"{event.name} is brought in from another game, and read so:"
        case story.EntryMended():
            return "This entry was damaged in storage, and the host kept what was left of it."
        case story.Sealed() | story.Padding():
            return "Something happens behind the screen."


def tell_roll(voice: Voice, roll: story.DiceRolled) -> str:
    who, against = voice.name(roll.who), voice.name(roll.against)
    rolls = "rerolls" if roll.reroll else "rolls"
    label = f" “{roll.label}”" if roll.label else ""
    if roll.purpose == "initiative" and roll.label in SIDES:
        what = f"Initiative for {SIDES[roll.label]}"
    elif roll.purpose == "attack":
        attacks = "rerolls the attack on" if roll.reroll else "attacks"
        what = f"{who} {attacks} {against}" + (f" ({roll.label})" if roll.label else "")
    elif roll.purpose == "check":
        what = f"{who} {rolls} the check{label}"
    elif roll.purpose == "roll":
        what = f"{who} rolls{label}"
    elif roll.who:
        what = f"{who} {rolls} for {roll.purpose}{label}"
    else:
        what = f"The roll for {roll.purpose}{label}"
    is_secret = roll.audience is not None and roll.within is None
    return f"{what}{' in secret' if is_secret else ''}: {result(roll)}."
