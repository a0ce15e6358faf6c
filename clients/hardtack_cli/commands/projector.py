"""A replay on the whole terminal, under the keys."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, Window
from rich.console import Console
from rich.rule import Rule

from hardtack import Error, Json
from hardtack_cli.local.terminal import inert
from hardtack_cli.render import frames

_KEYS = "←→ step · NUMBER Enter jump · Space play · +- speed · s sheets · ↑↓ scroll · q quit"


class Projector:
    def __init__(self, reel: frames.Reel, speed: float) -> None:
        self._reel, self._speed, self._wanted = reel, speed, reel.span[0]
        self._frame: Json = {}
        self._playing = self._in_full = False
        self._typed = self._trouble = ""
        self._scrolled = 0
        self._pressed = asyncio.Event()
        page = Window(FormattedTextControl(self._page, show_cursor=False))
        status = Window(FormattedTextControl(self._status), height=2, style="reverse")
        self._app: Application[None] = Application(
            Layout(HSplit([page, status])), key_bindings=self._bindings(), full_screen=True
        )

    async def run(self) -> None:
        self._frame = await self._reel.at(self._wanted)
        await self._app.run_async(pre_run=self._start)

    def _start(self) -> None:
        self._app.create_background_task(self._turn())

    async def _turn(self) -> None:
        """Keys only say what is wanted, so a held key never queues up fetches."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(1 / self._speed if self._playing else None):
                    await self._pressed.wait()
            if not self._pressed.is_set():
                self._step(1)
            self._pressed.clear()
            try:
                self._frame, self._trouble = await self._reel.at(self._wanted), ""
            except Error as error:
                self._wanted, self._trouble = self._frame["seq"], error.detail
            self._playing &= not self._trouble and self._wanted < self._reel.span[-1]
            self._app.invalidate()

    def _bindings(self) -> KeyBindings:
        span, keys = self._reel.span, KeyBindings()
        actions: dict[tuple[str, ...], Callable[[], object]] = {
            ("right", "n"): partial(self._step, 1),
            ("left", "p"): partial(self._step, -1),
            ("pagedown",): partial(self._step, 10),
            ("pageup",): partial(self._step, -10),
            ("home", "g"): partial(self._go, span[0]),
            ("end", "G"): partial(self._go, span[-1]),
            ("enter",): lambda: self._go(int(self._typed or self._wanted + 1)),
            ("backspace",): partial(self._type, ""),
            **{(digit,): partial(self._type, digit) for digit in "0123456789"},
            (" ",): self._play,
            ("+", "="): partial(self._hasten, 2),
            ("-",): partial(self._hasten, 0.5),
            ("s",): self._swap_sheets,
            ("down",): partial(self._scroll, 3),
            ("up",): partial(self._scroll, -3),
            ("q", "c-c", "c-d"): lambda: self._app.is_done or self._app.exit(),
        }
        for names, action in actions.items():
            for name in names:
                keys.add(name)(partial(self._press, action))
        return keys

    def _press(self, action: Callable[[], object], _: KeyPressEvent) -> None:
        action()
        self._pressed.set()

    def _go(self, seq: int) -> None:
        self._wanted = min(max(seq, self._reel.span[0]), self._reel.span[-1])
        self._typed, self._scrolled = "", 0

    def _step(self, by: int) -> None:
        self._go(self._wanted + by)

    def _type(self, digit: str) -> None:
        self._typed = (self._typed + digit)[:15] if digit else self._typed[:-1]

    def _play(self) -> None:
        self._playing = not self._playing

    def _hasten(self, by: float) -> None:
        self._speed = min(max(self._speed * by, frames.SLOWEST), frames.FASTEST)

    def _swap_sheets(self) -> None:
        self._in_full = not self._in_full

    def _scroll(self, by: int) -> None:
        self._scrolled = max(self._scrolled + by, 0)

    def _page(self) -> ANSI:
        size = self._app.output.get_size()
        out = Console(width=size.columns, force_terminal=True, markup=False, highlight=False)
        sheets = frames.standing(self._frame, in_full=self._in_full)
        with out.capture() as drawn:
            for each in (*frames.told(self._frame), Rule(style="dim"), *sheets):
                out.print(each)
        rows = drawn.get().split("\n")
        self._scrolled = min(self._scrolled, max(len(rows) - size.rows + 2, 0))
        return ANSI("\n".join(rows[self._scrolled :]))

    def _status(self) -> str:
        span, motion = self._reel.span, "playing" if self._playing else "paused"
        place = f"Entry {self._frame['seq']} of {span[0]} to {span[-1]}"
        extra = f"go to {self._typed}" if self._typed else inert(self._trouble)
        parts = (place, motion, f"{self._speed:g} a second", extra)
        return f"{' · '.join(filter(None, parts))}\n{_KEYS}"
