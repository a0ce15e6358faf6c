"""Web addresses among words."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from linkify_it import LinkifyIt, REBuilder

MAX_ADDRESS = 4000
MAX_ADDRESSES = 500
WWW = "www."


class _Patterns(REBuilder):
    def get_path_extra(self) -> re.Pattern[str]:
        """The punctuation that titles have within a word, as in Franco–Prussian_War."""
        return re.compile(r"[–‑’·・׳״־](?=\S)|")


_LINKS = LinkifyIt({"rebuilder": _Patterns(), "url_auth": True})
_SCHEMES = ("https", "http")
_SIGN = re.compile(r"://|www\.(?<![\w./@-]www\.)")
_MARKUP = ("||", "[/", "[[", "!<", "`")
_AFTER_A_WORD = ".,;:!?)\"'”’…"
_UNSAFE = {ord(each): quote(each) for each in ' \t\n<>"`|\\'}


def scheme_ending(text: str) -> str:
    tail = text[-5:].lower()
    return next((each for each in _SCHEMES if tail.endswith(each)), "")


def address_at(text: str, start: int, end: int, closers: str = "") -> str:
    """The address that starts there, if any. It stops short of `closers` that end its word."""
    word = text[start : min(end, start + MAX_ADDRESS)].split(maxsplit=1)[0]
    for markup in _MARKUP:
        word = word.partition(markup)[0]
    if (bare := word.rstrip(_AFTER_A_WORD)).endswith(tuple(closers)):
        word = bare.rstrip(closers)
    whole = destination(word)
    found = _LINKS.match_at_start(whole)
    return found.raw[len(whole) - len(word) :] if found else ""


def among_words(text: str, most: int = MAX_ADDRESSES) -> Iterator[tuple[str, str]]:
    """Each stretch of words, with the address that follows it. The last has none."""
    done = looked = 0
    for _ in range(most):
        if not (sign := _SIGN.search(text, max(done, looked))):
            break
        looked = sign.end()
        scheme = "" if sign[0] == WWW else scheme_ending(text[done : sign.start()])
        start = sign.start() - len(scheme)
        if (scheme or sign[0] == WWW) and (address := address_at(text, start, len(text))):
            yield text[done:start], address
            done = start + len(address)
    yield text[done:], ""


def destination(address: str) -> str:
    """Where it leads. People leave the scheme off `www.example.org`."""
    return f"https://{address}" if address.startswith(WWW) else address


def portable(address: str) -> str:
    """As it was typed, but for the characters that would end it in some markup."""
    return address.translate(_UNSAFE)
