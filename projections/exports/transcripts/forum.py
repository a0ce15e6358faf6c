"""Markdown and BBCode. A member's words are always inside a quote, and a roll never is."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct

from projections.exports.transcripts.pictures import MISSING, Pictures
from projections.exports.transcripts.stamps import stamp
from projections.narration.lines import Remark, Roll
from projections.narration.posts import Post
from projections.narration.story import Line, Passage
from projections.text.dialects import AS_MARKDOWN, as_bbcode, as_text
from projections.text.markup import BBCODE, MARKDOWN, Markup, quoted


class Dialect(Struct, frozen=True):
    markup: Markup
    title: str
    chapter: str
    image: str
    quote: Callable[[str], str]
    post: Callable[[str, Iterable[str]], str]


DIALECTS = {
    "markdown": Dialect(
        MARKDOWN, "# {}", "## {}", "![An image]({})", quoted, partial(as_text, dialect=AS_MARKDOWN)
    ),
    "bbcode": Dialect(
        BBCODE,
        "[b][u]{}[/u][/b]",
        "[b][u]{}[/u][/b]",
        "[img]{}[/img]",
        "[quote]{}[/quote]".format,
        as_bbcode,
    ),
}


def written(
    dialect: Dialect,
    title: str,
    subtitle: str,
    passages: Iterable[Passage],
    pictures: Pictures,
    mechanics: bool,
    working: bool = False,
) -> Iterator[str]:
    plain = dialect.markup.plain
    yield f"{dialect.title.format(plain(title))}\n\n{plain(subtitle)}\n\n"
    for passage in passages:
        blocks: list[str] = []
        for line in passage.lines:
            blocks += _blocks(dialect, passage, line, pictures)
            told = line.rolls if isinstance(line, Post) else [line]
            shown = told if working else []
            if steps := [_covered(dialect, e, plain(step)) for e in shown for step in e.working]:
                blocks.append(dialect.markup.bullets(steps))
        undone = f", {passage.fate} by a rewind" if passage.undone else ""
        number = f"Entry {passage.seq}{undone}\n\n" if mechanics else ""
        yield number + "".join(f"{block}\n\n" for block in blocks)


def _blocks(dialect: Dialect, passage: Passage, line: Line, pictures: Pictures) -> Iterator[str]:
    markup, plain = dialect.markup, dialect.markup.plain
    match line:
        case Post():
            marks = {
                "edited": line.earlier,
                "retracted": line.retracted,
                "hidden": line.hidden,
            }
            about = " · ".join([stamp(passage.at), *(mark for mark, on in marks.items() if on)])
            yield f"{markup.bold.format(plain(line.heading))} · {about}"
            if line.wording.text:
                yield dialect.quote(dialect.post(line.wording.text, line.wording.dice))
            for hash in line.images:
                yield dialect.image.format(pictures.link(hash)) if pictures.has(hash) else MISSING
            if line.rolls:
                yield _rolls(dialect, line.rolls)
        case Roll():
            yield _rolls(dialect, [line])
        case Remark():
            text = _struck(dialect, line, plain(_marked(line)))
            yield dialect.chapter.format(text) if line.opens_chapter else text
            if line.quote:
                yield dialect.quote(plain(line.quote))


def _marked(line: Roll | Remark) -> str:
    is_marked = line.hidden and not (isinstance(line, Remark) and line.type == "sealed")
    return f"{line.text} (hidden)" if is_marked else line.text


def _struck(dialect: Dialect, line: Roll | Remark, text: str) -> str:
    return dialect.markup.struck.format(text) if line.undone else text


def _covered(dialect: Dialect, line: Roll | Remark, text: str) -> str:
    return dialect.markup.spoiler.format(text) if isinstance(line, Roll) and line.spoiler else text


def _rolls(dialect: Dialect, rolls: list[Roll]) -> str:
    markup = dialect.markup

    def told(roll: Roll) -> str:
        text = _struck(dialect, roll, markup.bold.format(markup.plain(_marked(roll))))
        return f"🎲 {_covered(dialect, roll, text)}"

    return markup.bullets(list(map(told, rolls)))
