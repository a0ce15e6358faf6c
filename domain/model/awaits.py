"""Posts that wait for answers or votes, and whose turn it is once they have them."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.model.event import Circle, Event
from domain.model.mappings import without
from domain.model.story import PostWritten

Stage = Literal["answers", "tie", "fight", "referee"]
"""Answers or votes are coming in; a tie is to be broken; a fight has cut in; the referee is up."""
Cause = Literal["answers", "deadline", "fight", "vote", "excused"]


class OpenPost(Struct, frozen=True):
    """It holds none of the post's text."""

    post: int
    author: str
    since: str
    """When its present stage began."""
    asked: tuple[str, ...]
    left: tuple[str, ...]
    """The members who are still awaited."""
    circle: Circle | None
    scene: str | None
    is_talk: bool
    """It was written out of character."""
    options: tuple[str, ...] = ()
    """For a vote."""
    votes: dict[str, str] = {}
    stage: Stage = "answers"
    cause: Cause = "answers"
    """Why it is the referee's turn."""
    winner: str | None = None
    tied: tuple[str, ...] = ()

    @property
    def running(self) -> tuple[str, ...]:
        """The options that can still win."""
        return self.tied or self.options

    @property
    def key(self) -> str:
        """Of its deadline. A tie has a new one."""
        return f"p{self.post}:tie" if self.stage == "tie" else f"p{self.post}"

    @property
    def is_vote(self) -> bool:
        """One that is still open."""
        return bool(self.options) and self.stage in ("answers", "tie")

    def is_read_by(self, member: str) -> bool:
        """Besides the referees."""
        return self.circle is None or member in self.circle.members

    def tally(self) -> list[tuple[str, int]]:
        """The leader first."""
        cast = list(self.votes.values())
        return sorted(((each, cast.count(each)) for each in self.running), key=lambda t: -t[1])


OpenPosts = dict[int, OpenPost]


def post_of(key: str) -> int | None:
    """The post that a deadline's key is of, if it is of one."""
    return int(key[1:].partition(":")[0]) if key.startswith("p") else None


class PostAnswered(Event, frozen=True, tag="post.answered"):
    """The post waits for this member no longer."""

    post: int
    member: str
    how: Literal["acted", "passed", "excused", "gone"]
    """One who is `gone` has left its private scene, and learns no more of it."""


class VoteRecorded(Event, frozen=True, tag="vote.recorded"):
    post: int
    member: str
    option: str


class VoteTied(Event, frozen=True, tag="vote.tied"):
    post: int
    options: tuple[str, ...]
    caller: str | None = None
    """Who is to break the tie, if not a referee."""


class VoteClosed(Event, frozen=True, tag="vote.closed"):
    post: int
    winner: str
    tally: tuple[tuple[str, int], ...]
    decider: str | None = None
    """Who broke a tie."""


class PostShelved(Event, frozen=True, tag="post.shelved"):
    """A fight has begun. When it is over, it will be the referee's turn."""

    post: int


class TurnReturned(Event, frozen=True, tag="turn.returned"):
    """It is the referee's turn."""

    post: int
    cause: Cause


class PostClosed(Event, frozen=True, tag="post.closed"):
    post: int


AwaitEvent = (
    PostAnswered | VoteRecorded | VoteTied | VoteClosed | PostShelved | TurnReturned | PostClosed
)


def opened(posts: OpenPosts, post: PostWritten, seq: int, at: str) -> OpenPosts:
    circle = Circle(post.audience, post.within) if isinstance(post.audience, tuple) else None
    is_talk, asked = post.voice == "out_of_character", post.awaits
    new = OpenPost(seq, post.author, at, asked, asked, circle, post.scene, is_talk, post.options)
    return {**posts, seq: new}


def apply(posts: OpenPosts, event: AwaitEvent, at: str) -> OpenPosts:
    # A post that was retracted is sealed in a player's export, and so was never open there.
    if (post := posts.get(event.post)) is None or isinstance(event, PostClosed):
        return without(posts, event.post)
    match event:
        case PostAnswered(member=member):
            left = tuple(each for each in post.left if each != member)
            post = replace(post, left=left, votes=without(post.votes, member))
            if event.how == "gone" and post.circle:
                readers = tuple(each for each in post.circle.members if each != member)
                post = replace(post, circle=replace(post.circle, members=readers))
        case VoteRecorded(member=member):
            left = tuple(each for each in post.left if each != member)
            post = replace(post, left=left, votes={**post.votes, member: event.option})
        case VoteTied():
            left = (event.caller,) if event.caller else ()
            post = replace(post, stage="tie", since=at, left=left, tied=event.options)
        case VoteClosed():
            post = replace(post, left=(), winner=event.winner)
        case PostShelved():
            post = replace(post, stage="fight", left=())
        case TurnReturned():
            post = replace(post, stage="referee", since=at, left=(), cause=event.cause)
    return {**posts, event.post: post}
