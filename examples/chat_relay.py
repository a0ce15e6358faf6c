"""Carries posts both ways between a campaign and a chat that speaks lines of `Name: text` on TCP.

python chat_relay.py 'LINK' HOST PORT

Give it a spectator's seat. A player lets it post for them with `hardtack do deputise RELAY`.
It believes the names, so the chat must be one that checks who is speaking.
"""

import asyncio
import sys

import hardtack


async def to_chat(
    campaign: hardtack.Campaign, after: hardtack.Head, chat: asyncio.StreamWriter
) -> None:
    me = (await campaign.view("campaign"))["me"]["id"]
    async for entry in campaign.follow(after, types=["post.written", "dice.rolled"]):
        is_public = all(event.get("audience", "all") == "all" for event in entry.events)
        is_echo = entry.actor == me and not entry.of_type("dice.rolled")
        if is_public and not is_echo:
            chat.write(f"{entry.text}\n".encode())
            await chat.drain()


async def main(link: str, host: str, port: str) -> None:
    async with hardtack.connect(link) as campaign, asyncio.TaskGroup() as tasks:
        head = await campaign.head()
        lines, chat = await asyncio.open_connection(host, port)
        relaying = tasks.create_task(to_chat(campaign, head, chat))
        async for line in lines:
            name, _, text = line.decode(errors="replace").partition(":")
            try:
                if name.strip() and text.strip():
                    await campaign.send("post.write", text=text.strip(), as_=name.strip())
            except hardtack.Refused as refusal:
                chat.write(f"Not posted: {refusal}\n".encode())
        relaying.cancel()


asyncio.run(main(*sys.argv[1:]))
