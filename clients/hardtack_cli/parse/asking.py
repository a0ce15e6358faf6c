"""Asking for what a command still lacks."""

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.validation import Validator

from hardtack import Error, Json
from hardtack_cli.local.naming import find
from hardtack_cli.local.terminal import inert, plain, show
from hardtack_cli.parse.fields import Field
from hardtack_cli.parse.menu import Draft, Menu


async def complete(draft: Draft, menu: Menu) -> None:
    """A draft that matches no legal action is left alone, to get the server's own refusal."""
    if not draft.offers or (draft.usual and not draft.missing(draft.usual)):
        return
    if len(draft.offers) > 1:
        draft.offers = [await _which(draft.offers, draft.usual)]
    while missing := draft.missing(draft.offers[0]):
        field = draft.fields[missing[0]]
        if field.is_command:
            said = await _line(field.name, [each["verb"] for each in menu.verbs])
            draft.values |= menu.read(f"{draft.verb['type']} {field.name}={said}").values
        else:
            draft.values[field.name] = await _value(field)


async def _which(offers: list[Json], usual: Json | None) -> Json:
    labels: dict[str | int, str] = {n: offer["label"] for n, offer in enumerate(offers, 1)}
    default = usual["label"] if usual else ""
    (place,) = await pick("which", labels, default=default)
    return offers[int(place) - 1]


async def _value(field: Field) -> object:
    about = field.schema.get("description")
    question = field.name.replace("_", " ") + (f" ({about})" if about else "")
    is_open_list = field.is_list and "enum" not in field.schema["items"]
    if is_open_list or field.is_flag or not field.choices:
        return field.read(await _line(question, field.spellings))
    if field.is_list:
        return await pick(question, field.choices, many=field.schema)
    if len(field.choices) == 1:
        return next(iter(field.choices))
    return (await pick(question, field.choices))[0]


async def pick(
    question: str, labels: dict[str | int, str], *, default: str = "", many: Json | None = None
) -> list[str | int]:
    # Choices that are numbers themselves keep them, so that typing 2 cannot mean 1.
    keep = all(isinstance(value, int) for value in labels)
    numbered = {str(value if keep else n): value for n, value in enumerate(labels, 1)}
    for number, value in numbered.items():
        show(plain(f"  {number:>2} ", "bold cyan") + plain(labels[value]))
    least, most = (many.get("minItems", 1), many.get("maxItems", len(labels))) if many else (1, 1)
    while True:
        said = await _line(question, [*labels.values()], default)
        try:
            picked = [
                numbered[each]
                if each in numbered
                else find(each, labels, labels.__getitem__, "choice")
                for each in (said.replace(",", " ").split() if many else [said])
            ]
        except Error as error:
            show(plain(error.detail, "red"))
            continue
        if least <= len(set(picked)) == len(picked) <= most:
            return picked
        show(plain(f"Pick {least}." if least == most else f"Pick {least} to {most}.", "red"))


async def _line(question: str, words: list[str], default: str = "") -> str:
    session: PromptSession[str] = PromptSession(
        [("bold", inert(f"  {question}? "))],
        completer=WordCompleter([*map(inert, words)], ignore_case=True, sentence=True),
        validator=Validator.from_callable(
            lambda text: bool(text.strip() or default), "Type an answer, or Ctrl-C to give up."
        ),
        validate_while_typing=False,
        placeholder=[("fg:ansibrightblack", inert(default))],
        reserve_space_for_menu=0,
        interrupt_exception=EOFError,
    )
    return (await session.prompt_async()).strip() or default
