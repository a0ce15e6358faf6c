"""One small move at a very large table, for each way of subscribing."""

from itertools import cycle, islice

from tests.bench.ours import serving
from tests.bench.pages import as_the_page
from tests.bench.rounds import BARE, Audience, Rounds, fighting

SIX_VIEWS = {
    role: {"views": ["campaign", "party", "combat", "wealth", "waiting", "actions"]}
    for role in BARE
}
PATCHED = {role: wishes | {"patches": True} for role, wishes in SIX_VIEWS.items()}
MOVES = 6


async def define_monsters(referee, count):
    monsters = [{"name": f"Beast {n}", "hit_dice": 1 + n % 9} for n in range(count)]
    await referee.send("content.define", monsters=monsters)


async def watched_fight(http, server):
    """Four against six, before 300 spectators."""
    table = await Audience.found(http, server, spectators=300)
    while not table.state.game.combat.fights:
        await table.by_http(*fighting(table.state))
        table.catch_up(server.redis())
    return table


def a_d6(state):
    return "m2", {"type": "dice.roll", "expression": "d6"}


async def open_table(http, server):
    """40 players, 150 characters and 500 defined monsters."""
    table = await Audience.found(http, server, players=40)
    referee, *players = table.seats
    _, hero = fighting(table.state)
    for n, player in enumerate(islice(cycle(players), 150)):
        await table.by_http(player, hero | {"name": f"Hero {n}"})
    await define_monsters(table.seats[referee], 500)
    table.catch_up(server.redis())
    return table


def a_lost_hit_point(state):
    """Each time another's, so that nobody falls."""
    characters = list(state.game.party.characters)
    who = characters[state.seq % len(characters)]
    return "m1", {"type": "number.set", "who": who, "number": "hp", "by": -1, "reason": "a thorn"}


async def costs(seat_table, choose):
    """A move's CPU, and the bytes to all sockets together."""
    found = {}
    async with serving() as (server, http):
        rounds, table = Rounds(server, rest=0.01), await seat_table(http, server)
        ways = {"bare": BARE, "page": await as_the_page(http, server), "six views": SIX_VIEWS}
        for way, wishes in (ways | {"six patched": PATCHED}).items():
            await table.subscribe(wishes)
            await rounds.settle([table])
            await rounds.play([table], choose)
            async with rounds.metered([table]) as cost:
                for _ in range(MOVES):
                    await rounds.play([table], choose)
            found |= {f"{way}, {unit}": value for unit, value in cost.items()}
            await table.leave()
    return found
