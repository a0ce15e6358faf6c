"""Markdown and BBCode, for text that must stay text wherever it is pasted."""

import re
from collections.abc import Callable

from msgspec import Struct

from domain.text.prose.addresses import among_words, destination, portable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#&$]|(?<=^)[-+=]|(?<=\n)[-+=]|(?<=\d)[.)](?=\s)")
_BREAKS = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
UNSEEN = "\u200b"


def printable(text: str) -> str:
    """With nothing that a terminal would obey."""
    return text if text.isprintable() else _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    return text if text.isprintable() else _BREAKS.sub(" ", text)


def quoted(text: str) -> str:
    """Every line of a member's own words is marked, so none can pass for the server's."""
    return "\n".join(f"> {line}" for line in _BREAKS.split(text))


def _as_markdown(text: str) -> str:
    # A pasted @name would ping someone.
    return _MARKDOWN.sub(r"\\\g<0>", printable(text)).replace("@", f"@{UNSEEN}")


def _as_bbcode(text: str) -> str:
    """Forums agree on no escape, but none reads a tag that is broken by an unseen space."""
    return re.sub(r"[\[<@]", rf"\g<0>{UNSEEN}", printable(text))


def _spelt(address: str) -> str:
    return printable(portable(destination(address)))


def _markdown_address(address: str) -> str:
    """A backslash would become part of it. Angle brackets keep it whole without any."""
    return f"<{_spelt(address)}>"


def _bbcode_address(address: str) -> str:
    return f"[url]{_spelt(address).replace('[', '%5B').replace(']', '%5D')}[/url]"


class Markup(Struct, frozen=True):
    escaped: Callable[[str], str]
    address: Callable[[str], str]
    bold: str
    struck: str
    spoiler: str
    around: str
    item: str

    def plain(self, text: str) -> str:
        """It shows as typed, and its addresses still lead where they did."""
        return "".join(
            self.escaped(words) + (self.address(address) if address else "")
            for words, address in among_words(text)
        )

    def bullets(self, lines: list[str]) -> str:
        return self.around.format("\n".join(self.item.format(line) for line in lines))


MARKDOWN = Markup(_as_markdown, _markdown_address, "**{}**", "~~{}~~", "||{}||", "{}", "- {}")
BBCODE = Markup(
    _as_bbcode,
    _bbcode_address,
    "[b]{}[/b]",
    "[s]{}[/s]",
    "[spoiler]{}[/spoiler]",
    "[list]\n{}\n[/list]",
    "[*]{}",
)
