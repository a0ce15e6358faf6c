"""Fights, and the choices that pause them."""

from domain.model import choices, combat
from domain.text.words import listed
from projections.narration.voice import SIDES, Voice

_OUTCOMES = {
    "victory": "The party has won the fight.",
    "defeat": "The party has lost the fight.",
    "flight": "The fight ends in flight.",
    "surrender": "The fight ends in surrender.",
    "avoidance": "The two sides pass without a fight.",
    "draw": "The fight ends with nobody left standing.",
    "truce": "The fight ends in a truce.",
}
_DEPARTURES = {"flight": "flees", "surrender": "surrenders", "removed": "leaves the fight"}


def tell_combat(voice: Voice, event: combat.CombatEvent) -> str:
    name = voice.name
    match event:
        case combat.FightStarted():
            by = f", started by {SIDES[event.started_by]}" if event.started_by else ""
            return f"A fight begins: {event.name}{by}."
        case combat.FightEnded():
            return _OUTCOMES[event.outcome]
        case combat.GroundChanged():
            return f"The ground is now: {', '.join(event.tags) or 'plain'}."
        case combat.MonsterAppeared() if event.monster in voice.concealed:
            return f"{event.name} is hidden from the players."
        case combat.MonsterAppeared():
            return f"{event.name} appears."
        case combat.MonsterLeft():
            return f"{name(event.who)} leaves the stage."
        case combat.CombatantJoined():
            return f"{name(event.who)} fights for {SIDES[event.side]}."
        case combat.CombatantLeft():
            return f"{name(event.who)} {_DEPARTURES[event.how]}."
        case combat.RoundBegan():
            return f"{voice.rules.combat.round_name.title()} {event.round} begins."
        case combat.InitiativeWon():
            phases = (" and ".join(SIDES[side] for side in each) for each in event.phases)
            return f"Order of play: {', then '.join(phases)}."
        case combat.SurpriseGained():
            return f"Surprise gives {SIDES[event.side]} a free {voice.rules.combat.round_name}."
        case combat.PhaseEnded():
            return "The phase ends."
        case combat.ActionTaken():
            deed = "passes" if event.deed == "pass" else f"takes an action: {event.deed}"
            return f"{name(event.who)} {deed}."
        case combat.ActionBought():
            return f"{name(event.who)} gains a second action."


def tell_choice(voice: Voice, event: choices.ChoiceEvent) -> str:
    match event:
        case choices.ChoiceOffered(question=question):
            chooser = "The referee's choice" if question.for_referee else "Choose"
            return f"{question.prompt} {chooser}: {listed(o.name for o in question.options)}."
        case choices.ChoiceMade():
            by = f" (by the {event.by})" if event.by else ""
            return f"For {voice.name(event.who)}: {event.label}{by}."
        case choices.ProcedurePaused():
            return "The rest of the procedure waits on that choice."
