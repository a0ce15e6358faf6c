"""One HTML page that runs no script and fetches nothing."""

from collections.abc import Iterable, Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from projections.exports.transcripts.health import HEIGHT, WIDTH, Health
from projections.exports.transcripts.pictures import MISSING, Pictures
from projections.exports.transcripts.stamps import stamp
from projections.narration.story import Passage
from projections.text.markup import printable

POLICY = (
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'"
)

_PAGES = Environment(
    loader=PackageLoader("projections.exports.transcripts", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PAGES.filters["stamp"] = stamp
_PAGES.globals |= {"policy": POLICY, "missing": MISSING, "width": WIDTH, "height": HEIGHT}
_PAGES.tests["a"] = lambda line, kind: line.__struct_config__.tag == kind


def written(
    title: str,
    subtitle: str,
    passages: Iterable[Passage],
    pictures: Pictures,
    health: Health,
    mechanics: bool,
) -> Iterator[str]:
    """`health` fills as `passages` are read, so its charts come last."""
    parts = _PAGES.get_template("page.html").stream(
        title=title,
        subtitle=subtitle,
        passages=passages,
        pictures=pictures,
        health=health,
        mechanics=mechanics,
    )
    parts.enable_buffering(100)
    return (printable(str(part)) for part in parts)
