"""A member's post as HTML that is safe to insert, and that needs no script."""

from collections.abc import Iterable
from html import escape

from domain.text.prose.addresses import destination
from domain.text.prose.reading import Block, Run, Wrapper, as_typed
from projections.text.costly import costly
from projections.text.direction import is_right_to_left
from projections.text.markup import printable
from projections.text.prose import with_dice, wrapped

_SPOILER = (
    '<label class="spoiler"><input type="checkbox" aria-label="Show spoiler"><span>',
    "</span></label>",
)
_LINK = '<a href="{}" rel="nofollow noopener noreferrer"{}>'


def as_html(text: str, dice: Iterable[str]) -> str:
    """`dice` has the HTML for each [[marker]], in order."""
    return blocks_as_html(list(with_dice(text, dice)))


def blocks_as_html(blocks: list[Block]) -> str:
    # A browser would not look inside a quote's paragraphs to find which side its bar goes on.
    firsts = {each: block for block in reversed(blocks) for each in block.within}

    def ends(wrapper: Wrapper) -> tuple[str, str]:
        words = "".join(run.text for run in firsts[wrapper].runs if run.kind == "text")
        return _box(wrapper, "rtl" if is_right_to_left(words) else "ltr")

    return printable(wrapped(((block.within, _block(block)) for block in blocks), ends))


@costly
def linked(text: str) -> str:
    """Text that is not Markdown, with its addresses as links."""
    return printable("".join(map(_run, as_typed(text))))


def _box(wrapper: Wrapper, direction: str) -> tuple[str, str]:
    kind, detail = wrapper.kind, escape(wrapper.detail)
    match kind:
        case "spoiler":
            title = f"Spoiler: <bdi>{detail}</bdi>" if detail else "Spoiler"
            return f'<details class="spoiler"><summary>{title}</summary>', "</details>"
        case "blockquote":
            cited = f"<cite>{detail}</cite>" if detail else ""
            return f'<blockquote dir="{direction}">{cited}', "</blockquote>"
        case "li" | "thead" | "tbody" | "tr" | "th" | "td":
            return f"<{kind}>", f"</{kind}>"
        case "table":  # One that is too wide scrolls, by the keyboard too.
            return f'<table dir="{direction}" tabindex="0">', "</table>"
        case _:
            start = f' start="{detail}"' if detail else ""
            return f'<{kind} dir="{direction}"{start}>', f"</{kind}>"


def _block(block: Block) -> str:
    if block.kind == "hr":
        return "<hr>"
    inner = wrapped(((run.within, _run(run)) for run in block.runs), _style)
    return f'<{block.kind} dir="auto">{inner}</{block.kind}>' if block.kind else inner


def _style(wrapper: Wrapper) -> tuple[str, str]:
    match wrapper.kind:
        case "spoiler":
            return _SPOILER
        case "a":
            return _LINK.format(escape(wrapper.detail), ""), "</a>"
        case kind:
            return f"<{kind}>", f"</{kind}>"


def _run(run: Run) -> str:
    match run.kind:
        case "marker":
            return run.text
        case "image" | "page":
            return f'<span data-{run.kind}="{escape(run.target)}">{escape(run.text)}</span>'
        case "code":
            return f"<code>{escape(run.text)}</code>"
        case "address":
            return (
                _LINK.format(escape(destination(run.text)), ' dir="ltr"')
                + f"{escape(run.text)}</a>"
            )
        case _:
            return escape(run.text).replace("\n", "<br>")
