"""Sending a command from a page, and seeing what reached the log."""

DWARF = {"name": "Mara", "race": "dwarf", "culture": "barbarian", "code": "No"}

SEND = """async ([command, options]) => {
  const { Api } = await import("./app/js/api.js");
  const { seats } = await import("./app/js/kept.js");
  new Api(seats()[0]).send(command, options);
}"""


async def send(page, label, type, **fields):
    await page.evaluate(SEND, [{"type": type, **fields}, {"label": label}])


def _commands(entries, type):
    firsts = [entry["events"][0].get("command", {}) for entry in entries]
    return [command for command in firsts if command.get("type") == type]


async def sent(seat, type):
    return _commands(await seat.log(), type)


async def until_sent(seat, type, count=1):
    socket = await seat.socket()
    while len(_commands(socket.entries, type)) < count:
        await socket.until("entries")
    await socket.ws.close()
