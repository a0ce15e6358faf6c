"""The action that rides on a post: done at once, or declared for when its turn comes."""

from domain.engine.command import Command, Nested
from domain.engine.context import Context
from domain.engine.gate import plan, read_nested
from domain.engine.reading import read_command
from domain.model.step import Steps
from domain.table.orders import Declare
from domain.text.refusal import Refused


def read_rider(context: Context, fields: Nested, speaker: str | None) -> Command:
    """Unless it says otherwise, whoever speaks does it."""
    kind = context.rules.command_types.get(str(fields.get("type")))
    if speaker and kind and "who" in kind.__struct_fields__ and "player" in kind.roles:
        fields = {"who": speaker} | fields
    # A declaration holds commands of its own, and vets each as a nested one.
    return (read_command if kind is Declare else read_nested)(context.rules, fields)


def plan_rider(
    context: Context, fields: Nested, speaker: str | None, declare: bool, is_whisper: bool
) -> Steps:
    """A refusal that declaring would avoid is about the field `declare`."""
    deed = read_rider(context, fields, speaker)
    try:
        return plan(context, deed)
    except Refused as refusal:
        # It would be carried out in the open, with the whisper long over.
        if is_whisper or not hasattr(deed, "who") or isinstance(deed, Declare):
            raise
        try:
            later = plan(context, Declare(commands=(fields,), who=deed.who))
        except Refused as lasting:
            raise (lasting if declare and refusal.code == "not_your_turn" else refusal) from None
        if declare:
            return later
        has_one = context.own(deed.who).id in context.game.plans.declared
        instead = ", in place of the one that is declared" if has_one else ""
        offer = f"{refusal.detail.rstrip()} You can post now and declare the action{instead}."
        raise Refused(refusal.code, offer, about="declare") from None
