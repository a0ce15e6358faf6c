"""What to do with a post when its action is refused."""

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from hardtack import Campaign, Entry, Json, Refused
from hardtack_cli.local.terminal import plain, show

_NOT_THE_ACTIONS_FAULT = ("unauthorized", "rate_limited", "damaged", "upgrade_needed", "internal")


async def submit_asking(campaign: Campaign, command: Json) -> Entry:
    """For someone at a terminal. If they would rather keep the post, the refusal is raised."""
    try:
        return await campaign.submit(command)
    except Refused as refusal:
        has_action = command.get("type") == "post.write" and "action" in command
        if not has_action or refusal.code in _NOT_THE_ACTIONS_FAULT:
            raise
        alone = {k: v for k, v in command.items() if k not in ("action", "declare", "faces")}
        ways = {"p": ("post without the action", alone)}
        if "declare" in refusal.fields:
            ways = {"d": ("post, and declare the action", command | {"declare": True}), **ways}
        show(plain(refusal.detail, "yellow"))
        key = await _key({key: label for key, (label, _) in ways.items()} | {"k": "keep the text"})
        if key not in ways:
            raise Refused(refusal.code, "Nothing was posted.", refusal.fields) from None
        return await campaign.submit(ways[key][1])


async def _key(labels: dict[str, str]) -> str:
    """Enter and Ctrl-C choose nothing. Other keys are ignored."""
    keys = KeyBindings()

    @keys.add("<any>")
    def _(event: KeyPressEvent) -> None:
        if event.data.casefold() in labels:
            event.app.exit(result=event.data.casefold())

    question = " · ".join(f"[{key}] {label}" for key, label in labels.items())
    session: PromptSession[str] = PromptSession([("bold", f"  {question} ")], key_bindings=keys)
    try:
        return await session.prompt_async()
    except (KeyboardInterrupt, EOFError):
        return ""
