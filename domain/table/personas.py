"""A referee speaks as anyone, by giving a name."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from domain.engine.command import Offer, RefereeCommand, named
from domain.engine.context import Context
from domain.engine.procedure import emit
from domain.engine.tx import Tx
from domain.model.cast import Persona, VoiceForgotten, key_of
from domain.model.creature import Creature
from domain.model.event import REFEREES
from domain.model.step import Step, Steps
from domain.model.story import PostWritten
from domain.text.refusal import Refused, require
from domain.text.words import Name, by_name, find


def cast_of(context: Context) -> list[Persona]:
    """The latest first. A name that has since been given a sheet is offered by that sheet."""
    if not (context.me.is_referee and context.table.cast):
        return []
    sheets = {key_of(each.name) for each in context.game.party.living()}
    return [each for key, each in reversed(context.table.cast.items()) if key not in sheets]


def _sheet_of(context: Context, name: str) -> Creature | None:
    party, key = context.game.party, key_of(name)
    return next((c for c in party.living() if c.id == name or key_of(c.name) == key), None)


def known_persona(context: Context, name: str | None) -> Persona | None:
    if not (name and context.me.is_referee) or _sheet_of(context, name):
        return None
    return context.table.cast.get(key_of(name))


def speaker_named(context: Context, name: str) -> Creature | Persona:
    """A referee's name is matched whole, or “Mother” could never be anyone but Mother Hobb."""
    if not context.me.is_referee:
        try:
            return context.own(name)
        except Refused as refusal:
            if refusal.code != "not_found":
                raise
            why = f"You play nobody called “{name}”. Only a referee can speak as anyone."
            raise Refused("forbidden", why, about="speaker") from None
    require(key_of(name), "A speaker needs a name that can be seen.", "malformed", "speaker")
    known = _sheet_of(context, name) or context.table.cast.get(key_of(name))
    return known or Persona(" ".join(name.split()))


class Speak(Step, frozen=True, tag="speak"):
    """A post names its speaker for readers who have never been shown that sheet."""

    post: PostWritten

    def run(self, tx: Tx) -> Steps:
        post, me = self.post, tx.game.get(self.post.speaker or "")
        if me and me.kind != "monster" and not tx.public.get(me.id):
            post = replace(post, speaker_name=me.name, portrait=me.portrait)
        tx.emit(post)
        return ()


class ForgetVoice(RefereeCommand, frozen=True, tag="voice.forget"):
    """Stop offering a name that you have spoken as. Its posts stay as they are."""

    verb: ClassVar = "forget-voice"
    argument: ClassVar = "speaker"
    heading: ClassVar = "Story and secrets"

    speaker: Name

    def plan(self, context: Context) -> Steps:
        cast = context.table.cast
        known = cast.get(key_of(self.speaker))
        persona = known or find(self.speaker, cast.values(), by_name, "voice")
        return emit(VoiceForgotten(persona.name, audience=REFEREES))

    @classmethod
    def offers(cls, context: Context) -> Iterable[Offer]:
        if cast := cast_of(context):
            yield Offer(choices={"speaker": named(map(by_name, cast))})
