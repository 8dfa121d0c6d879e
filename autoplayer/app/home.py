"""The first page: the boards in sight, what will be clicked, and Start."""

import time
import tkinter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import ttkbootstrap as ttk

import autoplayer
from autoplayer import AutoplayerError, BadEnvironment, FoundBoard, Screenshot, language
from autoplayer.app.placement import covers
from autoplayer.app.settings import add_hints, add_length, add_speed
from autoplayer.app.shell import SETTLE_MILLISECONDS
from autoplayer.app.widgets import GAP, Page, as_photo, as_sentence, close_up, enable, without_flags
from autoplayer.desktop.drag import drag_region
from autoplayer.devices import Shot
from autoplayer.geometry import Point, Region
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_LOOK_EVERY_MILLISECONDS = 1500
_HIDE_EVERY_SECONDS, _RIM_POINTS = 5.0, 16
_PICTURE_HEIGHT, _THUMBNAIL, _MOST_THUMBNAILS = 190, (56, 38), 4
_WIDTH, _LONGEST_TITLE = 345, 32


class Home(Page):
    def __init__(self, app: "App", on_found: Callable[[list[FoundBoard]], object] | None = None) -> None:
        super().__init__(app.shell, _WIDTH)
        self._app, self._choices, self._on_found = app, app.choices, on_found
        self._boards: list[FoundBoard] = []
        self._last_seen: list[Screenshot] = []
        self._rim: bytes | None = None
        self._hidden_at = self._changed_at = 0.0
        self._looks = 0  # The answer to an earlier look is dropped.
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
        self._look_behind_the_window()

    def _look_everywhere(self) -> None:
        self._choices.region = None
        self._look_behind_the_window()

    def _drag(self) -> None:
        def drag() -> None:
            with suppress(KeyboardInterrupt):  # Esc keeps the region as it was.
                self._choices.region = drag_region()
            self.shell.later(self, SETTLE_MILLISECONDS, self._look_behind_the_window)

        self._looks += 1
        self.shell.while_hidden(self, drag)

    def _look_behind_the_window(self) -> None:
        self._looks += 1
        self._last_seen, self._rim, self._hidden_at = [], None, time.monotonic()
        self._show([], _("Looking for a board..."))
        self.shell.while_hidden(self, partial(self._look, self._looks, hidden=True))

    def _look(self, number: int, *, hidden: bool = False) -> None:
        def capture() -> list[Screenshot] | AutoplayerError:
            try:
                controls = None if hidden else self.shell.controls
                return autoplayer.take_screenshots(region=self._choices.region, controls=controls)
            except AutoplayerError as error:
                return error

        def captured(shots: list[Screenshot] | AutoplayerError) -> None:
            if number != self._looks:
                return
            if hidden:
                self.shell.step_aside(self._choices.board_area)
            if isinstance(shots, AutoplayerError):  # The rest of the page still serves, and so does a phone.
                show = partial(self._show, instead=as_sentence(without_flags(str(shots))))
                self.shell.in_background(self, partial(self._read, []), show)
            else:
                self.shell.in_background(self, partial(self._read, shots), partial(self._found, number, hidden))

        if number == self._looks:
            self.shell.in_background(self, capture, captured)

    def _read(self, shots: list[Screenshot]) -> list[FoundBoard]:
        for serial in autoplayer.phones() if self._choices.region is None else ():
            with suppress(BadEnvironment):  # The self-test tells what is wrong with a phone.
                shots = [*shots, *autoplayer.take_screenshots(device=serial)]
        before, self._last_seen = self._last_seen, shots
        unchanged = len(before) == len(shots) and all(map(_shows_the_same, before, shots))
        return self._boards if unchanged else autoplayer.find_boards(shots)

    def _found(self, number: int, was_hidden: bool, boards: list[FoundBoard]) -> None:
        if number != self._looks:
            return
        playable, place = any(board.playable for board in boards), self.shell.place
        cut_by_us = playable and place and covers(place, boards[0].area)
        may_hide_one = self._may_hide_a_new_board() and not playable
        if not was_hidden and (cut_by_us or may_hide_one):
            self._look_behind_the_window()
            return
        if boards is not self._boards:
            self._show(boards, _("Open your game and start a level. Its board will show here."))
        if not playable:
            self.shell.later(self, _LOOK_EVERY_MILLISECONDS, partial(self._look, number))
        elif self._on_found:
            self._on_found(boards)

    def _may_hide_a_new_board(self) -> bool:
        """Whether what shows along the window's edge has changed since it last hid, and is still now."""
        place, now = self.shell.place, time.monotonic()
        before, self._rim = self._rim, place and _rim(place, self._last_seen)
        if before is not None and self._rim != before:
            self._changed_at = now
            return False
        if place is None or place.holds(Point(*self.winfo_pointerxy())):  # A click would fall through.
            return False
        return self._changed_at > self._hidden_at and now - self._hidden_at > _HIDE_EVERY_SECONDS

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


def _shows_the_same(first: Screenshot, second: Screenshot) -> bool:
    return np.array_equal(first.image, second.image)


def _rim(window: Region, screenshots: list[Screenshot]) -> bytes:
    """The pixels around the window."""
    parts = []
    for each in screenshots:
        if each.device is None and (around := window.grown(_RIM_POINTS, _RIM_POINTS).overlap(each.area)):
            rim = Shot(Shot(each.image, each.area).part(around).copy(), around)
            rim.part(window.overlap(around) or around)[:] = 0
            parts.append(rim.frame.tobytes())
    return b"".join(parts)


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
