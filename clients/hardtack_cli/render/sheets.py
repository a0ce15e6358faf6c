"""Creatures, drawn from their sheets with no knowledge of the game."""

from collections.abc import Iterable
from textwrap import wrap

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from hardtack import Campaign, Json
from hardtack_cli.local.naming import find
from hardtack_cli.local.terminal import plain
from hardtack_cli.render.tables import Listing, table

NOBODY = "There are no characters yet."

_DETAILS = ("attacks", "conditions", "items", "kit")
_GAUGE = 10
_LABEL = 20
_SECRET = " (hidden)"


def amount(stat: Json, *, gauge: bool = False) -> Text:
    value, most = stat["value"], stat.get("max")
    if "now" in stat:
        return plain(stat["now"], "bold") + plain(f" (usually {value})", "dim")
    if not most:
        return plain(value, "bold")
    share = min(max(value / most, 0), 1)
    colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
    text = Text.assemble((str(value), f"bold {colour}"), f"/{most}")
    if gauge:
        full = round(share * _GAUGE)
        return Text.assemble(("█" * full, colour), ("░" * (_GAUGE - full), "dim"), " ", text)
    return text


def state(sheet: Json) -> Text:
    status = [] if sheet["status"] == "alive" else [sheet["status"]]
    hidden = ["hidden"] if sheet["hidden"] else []
    seems = [f"seems to be {sheet['seems']}"] if sheet["seems"] else []
    conditions = (each["name"] + _secrecy(each).plain for each in sheet["conditions"])
    return plain(", ".join([*status, *hidden, *seems, *conditions]), "magenta")


def roster(
    sheets: list[Json], extra: dict[str, list[Text]], *, gauges_only: bool = False
) -> Listing:
    """A row for each creature, with a column for each number that any of them has."""
    stats = (stat for sheet in sheets for stat in sheet["stats"])
    labels = {stat["name"]: stat["label"] for stat in stats if "max" in stat or not gauges_only}
    drawn = table("", *extra, *labels.values(), "")
    for row, sheet in enumerate(sheets):
        own = {stat["name"]: amount(stat) for stat in sheet["stats"]}
        drawn.add_row(
            plain(sheet["name"], "bold" if sheet["status"] == "alive" else "dim"),
            *(column[row] for column in extra.values()),
            *(own.get(name, "") for name in labels),
            state(sheet),
        )
    return drawn


def full(sheet: Json, members: dict[str, str]) -> RenderableType:
    grid = table("", "", right=(0,))
    for stat in sheet["stats"]:
        grid.add_row(_label(stat["label"]), amount(stat, gauge=True) + _secrecy(stat))
    for fact in sheet["facts"]:
        grid.add_row(_label(fact["name"]), plain(fact["text"]) + _secrecy(fact))
    lists: dict[str, Iterable[Text]] = {
        "features": map(plain, sheet["features"]),
        **{part: map(detail_line, sheet.get(part, ())) for part in _DETAILS},
        **{part: map(plain, texts) for part, texts in _plans(sheet, members).items()},
    }
    for part, lines in lists.items():
        for place, line in enumerate(lines):
            grid.add_row(_label("" if place else part), line)
    # As the panel's title, a long name would be cut off.
    name = Text(" · ").join(filter(None, [plain(sheet["name"], "bold"), state(sheet)]))
    body = grid if grid.rows else plain("Nothing more is known.", "dim")
    return Panel(Group(name, body), expand=False)


def _label(text: str) -> Text:
    """One long label would leave every row less room."""
    lines = wrap(text, _LABEL, break_long_words=False, break_on_hyphens=False)
    return Text("\n", "dim").join(map(plain, lines))


def _plans(sheet: Json, members: dict[str, str]) -> dict[str, list[str]]:
    lender, player = (members.get(sheet[part], "the referee") for part in ("lender", "player"))
    return {
        "orders": [*filter(None, [*sheet["orders_text"], sheet["default_text"]])],
        "declared": [f"or else {each}" if n else each for n, each in enumerate(sheet["declared"])],
        "on loan": [f"from {lender} to {player}"] if sheet["lender"] else [],
    }


def _secrecy(part: Json) -> Text:
    return plain(_SECRET if part.get("hidden") else "", "dim")


def detail_line(detail: Json) -> Text:
    joint = " " if detail["text"].startswith("×") else ": "
    line = plain(joint.join(filter(None, [detail["name"], detail["text"]]))) + _secrecy(detail)
    return line + plain(f" (secret: {detail['secret']})", "magenta") if "secret" in detail else line


async def look_up(campaign: Campaign, name: str, at: int | None = None) -> list[Json]:
    """The named creature's sheet; with no name, the reader's characters, or else everyone's."""
    party = (await campaign.view("party", at=at))["characters"]
    if not name:
        me = (await campaign.view("campaign"))["me"]["id"]
        mine = [each for each in party if each["player"] == me] or party
        return [each for each in mine if each["status"] == "alive"] or mine
    combat = await campaign.view("combat", at=at)
    fighting = (each["sheet"] for fight in combat["fights"] for each in fight["combatants"])
    # Of two with the same name, the later has replaced the earlier.
    known = {each["name"]: each for each in (*party, *fighting, *combat["bystanders"])}
    return [find(name, known.values(), lambda each: each["name"], "character or monster")]


async def drawn(campaign: Campaign, sheets: list[Json]) -> list[RenderableType]:
    members = {each["id"]: each["name"] for each in (await campaign.view("campaign"))["members"]}
    return [full(each, members) for each in sheets] or [plain(NOBODY)]
