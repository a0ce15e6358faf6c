"""What an edit changed, in a few words."""

from difflib import SequenceMatcher

from domain.text.prose.addresses import WWW
from domain.text.prose.reading import COVER, Wrapper, read, spoiler_over

MAX_CHANGES = 2
_SHOWN = 40
_ADDRESS = 200
_COMPARED = 150


def changes(old: str, new: str) -> tuple[tuple[str, str], ...]:
    """The first few, each as the words that went and those that came. No spoiler is among them."""
    if not _spoilers(new) <= _spoilers(old):
        return ()  # The words that went may be the very ones that are now covered.
    was, now = (_in_the_open(text).split() for text in (old, new))
    start = _shared(was, now)
    end = _shared(was[start:][::-1], now[start:][::-1])
    was, now = (each[start : len(each) - end][:_COMPARED] for each in (was, now))
    found = [
        (_short(was[a:b]), _short(now[c:d]))
        for kind, a, b, c, d in SequenceMatcher(None, was, now).get_opcodes()
        if kind != "equal"
    ]
    if len(found) > MAX_CHANGES:
        return ((_short(was), _short(now)),)
    return tuple(found)


def _spoilers(text: str) -> set[str]:
    covered: dict[Wrapper, list[str]] = {}
    for block in read(text).blocks:
        for run in block.runs:
            if spoiler := spoiler_over(block, run):
                covered.setdefault(spoiler, []).append(run.text)
    return {"".join(each) for each in covered.values()}


def _in_the_open(text: str) -> str:
    parts, last = [], None
    for block in read(text).blocks:
        for run in block.runs:
            if (spoiler := spoiler_over(block, run)) is None:
                parts.append("(dice)" if run.kind == "marker" else run.text)
            elif spoiler is not last:
                parts.append(COVER)
            last = spoiler
        parts.append(" ")
    return "".join(parts)


def _shared(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _short(words: list[str]) -> str:
    """An address is kept or left whole, since half of one would still be a link."""
    text = " ".join(words)
    if len(text) <= _SHOWN:
        return text
    if "://" in words[0] or WWW in words[0]:
        kept = words[0] if len(words[0]) <= _ADDRESS else ""
    else:
        kept = text[: _SHOWN + 1].rpartition(" ")[0] or text[:_SHOWN]
    return kept if kept == text else f"{kept} …".lstrip()
