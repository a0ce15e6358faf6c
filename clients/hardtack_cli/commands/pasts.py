"""Where a subcommand that looks back finds the log: in a file, or on the seat's server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from hardtack import Past
from hardtack_cli.commands.subcommand import sitting
from hardtack_cli.local import seats
from hardtack_cli.local.invocation import invocation
from projections.exports.naming import file_stem

if TYPE_CHECKING:
    from hardtack_cli.commands.exports import Export


@asynccontextmanager
async def past_of(
    file: Path | None, reader: str | None
) -> AsyncIterator[tuple["Past | Export", int]]:
    """With its last `seq`."""
    if file:
        # Only a file needs the rules here, and they take longer to load than all the rest.
        from hardtack_cli.commands.exports import Export, opened

        with opened(file) as archive:
            export = Export(archive, file, reader)
            yield export, export.now.seq
    else:
        async with sitting(seats.load().pick(invocation().seat)) as campaign:
            about = await campaign.view("campaign")
            yield campaign.past(as_=reader), about["seq"]


async def stem_for(past: "Past | Export", span: tuple[int, int] | None = None) -> str:
    """What to call an export, or with a `span` a transcript."""
    about = await past.about()
    return file_stem(about["name"], about["me"]["name"], about["me"]["role"], span)
