"""What has been settled ahead: standing orders, declared actions, and the referee's terms."""

from operator import attrgetter, eq, ge, gt, le, lt
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.choices import Option, Question
from domain.model.event import Event
from domain.model.mappings import without
from domain.text.words import spoken, words

MONSTERS = "monsters"
"""Whose orders serve every monster and NPC that has none of its own."""
MAX_LAPSED = 100
ASK = "ask"
COMPARISONS = {">=": ge, "<=": le, ">": gt, "<": lt, "=": eq}

Deed = Literal["attack", "pass", "flee"]
Ending = Literal["taken", "withdrawn", "lapsed"]
Fields = dict[str, Any]


class Proviso(Struct, frozen=True):
    name: str
    comparison: str
    value: int


class Order(Struct, frozen=True, omit_defaults=True):
    kind: str
    option: str
    provisos: tuple[Proviso, ...] = ()

    def applies(self, known: dict[str, int]) -> bool:
        for each in self.provisos:
            if not COMPARISONS[each.comparison](known.get(each.name, 0), each.value):
                return False
        return True

    def explain(self) -> str:
        tests = (f"{spoken(p.name)} {p.comparison} {p.value}" for p in self.provisos)
        order = f"{self.kind}: {spoken(self.option)}"
        return f"{order} if {' and '.join(tests)}" if self.provisos else order


def ordered(
    orders: tuple[Order, ...], question: Question, numbers: dict[str, int]
) -> Option | None:
    """The first order that fits and can be paid for. `ask` ends the search."""
    known, kind = numbers | question.facts, question.kind
    for order in orders:
        if order.kind != kind or not order.applies(known):
            continue
        if order.option == ASK:
            return None
        for option in question.options:
            # An option that is named after a thing may be ordered in the plural.
            is_meant = order.option in (option.name, option.name + "s", option.name + "es")
            if is_meant and (not option.spends or known.get(option.spends, 0) > 0):
                return option
    return None


class Standing(Struct, frozen=True):
    orders: tuple[Order, ...] = ()
    default: Deed = "pass"
    at_once: bool = False
    """Take the default action without waiting for anyone."""


class Declaration(Struct, frozen=True, omit_defaults=True):
    commands: tuple[Fields, ...]
    """The first that is legal when the time comes is taken."""
    orders: tuple[Order, ...] = ()


class Plans(Struct, frozen=True):
    standing: dict[str, Standing] = {}
    at_once: bool = False
    """Whether anyone's orders say so, which spares most rounds the search."""
    declared: dict[str, Declaration] = {}
    terms: dict[str, Fields] = {}
    lapsed: dict[str, Standing] = {}
    """The orders of the latest to have left the stage, in case a rewind brings them back."""

    def of(self, who: str, is_played: bool) -> Standing:
        return self.standing.get(who) or (not is_played and self.standing.get(MONSTERS)) or _NONE


_NONE = Standing()
_at_once = attrgetter("at_once")


def terms_key(type: str, subject: str) -> str:
    return " ".join((type, *words(subject)))


class OrdersSet(Event, frozen=True, tag="orders.set"):
    who: str
    standing: Standing


class ActionDeclared(Event, frozen=True, tag="action.declared"):
    who: str
    declaration: Declaration


class DeclarationEnded(Event, frozen=True, tag="declaration.ended"):
    who: str
    how: Ending


class TermsPosted(Event, frozen=True, tag="terms.posted"):
    subject: str
    command: Fields


class TermsWithdrawn(Event, frozen=True, tag="terms.withdrawn"):
    subject: str
    command: str


PlanEvent = OrdersSet | ActionDeclared | DeclarationEnded | TermsPosted | TermsWithdrawn


def apply(plans: Plans, event: PlanEvent) -> Plans:
    match event:
        case OrdersSet():
            plans = replace(plans, lapsed=without(plans.lapsed, event.who))
            return with_standing(plans, {**plans.standing, event.who: event.standing})
        case ActionDeclared():
            return replace(plans, declared={**plans.declared, event.who: event.declaration})
        case DeclarationEnded():
            return replace(plans, declared=without(plans.declared, event.who))
        case TermsPosted():
            key = terms_key(event.command["type"], event.subject)
            return replace(plans, terms={**plans.terms, key: event.command})
        case TermsWithdrawn():
            key = terms_key(event.command, event.subject)
            return replace(plans, terms=without(plans.terms, key))


def forget(plans: Plans, who: str) -> Plans:
    """For someone who has left the stage."""
    if who not in plans.standing:
        return plans
    lapsed = dict([*plans.lapsed.items(), (who, plans.standing[who])][-MAX_LAPSED:])
    return with_standing(replace(plans, lapsed=lapsed), without(plans.standing, who))


def with_standing(plans: Plans, standing: dict[str, Standing]) -> Plans:
    return replace(plans, standing=standing, at_once=any(map(_at_once, standing.values())))
