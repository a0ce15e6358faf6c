"""A line of plain words for every event, told from what one reader was shown."""

import re
from collections.abc import Callable
from typing import Any, get_args

from domain import story
from domain.aggregates import calendar, choices, combat, creature, party, table, wealth
from domain.aggregates.table import SERVER, Member
from domain.event import Change
from domain.log.entry import Entry
from domain.rulesets import rules_named
from domain.state import AnyEvent, State
from domain.words import counted, listed, spoken
from projections.dice_text import reasons, result, signed
from projections.sheets import condition_text

_BREAKS = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_SIDES = {"party": "the party", "foes": "the foes"}
_OUTCOMES = {
    "victory": "The party has won the fight.",
    "defeat": "The party has lost the fight.",
    "flight": "The fight ends in flight.",
    "surrender": "The fight ends in surrender.",
    "truce": "The fight ends in a truce.",
}
_DEPARTURES = {"flight": "flees", "surrender": "surrenders", "removed": "leaves the fight"}

BOOKKEEPING = (
    story.Action,
    story.Sealed,
    story.SeedUncovered,
    table.SeedOpened,
    table.SeedCommitted,
    choices.ProcedurePaused,
    combat.PhaseEnded,
    combat.MonsterLeft,
    combat.CombatantJoined,
    creature.ConditionTicked,
    creature.CreatureDescribed,
)
"""Told only when an entry has nothing else to say."""


def quoted(text: str) -> str:
    """Every line of a member's own words is marked, so none can pass for the server's."""
    return "\n".join(f"> {line}" for line in _BREAKS.split(text))


