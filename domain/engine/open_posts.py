"""Saying what becomes of a post that waits, to just those who can read it."""

from msgspec.structs import replace

from domain.engine.context import Context
from domain.engine.procedure import Enter
from domain.engine.tx import Tx
from domain.model.awaits import AwaitEvent, OpenPost, PostAnswered, PostClosed
from domain.model.step import Step, Steps


def announce(tx: Tx, event: AwaitEvent) -> None:
    """Wherever its sender is: a player in a private scene still answers the table's post."""
    circle = tx.table.open_posts[event.post].circle
    tx.write(replace(event, audience=circle.members, within=circle.within) if circle else event)


class Announce(Step, frozen=True, tag="announce_of_post"):
    event: AwaitEvent

    def run(self, tx: Tx) -> Steps:
        announce(tx, self.event)
        return ()


def about(post: OpenPost, event: AwaitEvent) -> Steps:
    return (Enter(post.circle), Announce(event))


def passes(context: Context, only: int | None = None) -> Steps:
    """Unless one is named, a vote is let go only when nothing else waits."""
    me, posts = context.me, context.table.open_posts.values()
    named = [each for each in posts if only in (None, each.post)]
    mine = [each for each in named if me.id in each.left or (only and _has_voted(each, me.id))]
    turns = [each for each in named if each.stage == "referee" and me.is_referee]
    steps: Steps = ()
    for post in [each for each in mine if not each.is_vote] or mine:
        steps += about(post, PostAnswered(post.post, me.id, "passed"))
    return steps + tuple(step for each in turns for step in about(each, PostClosed(each.post)))


def _has_voted(post: OpenPost, member: str) -> bool:
    return post.stage == "answers" and member in post.votes
