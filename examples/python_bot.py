"""Plays a seat's characters in fights.

python python_bot.py 'LINK'
"""

import asyncio
import sys

import hardtack

TASTES = ("choice.make", "combat.attack", "combat.pass")


async def move(campaign: hardtack.Campaign) -> hardtack.Json | None:
    """The bot needs no rules: each action comes with an example that is legal now."""
    if not any(wait["mine"] for wait in (await campaign.view("waiting"))["waiting"]):
        return None
    actions = (await campaign.view("actions"))["actions"]
    liked = (each["example"] for type in TASTES for each in actions if each["type"] == type)
    return next(liked, None)


async def main(link: str) -> None:
    async with hardtack.connect(link) as campaign:
        # Going live is an update too, so a turn that came while the bot was off is played.
        async for update in campaign.watch(await campaign.head()):
            try:
                if isinstance(update, hardtack.Entry | hardtack.Live) and (
                    command := await move(campaign)
                ):
                    await campaign.submit(command)
            except (hardtack.Refused, hardtack.Unreachable) as error:
                # Somebody moved first, or the server is down. The next update is a new chance.
                print(error, file=sys.stderr)


asyncio.run(main(sys.argv[1]))
