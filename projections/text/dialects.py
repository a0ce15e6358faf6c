"""A member's post as text: for a terminal, for Discord and for forums."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from domain.text.prose.reading import COVER, Block, Run, Wrapper, spoiler_over
from projections.text.markup import BBCODE, MARKDOWN, UNSEEN, printable
from projections.text.prose import Wrappers, change, with_dice, wrapped


class Dialect(Struct, frozen=True):
    escaped: Callable[[str], str]
    address: Callable[[str], str]
    code: Callable[[str], str]
    styles: Mapping[str, tuple[str, str]]
    """What opens and closes each kind of wrapper. Without `spoiler`, their words are left out."""
    quote: str
    """What starts each line of a quotation."""
    bullet: str = "• "


class Line(Struct, frozen=True):
    margin: str
    runs: Sequence[Run]


def _ticked(code: str) -> str:
    """Discord reads no more than two backticks as a span, and ends a spoiler even inside one."""
    for pair in ("``", "``", "||", "||", "<@"):
        code = code.replace(pair, UNSEEN.join(pair))
    return printable(f"`` {code} ``" if "`" in code else f"`{code}`")


_STARS = {"em": ("*", "*"), "strong": ("**", "**"), "s": ("~~", "~~")}
_BARS = {"spoiler": ("||", "||")}
_TAGS = {"em": "i", "strong": "b", "s": "s", "spoiler": "spoiler"}

AS_PLAIN = Dialect(str, str, "`{}`".format, _STARS, "> ", "- ")
AS_UNCOVERED = replace(AS_PLAIN, styles=_STARS | _BARS)
AS_MARKDOWN = Dialect(MARKDOWN.escaped, MARKDOWN.address, _ticked, _STARS | _BARS, "> ", "- ")
# It has no quote within a quote.
AS_DISCORD = replace(AS_MARKDOWN, quote="▎ ")
AS_BBCODE = Dialect(
    BBCODE.escaped,
    BBCODE.address,
    lambda code: f"[font=monospace]{BBCODE.plain(code)}[/font]",
    {kind: (f"[{tag}]", f"[/{tag}]") for kind, tag in _TAGS.items()},
    "",
)

_BOLD = Wrapper("strong")


def as_text(text: str, dice: Iterable[str], dialect: Dialect) -> str:
    """`dice` has the words for each [[marker]], in order."""
    told = lines(with_dice(text, dice), dialect)
    return "\n".join((line.margin + written(line.runs, dialect)).rstrip() for line in told)


def as_bbcode(text: str, dice: Iterable[str]) -> str:
    """A forum has tags for the quotes and spoilers that hold whole paragraphs."""

    def is_tag(wrapper: Wrapper) -> bool:
        return wrapper.kind in ("blockquote", "spoiler")

    def tags_of(block: Block) -> Wrappers:
        return tuple(each for each in block.within if is_tag(each))

    def ends(wrapper: Wrapper) -> tuple[str, str]:
        tag = "quote" if wrapper.kind == "blockquote" else "spoiler"
        title = BBCODE.escaped(wrapper.detail).replace('"', "”").replace("]", ")")
        return f'[{tag}="{title}"]' if title else f"[{tag}]", f"[/{tag}]"

    def body(blocks: Iterable[Block]) -> str:
        bare = (replace(b, within=tuple(w for w in b.within if not is_tag(w))) for b in blocks)
        told = lines(bare, AS_BBCODE)
        return "\n".join(line.margin + written(line.runs, AS_BBCODE) for line in told)

    groups = groupby(with_dice(text, dice), tags_of)
    return wrapped(((tags, body(blocks)) for tags, blocks in groups), ends)


def lines(blocks: Iterable[Block], dialect: Dialect) -> Iterator[Line]:
    """No markup stays open from one to the next, so a post can be cut between any two."""
    last: Block | None = None
    for block in blocks if "spoiler" in dialect.styles else _covered(blocks):
        opened = change(last.within if last else (), block.within)[1]
        shared = block.within[: len(block.within) - len(opened)]
        if last and (block.kind or last.kind or not shared):
            yield Line(_margin(shared, (), dialect), ())
        for runs in (*_titles(block, opened), *_rows(block)):
            yield Line(_margin(block.within, opened, dialect), runs)
            opened = ()
        last = block


def _covered(blocks: Iterable[Block]) -> Iterator[Block]:
    last = None
    for block in blocks:
        runs = []
        for run in block.runs:
            spoiler = spoiler_over(block, run)
            if spoiler is None:
                runs.append(run)
            elif spoiler is not last:
                cover = f"(spoiler: {spoiler.detail})" if spoiler.detail else COVER
                runs.append(Run("text", cover, _outside(spoiler, run.within)))
            last = spoiler
        if runs and last in block.within:
            yield Block("p", (Run("text", runs[0].text),), _outside(last, block.within))
        elif runs:
            yield replace(block, runs=tuple(runs))


def _outside(spoiler: Wrapper | None, within: Wrappers) -> Wrappers:
    return within[: within.index(spoiler)] if spoiler in within else ()


def _margin(within: Wrappers, opened: Wrappers, dialect: Dialect) -> str:
    parts = []
    for each in within:
        if each.kind == "blockquote":
            parts.append(dialect.quote)
        elif each.kind == "li":
            mark = f"{each.detail}. " if each.detail else dialect.bullet
            parts.append(mark if each in opened else " " * len(mark))
    return "".join(parts)


def _titles(block: Block, opened: Wrappers) -> Iterator[list[Run]]:
    for each in opened:
        if each.detail and each.kind in ("blockquote", "spoiler"):
            title = f"{each.detail} wrote:" if each.kind == "blockquote" else f"{each.detail}:"
            covers = tuple(w for w in _outside(each, block.within) if w.kind == "spoiler")
            yield [Run("text", title, covers[:1])]


def _rows(block: Block) -> Iterator[list[Run]]:
    """Each link is followed by its address, so that none can hide where it leads."""
    row: list[Run] = []
    bold = (_BOLD,) if block.kind.startswith("h") and block.kind != "hr" else ()
    for link, group in groupby(block.runs, _link_of):
        runs = list(group)
        if link and [run.text for run in runs] == [link.detail]:
            runs = [Run("address", link.detail, runs[0].within)]
        elif link:
            within = runs[-1].within
            address = Run("address", link.detail, within)
            runs += (Run("text", " (", within), address, Run("text", ")", within))
        for run in runs:
            spoiler = spoiler_over(block, run)
            # Discord would end emphasis at a star or a tilde inside an address or a code span.
            styles = () if run.kind in ("address", "code") else (*bold, *run.within)
            kinds = {each.kind: each for each in styles if each.kind in _STARS}
            within = (*([spoiler] if spoiler else []), *kinds.values())
            first, *more = [run.text] if run.kind == "text" and not within else run.text.split("\n")
            row.append(Run(run.kind, first, within))
            for text in more:
                yield row
                row = [Run(run.kind, text, within)]
    yield row


def _link_of(run: Run) -> Wrapper | None:
    return next((each for each in run.within if each.kind == "a"), None)


def written(runs: Sequence[Run], dialect: Dialect) -> str:
    """Spaces go outside the markup next to them, since `*a *` is not emphasis."""
    spell = {"address": dialect.address, "code": dialect.code}
    parts: list[tuple[Wrappers, str]] = []
    open: Wrappers = ()
    gap = ""
    for run in runs:
        if not (core := run.text if run.kind == "code" else run.text.strip()).strip():
            gap += run.text
            continue
        before, _, after = run.text.partition(core)
        kept = open[: len(open) - len(change(open, run.within)[0])]
        parts += ((kept, gap + before), (run.within, spell.get(run.kind, dialect.escaped)(core)))
        open, gap = run.within, after
    return wrapped((*parts, ((), gap)), lambda each: dialect.styles[each.kind])
