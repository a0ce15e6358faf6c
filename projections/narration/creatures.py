"""What happens to a creature and its purse."""

from domain.model import creature, party, secrets, wealth
from domain.model.event import Change
from domain.text.words import spoken
from projections.narration.dice import reasons, signed
from projections.narration.voice import Voice
from projections.views.sheets import condition_text


def tell_change(voice: Voice, change: Change) -> str:
    label, who = voice.rules.label(change.name), voice.name(change.who)
    softened = change.modifiers if isinstance(change, creature.NumberChanged) else ()
    why = "; ".join(filter(None, [change.reason, spoken(reasons(softened))]))
    if change.reason == "creation":
        return f"{who} starts with {label} {change.value}."
    moved = f"{signed(change.by)}, now" if change.by else "still"
    value = signed(change.value).removeprefix("+")
    return f"{who}: {label} {moved} {value} ({why})."


def tell_creature(voice: Voice, event: creature.CreatureEvent) -> str:
    who, rules = voice.name(event.who), voice.rules
    match event:
        case creature.NumberChanged():
            return tell_change(voice, event)
        case creature.StatusChanged():
            verb = {"dead": "dies", "retired": "retires", "alive": "lives again"}
            return f"{who} {verb[event.status]} ({event.reason})."
        case creature.FactRecorded(name="disguise") if event.audience == ():
            return f"The players now see {who} as {event.value or 'it is'}."
        case creature.FactRecorded():
            if event.value is None:
                return f"{who}'s {spoken(event.name)} no longer applies."
            return f"{who}: {spoken(event.name)} is now {rules.wording(event.value)}."
        case creature.CreatureDescribed() if not event.numbers:
            known = "known" if event.audience != () else "known behind the screen"
            return f"{voice.former.get(event.who, who)} is now {known} as {event.name}."
        case creature.CreatureDescribed():
            numbers = (f"{rules.label(k)} {v}" for k, v in sorted(event.numbers.items()))
            return f"{who}'s statistics: {', '.join(numbers)}."
        case creature.ConditionGained(condition=condition):
            by = f" by {voice.name(condition.by)}" if condition.by else ""
            how = condition_text(condition, rules.combat.round_name)
            return f"{who} is {condition.name}{by}{f' ({how})' if how else ''}."
        case creature.PlayerChanged():
            loan = f", on loan from {voice.name(event.lender)}" if event.lender else ""
            return f"{who} is now played by {voice.name(event.player)}{loan}."
        case creature.PortraitSet():
            return f"{who} has {'a new' if event.image else 'no'} portrait."
        case creature.ConditionTicked():
            return f"{who} is still {event.name}, with {event.left} to go."
        case creature.ConditionEnded():
            return f"{who} is no longer {event.name} ({event.reason})."
        case creature.ItemGained(item=item) | creature.ItemLost(item=item):
            verb_ = "gains" if isinstance(event, creature.ItemGained) else "parts with"
            count = f"{item.count} × " if item.count > 1 else ""
            what = _counted(voice, item) if isinstance(event, creature.ItemGained) else ""
            return f"{who} {verb_} {count}{item.name} ({event.reason}).{what}"


def _counted(voice: Voice, item: creature.Item) -> str:
    """What the rules take it for, when it is new or that has changed."""
    before = [each for each in voice.parted_with if each.name == item.name]
    if voice.parted_with and all(
        (e.tags, e.counts_as) == (item.tags, item.counts_as) for e in before
    ):
        return ""
    kind = (item.known_as,) if item.known_as not in ("", item.name) else ()
    if counts := ", ".join((*kind, *item.nature)):
        return f" It counts as: {counts}."
    is_misleading = item.counts_as == "" and not item.traits
    return " It has no rules of its own." if is_misleading else ""


def tell_secret(voice: Voice, event: secrets.SecretEvent) -> str:
    if isinstance(event, secrets.SecretsRestated):
        return "The secrets of items are brought up to date."
    item = f"{voice.name(event.who)}'s {event.item.name}" if event.who else f"The {event.item.name}"
    if event.secret is None:
        return f"{item} is given no secret."
    return f"{item} has a secret: {event.secret}" if event.secret else f"{item} has no secret now."


def tell_party(voice: Voice, event: party.PartyEvent) -> str:
    return f"{event.character.name} joins the party."


def tell_wealth(voice: Voice, event: wealth.WealthEvent) -> str:
    match event:
        case wealth.WealthChanged():
            return tell_change(voice, event)
        case wealth.ItemStored() | wealth.ItemRetrieved():
            where = "On the ground" if event.place != wealth.POT else "In the party's store"
            is_there = "now" if isinstance(event, wealth.ItemStored) else "no longer"
            count = f"{event.item.count} × " if event.item.count > 1 else ""
            what = _counted(voice, event.item) if isinstance(event, wealth.ItemStored) else ""
            return f"{where} {is_there}: {count}{event.item.name}.{what}"
        case wealth.GroundLeft():
            return "What lay on the ground is left behind."
        case wealth.PurchaseFailed():
            return f"{voice.name(event.who)} cannot afford {event.thing}."
        case wealth.PurchasesAllowed():
            return f"{voice.name(event.who)} may try again for what was out of reach."
