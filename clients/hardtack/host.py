"""What the holder of a server's host key can do."""

from collections.abc import Iterable, Mapping
from typing import Self

from hardtack import tokens
from hardtack.entry import Json
from hardtack.link import Link, server_address
from hardtack.tokens import Invitation
from hardtack.transport import PATIENCE, Transport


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

    async def reissue(self, campaign: str, member: str) -> Invitation:
        """Give a new link to a member of the campaign with this id, and end their others."""
        return await tokens.reissue(self._transport, campaign, member)

    async def revoke(self, campaign: str, member: str) -> None:
        await tokens.revoke(self._transport, campaign, member)
