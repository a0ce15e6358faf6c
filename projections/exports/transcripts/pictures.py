"""The images of one transcript. It asks only for those in lines that its reader is shown."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from urllib.parse import quote

import filetype

FOLDER = "images"
MISSING = "An image is missing here: it was deleted, or was not to hand."

_HASH = re.compile(r"[0-9a-f]{64}")
_ENDINGS = {
    "image/png": "png",
    "image/apng": "png",
    "image/jpeg": "jpg",
    "image/gif": "gif",
    "image/webp": "webp",
}


class Pictures:
    def __init__(
        self, read: Callable[[str], bytes | None], folder: str = FOLDER, embeds: bool = True
    ) -> None:
        """`read` gives an image by its hash, or None. For a link, its start is enough."""
        self._read, self._folder, self.embeds = read, folder, embeds
        self._kinds: dict[str, str | None] = {}
        self._linked: dict[str, str] = {}
        self._embedded: dict[tuple[str, bool], int] = {}

    def _kind(self, hash: str) -> str | None:
        if hash not in self._kinds:
            # An export can say anything, and a hash goes into paths and markup.
            data = self._read(hash) if _HASH.fullmatch(hash) else None
            kind = filetype.guess_mime(data) if data else None
            self._kinds[hash] = kind if kind in _ENDINGS else None
        return self._kinds[hash]

    def has(self, hash: str | None) -> bool:
        return self._kind(hash or "") is not None

    def link(self, hash: str) -> str:
        """Where one that it `has` lies, from the document."""
        self._linked[hash] = f"{self._folder}/{hash}.{_ENDINGS[self._kind(hash) or '']}"
        return quote(self._linked[hash])

    def embedded_in(self, hash: str, is_portrait: bool = False) -> int | None:
        """A picture that is shown often is written once, or a small log could make a vast page."""
        return self._embedded.get((hash, is_portrait))

    def embed(self, hash: str, entry: int, is_portrait: bool = False) -> str:
        self._embedded[hash, is_portrait] = entry
        return f"data:{self._kind(hash)};base64,{b64encode(self._read(hash) or b'').decode()}"

    def files(self) -> Iterator[tuple[str, bytes]]:
        """All that has been linked to so far, by path."""
        return ((path, self._read(hash) or b"") for hash, path in self._linked.items())


def mentioned_in(entries: bytes) -> set[str]:
    """Every image that these lines of a log might show somebody, found without decoding them."""
    lists = re.findall(rb'"(?:images?|portrait)":\[?((?:"[0-9a-f]{64}",?)+)', entries)
    return {hash for each in lists for hash in _HASH.findall(each.decode())}
