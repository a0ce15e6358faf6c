"""What a spectator may write: table talk in plain words, if the referee allows it."""

from msgspec.structs import fields

from domain.engine.command import Command
from domain.engine.context import Context
from domain.model.story import PostWritten
from domain.table.inline_rolls import inline_rolls
from domain.text.refusal import require
from domain.text.words import words

OPTION = "spectator_talk"
_ONLY_TALK = "A spectator writes only table talk: words, out of character and in no scene."


def _require_allowed(context: Context) -> None:
    why = "Spectators cannot write here. The referee can turn on “spectator talk”."
    is_seated = context.me.id in context.table.members
    require(is_seated and context.options[OPTION], why, "forbidden")


def _require_no_player(context: Context, to: tuple[str, ...] | None) -> None:
    is_for_referees = all(context.member(each).is_referee for each in to or ())
    require(is_for_referees, "A spectator can whisper only to the referees.", "forbidden", "to")


def vet_post(context: Context, post: Command) -> None:
    """It names the fields that are allowed, so that one added to posts is refused by default."""
    if context.me.role != "spectator":
        return
    _require_allowed(context)
    for field in fields(post):
        value = getattr(post, field.name)
        match field.name:
            case "to":
                _require_no_player(context, value)
            case "text":
                # Dice can read sheets and tables, and every roll counts in the table's luck.
                why = "A spectator rolls no dice. Take out the double square brackets."
                require(not inline_rolls(context, value, "public"), why, "forbidden", "text")
            case "voice" if value == "out_of_character":
                pass
            case "scene" if value and words(value) == ("all",):
                pass
            case _:
                require(value == field.default, _ONLY_TALK, "forbidden", field.name)


def vet_edit(context: Context, post: PostWritten) -> None:
    """One who used to play cannot go on writing in the story by rewording it."""
    if context.me.role != "spectator":
        return
    _require_allowed(context)
    is_talk = post.voice == "out_of_character" and not (post.scene or post.awaits or post.options)
    require(is_talk, _ONLY_TALK, "forbidden")
    _require_no_player(context, post.to)
