"""What the holder of a server's host key can do."""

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

    async def import_campaign(self, path: StrPath, *, progress: Progress = unwatched) -> Invitation:
        """Make a campaign from a referee's export, and get its referee's seat."""
        founded = await self._send_file("/v1/imports", {}, path, progress)
        return Invitation(founded["member"], Link.parse(founded["link"]))

    async def backup(
        self, path: StrPath, *, campaign: str | None = None, progress: Progress = unwatched
    ) -> int:
        """Save every campaign or one, and give the size. The file is whole, or is not written."""
        with whole_or_absent(path) as file:
            save = partial(save_backup, file, progress)
            return await self._transport.stream("/v1/backup", {"campaign": campaign}, save)

    async def restore(
        self, path: StrPath, *, replace: bool = False, progress: Progress = unwatched
    ) -> list[str]:
        """Bring back a backup's campaigns, with their old links, and give their ids."""
        query = {"replace": "true" if replace else None}
        return list((await self._send_file("/v1/restores", query, path, progress))["campaigns"])

    async def _send_file(self, route: str, query: Query, path: StrPath, progress: Progress) -> Json:
        with uploading(path, progress) as body:
            return await self._transport.request(route, query, body, repeatable=False, slow=True)

    async def reissue(self, campaign: str, member: str) -> Invitation:
        """Give a new link to a member of the campaign with this id, and end their others."""
        return await tokens.reissue(self._transport, campaign, member)

    async def revoke(self, campaign: str, member: str) -> None:
        await tokens.revoke(self._transport, campaign, member)
