"""Years of play by post, with all that a group does between its fights.

It is played on a server, since edits, pages and pictures read what was stored before.
"""

import random
from itertools import count

from PIL import Image

from tests.bench.moves import next_move
from tests.bench.rounds import Audience
from tests.bench.search import WORDS
from tests.support.pictures import saved

DIARY, SCENE = "The diary", "The inn"
"""A page that is edited all along, and a scene that is only played at the start."""


def picture(chance, size):
    noise = Image.frombytes("RGB", (64, 48), chance.randbytes(64 * 48 * 3))
    return saved(noise.resize(size, Image.Resampling.BICUBIC), "JPEG", quality=90)


async def upload(seat, image):
    status, stored = await seat.call("POST", "images", data=image)
    assert status == 201, stored
    return stored["hash"]


class Years:
    def __init__(self, table, redis):
        self.table, self.redis, self.chance = table, redis, random.Random(0)
        self.referee, *self.players, self.spectator = table.seats.values()
        self.diary = []

    @classmethod
    async def play(cls, http, server, entries):
        years = cls(await Audience.found(http, server, spectators=1), server.redis())
        await years.fight()
        await years.in_scene(SCENE, private=False)
        weeks = count(1)
        while years.table.state.seq < entries:
            await years.week(next(weeks))
        return years

    def prose(self, words):
        return " ".join(self.chance.choices(WORDS[:3000], k=words)).capitalize() + "."

    def someone(self):
        return self.chance.choice(self.players)

    async def week(self, number):
        referee = self.referee
        await referee.send("session.next" if number > 1 else "session.open")
        await self.talk(number)
        await self.in_scene(f"Room {number % 40}", private=number % 2 == 0)
        await self.keep_pages(number)
        await self.fight()
        await self.someone().attempt("item.take", item="everything")
        await referee.send("ruling.record", text=self.prose(15))

    async def talk(self, number):
        referee, voice = self.referee, f"Stranger of week {number}"
        images = [await upload(referee, picture(self.chance, (320, 240)))]
        await referee.send(
            "post.write", text=self.prose(200), speaker=voice, images=images, awaits=["all"]
        )
        for player in self.players:
            post = await player.send("post.write", text=f"@Referee {self.prose(90)} [[1d20]]")
            await player.send("post.write", text=self.prose(12), voice="out_of_character")
        await player.send("post.edit", post=post["seq"], text=f"{self.prose(90)} [[1d20]]")
        vote = await referee.send("post.write", text="Which way?", options=["Up", "Down"])
        for player, way in zip(self.players, ("Up", "Down", "Up", "Up"), strict=True):
            await player.send("vote.cast", post=vote["seq"], option=way)
        await referee.send("post.write", text=self.prose(30), to=[self.someone().member])
        slip = await player.send("post.write", text=self.prose(20))
        await player.send("post.retract", post=slip["seq"])
        hidden = await referee.send("dice.roll", expression="2d6", visibility="blind")
        await referee.send("roll.reveal", entry=hidden["seq"])

    async def in_scene(self, name, private):
        pair = self.chance.sample(self.players, 2)
        members = [each.member for each in pair]
        await self.referee.send("scene.set", name=name, members=members, private=private)
        for player in pair * 2:
            await player.send("post.write", text=self.prose(60), scene=name)
        await self.referee.send("scene.set", name=name, members=[])

    async def keep_pages(self, number):
        self.diary.append(self.prose(20))
        await self.referee.send("page.write", title=DIARY, text="\n\n".join(self.diary[-200:]))
        await self.someone().send("page.write", title=f"Place {number}", text=self.prose(300))
        await self.referee.send("note.write", text=self.prose(40))

    async def fight(self):
        """From wherever the game is, until a fight has begun and ended."""
        table, has_begun = self.table, False
        table.catch_up(self.redis)
        while table.state.game.combat.fights or not has_begun:
            member, move = next_move(table.state, "2 goblins")
            has_begun |= move["type"] == "fight.start"
            await table.by_http(member, move)
            table.catch_up(self.redis)
