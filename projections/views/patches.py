"""The changes that turn the JSON of one view into that of the next."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct, json
from msgspec.structs import astuple
from rapidfuzz.distance import Levenshtein

Path = tuple[str | int, ...]
Change = tuple[Path, Any] | tuple[Path, int, list[Any]]
"""`[path, value]` sets. `[path, count, items]` replaces `count` of a list's items, from `path`."""

_FEW = 4
_encode = json.Encoder().encode


def changes(old: Any, new: Any, path: Path = ()) -> list[Change]:
    """To be made in order."""
    whole: list[Change] = [(path, new)]
    if type(old) is not (kind := type(new)):
        return whole
    if isinstance(new, Struct) and not new.__struct_config__.omit_defaults:
        found = _among(new.__struct_encode_fields__, astuple(old), astuple(new), path)
    elif kind is dict and list(old) == list(new):
        found = _among(map(str, new), old.values(), new.values(), path)
    elif kind in (list, tuple) and old and new:
        found = _in_list(old, new, path)
    else:
        return whole
    is_longer = path and len(found) > _FEW and len(_encode(found)) > len(_encode(whole))
    return whole if is_longer else found


def _among(
    keys: Iterable[str | int], old: Iterable[Any], new: Iterable[Any], path: Path
) -> list[Change]:
    found: list[Change] = []
    for key, was, now in zip(keys, old, new, strict=True):
        if was is not now and was != now:
            found += changes(was, now, (*path, key))
    return found


def _in_list(old: Sequence[Any], new: Sequence[Any], path: Path) -> list[Change]:
    found: list[Change] = []
    if len(old) == len(new):
        moved = [at for at, now in enumerate(new) if old[at] is not now and old[at] != now]
        if len(moved) <= _FEW:
            for at in moved:
                found += changes(old[at], new[at], (*path, at))
            return found
    # Earlier items are changed first, so each place is one in the new list.
    for block in Levenshtein.opcodes([*map(_encode, old)], [*map(_encode, new)]):
        first, end = block.dest_start, block.dest_end
        was, now = old[block.src_start : block.src_end], new[first:end]
        if block.tag == "replace":
            found += _among(range(first, end), was, now, path)
        elif block.tag != "equal":
            found.append(((*path, first), len(was), list(now)))
    return found
