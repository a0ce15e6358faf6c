"""Long posts, and entries that make earlier ones read otherwise."""

import asyncio

from tests.support.server import Seat

EDITS = 10
SPECTATORS = 500
PRICES = "- **Rope** (50 ft): 1 gp\n" * 800


def edited(text, posts=1, edits=EDITS):
    """Written and edited while five pages and a narrating bot watch, and then read in each way."""

    async def prepare(http, server):
        referee = await Seat.found(http, server)
        seats = [referee, *[await referee.invite(f"Player {n}") for n in range(4)]]
        # The first worker takes a second to start.
        await referee.get("luck")

        async def work():
            sockets = [await each.socket(passages=True) for each in seats]
            sockets.append(await referee.socket(narrate=True))
            listening = [asyncio.create_task(ignore(each)) for each in sockets]
            for post in range(posts):
                seq = (await referee.send("post.write", text=f"{post} {text}"))["seq"]
                for edit in range(edits):
                    await referee.send("post.edit", post=seq, text=f"{post} {edit} {text}")
            reads = (("story", {}), ("entries", {"narrate": "true"}), ("replay", {}))
            for path, query in reads:
                await asyncio.gather(*(each.get(path, **query) for each in seats))
            for task in listening:
                task.cancel()

        return work

    return prepare


async def ignore(socket):
    async for _ in socket.ws:
        pass


def revised(type, **fields):
    """Each spectator does as the page does: it reads again what it is told has been revised."""

    async def prepare(http, server):
        referee = await Seat.found(http, server)
        seats = [await referee.invite(f"Watcher {n}", "spectator") for n in range(SPECTATORS)]
        for number in range(50):
            post = await referee.send("post.write", text=f"Post {number} [[blind: d6]]")
        last = post["seq"]
        sockets = [await each.socket(passages=True, after=last) for each in seats]

        async def follow(seat, socket):
            [passage] = (await socket.until("passages"))["passages"]
            for first, end in passage.get("revises", ()):
                await seat.get("story", thread="story", after=first - 1, before=end + 1)
            return len(passage.get("revises", ()))

        async def work():
            await referee.send(type, **{name: last + at for name, at in fields.items()})
            return {"reads": sum(await asyncio.gather(*map(follow, seats, sockets)))}

        return work

    return prepare


CASES = {
    "a post of 32,000 “![”, edited ten times": edited("![" * 31_990),
    "a price list of 20,000 characters, edited ten times": edited(PRICES),
    "a post of 2,900 lines, edited ten times": edited("a  \n" * 1450 + "b\n" * 1450),
    "a post of 4,000 links, edited ten times": edited("[a](http://a.b) " * 3990),
    "50 long posts": edited(PRICES, posts=50, edits=0),
    "a reveal before 500 spectators": revised("roll.reveal", entry=0),
    "a retraction before 500 spectators": revised("post.retract", post=0),
    "a rewind before 500 spectators": revised("game.rewind", to=-49),
    "secrets opened before 500 spectators": revised("secrets.open", first=-49, last=0),
}
