"""The table, its library and its calendar."""

from domain.model import calendar, journey, library, table
from domain.model.stored import tag_of
from domain.text.words import counted, listed, spoken
from projections.narration.voice import Voice


def tell_calendar(voice: Voice, event: calendar.CalendarEvent) -> str:
    match event:
        case calendar.TimePassed():
            days, minutes = divmod(event.minutes, calendar.DAY)
            round = voice.rules.combat.round_name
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


def tell_table(voice: Voice, event: table.TableEvent) -> str:
    match event:
        case table.CampaignCreated():
            house = f", with {listed(map(spoken, event.modules), 'and')}" if event.modules else ""
            return f"The campaign {event.name} begins, under the {event.ruleset} rules{house}."
        case table.RulesRevised():
            return f"The rules are now at revision {event.revision}, on core {event.core}."
        case table.ModulesChanged():
            return f"The house rules are now: {', '.join(event.modules) or 'none'}."
        case table.OptionChanged():
            value = event.value if isinstance(event.value, str) else "on" if event.value else "off"
            return f"The option {event.name} is now {value}."
        case table.MemberJoined():
            return f"{event.member.name} joins as a {event.member.role}."
        case table.RoleChanged():
            return f"{voice.name(event.member)} is now a {event.role}."
        case table.DeputiesSet():
            deputies = listed(map(voice.name, event.deputies), "and") or "Nobody"
            return f"{deputies} may now act for {voice.name(event.member)}."
        case table.AwayChanged():
            note = f": “{event.note}”" if event.note else ""
            return f"{voice.name(event.member)} is {'away' if event.away else 'back'}{note}."
        case table.TokensRevoked():
            return f"{voice.name(event.member)}'s old links no longer work."
        case table.SceneSet(scene=scene):
            members = listed(map(voice.name, scene.members), "and")
            alone = " alone" if scene.private else ""
            state = f"is for {members}{alone}" if members else "is over"
            left = listed(map(voice.name, event.left), "and")
            told = (
                f" {left} will now be seen and heard outside it." if left and scene.private else ""
            )
            return f"The scene “{scene.name}” {state}.{told}"
        case table.SecretsOpened(opening=opening) if opening.scene:
            return f"What happened in the scene “{opening.scene}” is open to all."
        case table.SecretsOpened(opening=opening):
            also = ["whispers"] if opening.whispers else []
            if opening.notes:
                also.append("notes")
            span = f"entries {opening.first} to {opening.last}"
            return f"The {listed(['secrets', *also], 'and')} of {span} are open to all."
        case table.PostRetracted():
            return f"{voice.name(voice.sender)} retracts the post of entry {event.post}."
        case table.GameRewound():
            referee = voice.name(voice.sender)
            return f"{referee} rewinds the game to entry {event.to}: “{event.reason}”."
        case table.DiceRekeyed():
            return f"Everyone's dice get new seeds, because {event.reason}."
        case table.SeedCommitted():
            return f"{voice.name(event.member)}'s next dice are committed."
        case table.SeedOpened():
            return f"The seed of {voice.name(event.member)}'s dice is shown, and a new one set."


def tell_library(voice: Voice, event: library.LibraryEvent) -> str:
    match event:
        case library.DefinitionAdded(definition=new):
            return f"The {tag_of(new)} “{new.name}” is defined: {new.explain() or 'a name'}."
        case library.DefinitionRemoved():
            return f"The {event.kind} “{event.name}” is no longer defined."


def tell_journey(voice: Voice, event: journey.JourneyEvent) -> str:
    match event:
        case journey.TurnTaken():
            return f"A turn goes by, {event.spent}" + (f" {event.feet} ft." if event.feet else ".")
        case journey.PartyRested():
            return "The party is rested."
        case journey.DayEnded():
            miles = f", {counted(event.miles, 'mile')}" if event.miles else ""
            return f"Day {event.day} ends ({event.spent}{miles})."
        case journey.PlaceChanged():
            return "This is a dangerous place." if event.dangerous else "The danger is behind."
