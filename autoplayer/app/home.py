"""The first page: the boards in sight, what will be clicked, and Start."""

import tkinter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import ttkbootstrap as ttk

from autoplayer import AutoplayerError, FoundBoard, language
from autoplayer.app.lookout import Lookout
from autoplayer.app.settings import add_hints, add_length, add_speed
from autoplayer.app.shell import SETTLE_MILLISECONDS
from autoplayer.app.widgets import GAP, Page, as_photo, as_sentence, close_up, enable, without_flags
from autoplayer.desktop.drag import drag_region
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_PICTURE_HEIGHT, _THUMBNAIL, _MOST_THUMBNAILS = 190, (56, 38), 4
_WIDTH, _LONGEST_TITLE = 345, 32


class Home(Page):
    def __init__(self, app: "App", on_found: Callable[[list[FoundBoard]], object] | None = None) -> None:
        super().__init__(app.shell, _WIDTH)
        self._app, self._choices, self._on_found = app, app.choices, on_found
        self._boards: list[FoundBoard] = []
        self._lookout = Lookout(self, app.choices, self._found)
        self._photos: list[tkinter.PhotoImage] = []
        self._picked = tkinter.IntVar(self)
        self._thumbnails = ttk.Frame(self)
        self._picture = self.picture(_PICTURE_HEIGHT)
        self._heading, self._detail = self.text(heading=True), self.text(style="secondary")
        row = self.row()
        self.button(row, _("Look again"), self._look_everywhere)
        self.button(row, _("Drag a region"), self._drag)
        self._correct = self.button(row, _("Correct it"), app.correct)
        ttk.Separator(self.row()).pack(fill="x")
        add_length(self, self._choices)
        add_speed(self, self._choices)
        add_hints(self, self._choices)
        self._start = self.button(self.row(), _("Start"), app.start, "primary")
        row = self.row()
        self.button(row, _("Screenshot"), app.ask_for_screenshot, "link")
        self.button(row, _("Demo"), app.demo, "link")
        self.button(row, _("Self-test"), app.doctor, "link")
        for code in language.LANGUAGES.keys() - {language.current()}:
            self.button(row, language.LANGUAGES[code], partial(app.speak, code), "link")
        self._look()

    def _look_everywhere(self) -> None:
        self._choices.region = None
        self._look()

    def _drag(self) -> None:
        def drag() -> None:
            with suppress(KeyboardInterrupt):  # Esc keeps the region as it was.
                self._choices.region = drag_region()
            self.shell.later(self, SETTLE_MILLISECONDS, self._look)

        self._lookout.stop()
        self.shell.while_hidden(self, drag)

    def _look(self) -> None:
        self._show([], _("Looking for a board..."))
        self._lookout.look_behind_the_window()

    def _found(self, boards: list[FoundBoard], error: AutoplayerError | None) -> None:
        advice = _("Open your game and start a level. Its board will show here.")
        self._show(boards, as_sentence(without_flags(str(error))) if error else advice)
        if self._on_found:
            self._on_found([board for board in boards if board.playable])

    def _show(self, boards: list[FoundBoard], instead: str) -> None:
        self._boards = boards
        self._show_thumbnails(boards[:_MOST_THUMBNAILS])
        if boards:
            self._pick(0)
            return
        self._picture.say(instead)
        self._heading.configure(text=_("No board yet"))
        self._detail.configure(text=_("If this window covers the game, press Look again."))
        for button in (self._correct, self._start):
            enable(button, False)

    def _show_thumbnails(self, boards: list[FoundBoard]) -> None:
        for child in self._thumbnails.winfo_children():
            child.destroy()
        self._thumbnails.pack_forget()
        if len(boards) < 2:
            return
        size = self.shell.px(_THUMBNAIL[0]), self.shell.px(_THUMBNAIL[1])
        self._photos = [as_photo(self, close_up(each.screenshot.image, each.reading, size, 0)[0]) for each in boards]
        for index, photo in enumerate(self._photos):
            button = ttk.Radiobutton(
                self._thumbnails, image=photo, text=str(index + 1), bootstyle="primary outline toolbutton"
            )
            button.configure(
                value=index, variable=self._picked, command=partial(self._pick, index), padding=self.shell.px(4)
            )
            button.pack(side="left", padx=(0, self.shell.px(GAP / 2)))
        self._thumbnails.pack(fill="x", before=self._picture, pady=(0, self.shell.px(GAP)))

    def _pick(self, index: int) -> None:
        self._picked.set(index)
        board = self._choices.board = self._boards[index]
        self._picture.show_reading(board.screenshot.image, board.reading)
        self._heading.configure(text=_place_of(board))
        self._detail.configure(text=_what_will_happen(board))
        enable(self._correct, True)
        enable(self._start, board.playable)
        (self._start if board.playable else self._correct).focus_set()
        self.shell.step_aside(self._choices.board_area)


def _place_of(board: FoundBoard) -> str:
    if board.screenshot.device:
        return _("Phone {serial}").format(serial=board.screenshot.device)
    title = board.window.title if board.window else _("A board on the screen")
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"


def _what_will_happen(board: FoundBoard) -> str:
    if not board.playable:
        return _("Too many tiles are in doubt. Uncover the board and look again, or correct the red ones.")
    sentence = _("It will click these {tiles} tiles and the game's own buttons, such as Next.")
    if board.pack:
        sentence = _("It remembers this game. It will click these {tiles} tiles and the game's own buttons.")
    return sentence.format(tiles=len(board.reading.board.tiles()))
