"""What the holder of a server's host key can do."""

import os
import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Self
from urllib.parse import quote

from hardtack import tokens
from hardtack.entry import Json
from hardtack.files import Progress, StrPath, save_backup, unwatched, uploading, whole_or_absent
from hardtack.link import Link, server_address
from hardtack.tokens import Invitation
from hardtack.transport import PATIENCE, Query, Transport


class Host:
    """Use it in `async with`."""

    def __init__(self, server: str, key: str = "", *, patience: float = PATIENCE) -> None:
        self._transport = Transport(server_address(server), key, patience)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._transport.close()

    async def rulesets(self) -> list[Json]:
        """What the server can run. This needs no key."""
        return list((await self._transport.request("/v1/rulesets"))["rulesets"])

    async def create_campaign(
        self,
        name: str,
        ruleset: str,
        *,
        referee: str | None = None,
        modules: Iterable[str] = (),
        options: Mapping[str, str | bool] = {},
    ) -> Invitation:
        """Found a campaign, and get its referee's seat."""
        body = {"name": name, "ruleset": ruleset, "modules": list(modules), "options": {**options}}
        if referee is not None:
            body["referee"] = referee
        founded = await self._transport.request("/v1/campaigns", body=body, repeatable=False)
        return Invitation(founded["member"], Link.parse(founded["link"]))

    async def campaigns(self) -> list[Json]:
        return list((await self._transport.request("/v1/campaigns", slow=True))["campaigns"])

    async def delete_campaign(self, campaign: str) -> None:
        """For good, with its tokens and images."""
        await self._transport.delete(f"/v1/campaigns/{quote(campaign, safe='')}")

    async def import_campaign(
        self, path: StrPath, *, accept_mended: bool = False, progress: Progress = unwatched
    ) -> Invitation:
        """Make a campaign from a referee's export, and get its referee's seat."""
        query = {"accept_mended": "true" if accept_mended else None}
        founded = await self._send_file("/v1/imports", query, path, progress)
        return Invitation(founded["member"], Link.parse(founded["link"]))

    async def backup(
        self, path: StrPath, *, campaign: str | None = None, progress: Progress = unwatched
    ) -> int:
        """Save every campaign or one, and give the size. The file is whole, or is not written."""
        with whole_or_absent(path) as file:
            save = partial(save_backup, file, progress)
            return await self._transport.stream(
                "/v1/backup", {"campaign": campaign}, save, slow=True
            )

    async def restore(
        self,
        path: StrPath,
        *,
        campaign: str | None = None,
        replace: bool = False,
        repair: bool = False,
        progress: Progress = unwatched,
    ) -> list[str]:
        """Bring back a backup's campaigns, or one, with their old links, and give their ids.

        One that is damaged in the backup is left out, with a warning, unless `repair` is set.
        """
        details = await self.restore_in_detail(
            path, campaign=campaign, replace=replace, repair=repair, progress=progress
        )
        for each in (each for each in details if each["problem"]):
            warnings.warn(f"Campaign {each['id']} was left out: {each['problem']}", stacklevel=2)
        return [each["id"] for each in details if not each["problem"]]

    async def restore_in_detail(
        self,
        path: StrPath,
        *,
        campaign: str | None = None,
        replace: bool = False,
        repair: bool = False,
        preview: bool = False,
        progress: Progress = unwatched,
    ) -> list[Json]:
        """Like `restore`, but it tells of each campaign. With `preview` nothing is changed."""
        flags = {"replace": replace, "repair": repair, "preview": preview}
        query = {"campaign": campaign} | {name: "true" for name, is_on in flags.items() if is_on}
        return list((await self._send_file("/v1/restores", query, path, progress))["details"])

    async def repair(
        self, campaign: str, backup: StrPath | None = None, *, accept_loss: bool = False
    ) -> Json:
        """Mend a damaged campaign. A loss that is not accepted is refused, as `tampered`."""
        route = f"/v1/campaigns/{quote(campaign, safe='')}/repairs"
        query = {"accept_loss": "true" if accept_loss else None}
        return await self._send_file(route, query, backup or os.devnull, unwatched)

    async def _send_file(self, route: str, query: Query, path: StrPath, progress: Progress) -> Json:
        with uploading(path, progress) as body:
            return await self._transport.request(route, query, body, repeatable=False, slow=True)

    async def reissue(self, campaign: str, member: str) -> Invitation:
        """Give a new link to a member of the campaign with this id, and end their others."""
        return await tokens.reissue(self._transport, campaign, member)

    async def revoke(self, campaign: str, member: str) -> None:
        await tokens.revoke(self._transport, campaign, member)
