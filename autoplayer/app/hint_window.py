"""The window of `autoplayer hint`."""

import tkinter
from collections.abc import Callable
from functools import partial
from typing import Any

import autoplayer
from autoplayer import Event
from autoplayer.app.following import Following
from autoplayer.app.shell import Shell


class HintWindow:
    def __init__(self, root: tkinter.Tk, on_text: Callable[[str], object], where: dict[str, Any]) -> None:
        self._shell, self._on_text, self._where = Shell(root, self._fail), on_text, where
        self._error: BaseException | None = None
        self._page = Following(self._shell, hints=True, on_this_screen=where.get("device") is None)
        self._page.heading.destroy()

    def run(self) -> None:
        """Until the window is closed. It shows only once the first look has seen what lies behind it."""
        shell, page = self._shell, self._page

        def tell(event: Event) -> None:
            shell.post(page, partial(self._show, event))

        shell.in_background(page, partial(autoplayer.hint, tell, controls=shell.controls, **self._where), id)
        shell.run()
        if self._error:
            raise self._error

    def _show(self, event: Event) -> None:
        self._page.follow(event)
        if event.area is None:
            self._page.make_room_for_any_board()
        self._on_text(event.text)

    def _fail(self, error: BaseException) -> None:
        self._error = error
        self._shell.root.quit()
