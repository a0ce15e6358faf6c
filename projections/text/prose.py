"""A member's post as bare words, and what every writer of posts shares."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from domain.text.prose.reading import Block, Run, Wrapper, read

Wrappers = tuple[Wrapper, ...]


def plain_words(text: str, dice: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """What a reader sees, with no markup. Each stretch says whether it is under a spoiler."""
    return words_of(with_dice(text, dice))


def words_of(blocks: Iterable[Block]) -> Iterator[tuple[str, bool]]:
    last: Block | None = None
    for block in blocks:
        around = last.within if last else ()
        if last:
            yield "\n", _is_covered(each for each in around if each in block.within)
        for depth, each in enumerate(block.within):
            if each not in around and each.detail and each.kind in ("blockquote", "spoiler"):
                yield f"{each.detail}\n", _is_covered(block.within[:depth])
        yield from ((run.text, _is_covered(block.within + run.within)) for run in block.runs)
        last = block


def _is_covered(within: Iterable[Wrapper]) -> bool:
    return any(each.kind == "spoiler" for each in within)


def with_dice(text: str, dice: Iterable[str]) -> Iterator[Block]:
    """Its blocks, with the next of `dice` as the text of each [[marker]]."""
    left = iter(dice)

    def filled(run: Run) -> Run:
        return replace(run, text=next(left)) if run.kind == "marker" else run

    return (replace(block, runs=tuple(map(filled, block.runs))) for block in read(text).blocks)


def change(old: Wrappers, new: Wrappers) -> tuple[Wrappers, Wrappers]:
    """What to close, innermost first, and then what to open."""
    shared = 0
    while shared < min(len(old), len(new)) and old[shared] is new[shared]:
        shared += 1
    return old[shared:][::-1], new[shared:]


def wrapped(
    parts: Iterable[tuple[Wrappers, str]], ends: Callable[[Wrapper], tuple[str, str]]
) -> str:
    """`ends` gives the markup that opens a wrapper, and that closes it."""
    out: list[str] = []
    open: Wrappers = ()
    for within, text in (*parts, ((), "")):
        if within != open:
            closed, opened = change(open, within)
            out += (*(ends(each)[1] for each in closed), *(ends(each)[0] for each in opened))
            open = within
        out.append(text)
    return "".join(out)