class Narrator:
    """Tells entries in order, from the state before the first. It keeps up with new names."""

    def __init__(self, state: State, reader: Member) -> None:
        self._game, self._members = state.seen_by(reader), state.table.members
        self._names = {SERVER.id: SERVER.name, wealth.POT: "The party"}
        self._ruleset = (state.table.ruleset, state.table.modules)
        self._sender = ""

    def name(self, id: str | None) -> str:
        known = self._members.get(id or "") or self._game.get(id or "")
        return self._names.get(id or "") or (known.name if known else "someone")

    def lines(self, entry: Entry) -> list[tuple[AnyEvent, str]]:
        """A line for each event."""
        self._sender = entry.actor
        for event in entry.events:
            self._learn(event)
        return [(event, self._line(event)) for event in entry.events]

    def tell(self, entry: Entry) -> str:
        lines = self.lines(entry)
        told = [line for event, line in lines if not is_bookkeeping(event)]
        return "\n".join(told or dict.fromkeys(_quiet(lines)))

    def _learn(self, event: AnyEvent) -> None:
        match event:
            case table.MemberJoined(member=new) | party.CharacterCreated(character=new):
                self._names[new.id] = new.name
            case combat.MonsterAppeared(monster=id) | creature.CreatureDescribed(who=id):
                self._names[id] = event.name
            case table.CampaignCreated():
                self._ruleset = (event.ruleset, event.modules)
            case _:
                pass

    def _line(self, event: AnyEvent) -> str:
        line = _BREAKS.sub(" ", _TELLERS[type(event)](self, event))
        if isinstance(event, story.PostWritten | story.RulingRecorded):
            return f"{line}\n{quoted(event.text)}"
        return line

    def _story(self, event: story.StoryEvent) -> str:
        name, sender = self.name, self.name(self._sender)
        match event:
            case story.DiceRolled():
                return self._roll(event)
            case story.PostWritten():
                to = listed(map(name, event.to or ()), "and") or "the referee"
                says = "writes" if event.to is None else f"whispers to {to}"
                return f"{name(event.author)} {says}:"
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
                who = f"{name(event.who)}: " if event.who else ""
                return f"{who}{event.outcome} ({event.rule})."
            case story.MemberRepresented():
                return f"{sender} acts for {name(event.member)}."
            case story.Action():
                return f"{sender} sends {event.command.get('type')}."
            case story.SeedUncovered():
                return "The seed of the hidden dice is shown to those who may see them."
            case story.Sealed():
                return "Something happens behind the screen."

    def _roll(self, roll: story.DiceRolled) -> str:
        who, against = self.name(roll.who), self.name(roll.against)
        rolls = "rerolls" if roll.reroll else "rolls"
        label = f" “{roll.label}”" if roll.label else ""
        if roll.purpose == "initiative" and roll.label in _SIDES:
            what = f"Initiative for {_SIDES[roll.label]}"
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
        return f"{what}{' in secret' if roll.audience is not None else ''}: {result(roll)}."

    def _change(self, change: Change) -> str:
        label, who = rules_named(*self._ruleset).label(change.name), self.name(change.who)
        softened = change.modifiers if isinstance(change, creature.NumberChanged) else ()
        why = "; ".join(filter(None, [change.reason, spoken(reasons(softened))]))
        if change.reason == "creation":
            return f"{who} starts with {label} {change.value}."
        moved = f"{signed(change.by)}, now" if change.by else "still"
        value = signed(change.value).removeprefix("+")
        return f"{who}: {label} {moved} {value} ({why})."

    def _creature(self, event: creature.CreatureEvent) -> str:
        who, rules = self.name(event.who), rules_named(*self._ruleset)
        match event:
            case creature.NumberChanged():
                return self._change(event)
            case creature.StatusChanged():
                verb = {"dead": "dies", "retired": "retires", "alive": "lives again"}
                return f"{who} {verb[event.status]} ({event.reason})."
            case creature.FactRecorded():
                value = "struck off" if event.value is None else rules.wording(event.value)
                return f"{who}: {spoken(event.name)} is now {value}."
            case creature.CreatureDescribed():
                numbers = (f"{rules.label(k)} {v}" for k, v in sorted(event.numbers.items()))
                return f"{who}'s statistics: {', '.join(numbers) or 'unchanged'}."
            case creature.ConditionGained(condition=condition):
                by = f" by {self.name(condition.by)}" if condition.by else ""
                how = condition_text(condition, rules.round_name)
                return f"{who} is {condition.name}{by}{f' ({how})' if how else ''}."
            case creature.ConditionTicked():
                return f"{who} is still {event.name}, with {event.left} to go."
            case creature.ConditionEnded():
                return f"{who} is no longer {event.name} ({event.reason})."
            case creature.ItemGained(item=item) | creature.ItemLost(item=item):
                verb_ = "gains" if isinstance(event, creature.ItemGained) else "parts with"
                count = f"{item.count} × " if item.count > 1 else ""
                return f"{who} {verb_} {count}{item.name} ({event.reason})."

    def _party(self, event: party.PartyEvent) -> str:
        return f"{event.character.name} joins the party."

    def _combat(self, event: combat.CombatEvent) -> str:
        name = self.name
        match event:
            case combat.FightStarted():
                by = f", started by {_SIDES[event.started_by]}" if event.started_by else ""
                return f"A fight begins: {event.name}{by}."
            case combat.FightEnded():
                return _OUTCOMES[event.outcome]
            case combat.GroundChanged():
                return f"The ground is now: {', '.join(event.tags) or 'plain'}."
            case combat.MonsterAppeared():
                return f"{event.name} appears."
            case combat.MonsterLeft():
                return f"{name(event.who)} leaves the stage."
            case combat.CombatantJoined():
                return f"{name(event.who)} fights for {_SIDES[event.side]}."
            case combat.CombatantLeft():
                return f"{name(event.who)} {_DEPARTURES[event.how]}."
            case combat.RoundBegan():
                return f"{rules_named(*self._ruleset).round_name.title()} {event.round} begins."
            case combat.InitiativeWon():
                phases = (" and ".join(_SIDES[side] for side in each) for each in event.phases)
                return f"Order of play: {', then '.join(phases)}."
            case combat.PhaseEnded():
                return "The phase ends."
            case combat.ActionTaken():
                deed = "passes" if event.deed == "pass" else f"takes an action: {event.deed}"
                return f"{name(event.who)} {deed}."
            case combat.ActionBought():
                return f"{name(event.who)} gains a second action."

    def _wealth(self, event: wealth.WealthEvent) -> str:
        match event:
            case wealth.WealthChanged():
                return self._change(event)
            case wealth.PurchaseFailed():
                return f"{self.name(event.who)} cannot afford {event.thing}."
            case wealth.PurchasesAllowed():
                return f"{self.name(event.who)} may try again for what was out of reach."

    def _calendar(self, event: calendar.CalendarEvent) -> str:
        match event:
            case calendar.TimePassed():
                days, minutes = divmod(event.minutes, calendar.DAY)
                round = rules_named(*self._ruleset).round_name
                parts = {
                    "day": days,
                    "hour": minutes // 60,
                    "minute": minutes % 60,
                    round: event.rounds,
                }
                span = listed((counted(n, unit) for unit, n in parts.items() if n), "and")
                spent = f", {event.spent}" if event.spent else ""
                return f"Time passes: {span}{spent}. It is day {event.now // calendar.DAY + 1}."
            case calendar.SessionOpened() | calendar.AdventureOpened():
                what = "Game session" if isinstance(event, calendar.SessionOpened) else "Adventure"
                return f"{what} {event.number} begins{f': {event.title}' if event.title else ''}."
            case calendar.SessionClosed():
                return f"Game session {event.number} ends."
            case calendar.AdventureClosed():
                return f"Adventure {event.number} ends."

    def _choice(self, event: choices.ChoiceEvent) -> str:
        match event:
            case choices.ChoiceOffered(question=question):
                chooser = "The referee's choice" if question.for_referee else "Choose"
                return f"{question.prompt} {chooser}: {listed(o.name for o in question.options)}."
            case choices.ChoiceMade():
                by = f" (by the {event.by})" if event.by else ""
                return f"For {self.name(event.who)}: {event.label}{by}."
            case choices.ProcedurePaused():
                return "The rest of the procedure waits on that choice."

    def _table(self, event: table.TableEvent) -> str:
        match event:
            case table.CampaignCreated():
                return f"The campaign {event.name} begins, under the {event.ruleset} rules."
            case table.RulesRevised():
                return f"The rules are now at revision {event.revision}."
            case table.OptionChanged():
                value = (
                    event.value if isinstance(event.value, str) else "on" if event.value else "off"
                )
                return f"The option {event.name} is now {value}."
            case table.MemberJoined():
                return f"{event.member.name} joins as a {event.member.role}."
            case table.DiceRekeyed():
                return f"Everyone's dice get new seeds, because {event.reason}."
            case table.SeedCommitted():
                return f"{self.name(event.member)}'s next dice are committed."
            case table.SeedOpened():
                return f"The seed of {self.name(event.member)}'s dice is shown, and a new one set."


_TELLERS: dict[object, Callable[[Narrator, Any], str]] = {
    kind: teller
    for events, teller in (
        (story.StoryEvent, Narrator._story),
        (creature.CreatureEvent, Narrator._creature),
        (party.PartyEvent, Narrator._party),
        (combat.CombatEvent, Narrator._combat),
        (wealth.WealthEvent, Narrator._wealth),
        (calendar.CalendarEvent, Narrator._calendar),
        (choices.ChoiceEvent, Narrator._choice),
        (table.TableEvent, Narrator._table),
    )
    for kind in get_args(events) or [events]
}


def is_bookkeeping(event: AnyEvent) -> bool:
    if isinstance(event, combat.ActionTaken):
        return event.deed != "pass"
    return isinstance(event, BOOKKEEPING)


def _quiet(lines: list[tuple[AnyEvent, str]]) -> list[str]:
    proofs = (story.Action, story.SeedUncovered, table.SeedOpened, table.SeedCommitted)
    return [line for event, line in lines if not isinstance(event, proofs)] or [lines[0][1]]
