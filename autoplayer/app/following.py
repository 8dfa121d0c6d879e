"""A page that follows a game: in full beside the board, or as a strip while it would be in the way."""

import tkinter
from typing import Literal

import ttkbootstrap as ttk

from autoplayer import Event, EventKind
from autoplayer.app.shell import Shell
from autoplayer.app.widgets import GAP, Page, without_flags
from autoplayer.geometry import Region

_PICTURE_HEIGHT = 190
_DRAW_EVERY_MILLISECONDS = 120
_STATUS_LINES = 3
_STRIP_TEXT_WIDTH = 460


class Following(Page):
    def __init__(self, shell: Shell, *, hints: bool, on_this_screen: bool) -> None:
        super().__init__(shell)
        self._hints, self._on_this_screen = hints, on_this_screen
        self._to_draw: Event | None = None
        self._placed_for: Region | Literal["no board"] | None = None
        self._picture = self.picture(_PICTURE_HEIGHT)
        self.heading = self.text(heading=True)
        # Room is kept for a long message, since a window that grew could come to cover the board.
        line = self.heading.winfo_reqheight()
        self._room = ttk.Frame(self, width=self.width, height=_STATUS_LINES * line)
        self._room.pack_propagate(False)
        self._room.pack(fill="x")
        self.status = ttk.Label(self._room, wraplength=self.width, anchor="nw")
        self.status.pack(fill="both", expand=True)
        self.buttons: ttk.Frame | None = None
        """A row that the strip keeps too."""
        self._packing: dict[tkinter.Widget, dict[str, object]] = {}
        self._full_room = self.width, _STATUS_LINES * line
        self._strip_room = shell.px(_STRIP_TEXT_WIDTH), 2 * line

    def follow(self, event: Event) -> None:
        if event.text and event.kind is not EventKind.BUTTON:
            self.status.configure(
                text=without_flags(event.text), bootstyle="danger" if event.kind is EventKind.WARNING else "default"
            )
        if event.area:
            self.make_room_for(event.area)
            if self._to_draw is None:
                self.shell.later(self, _DRAW_EVERY_MILLISECONDS, self._draw)
            self._to_draw = event

    def make_room_for(self, board: Region) -> None:
        if board == self._placed_for:
            return
        self._placed_for, kept_off = board, board if self._on_this_screen else None
        for strip in (False, True):
            self._lay_out(strip=strip)
            if self.shell.fits_beside(kept_off):
                self.shell.step_aside(kept_off)
                return
        self.shell.root.iconify()

    def make_room_for_any_board(self) -> None:
        """Nobody knows where the next board or its button will show."""
        if self._on_this_screen and self._placed_for != "no board":
            self._placed_for = "no board"
            self._lay_out(strip=True)
            self.shell.step_into_corner()

    def _lay_out(self, *, strip: bool) -> None:
        self._packing = self._packing or {child: dict(child.pack_info()) for child in self.pack_slaves()}
        for child in self._packing:
            child.pack_forget()
        width, height = self._strip_room if strip else self._full_room
        self._room.configure(width=width, height=height)
        self.status.configure(wraplength=width, anchor="w" if strip else "nw")
        self.configure(padding=self.shell.px(GAP / 2 if strip else 1.5 * GAP))
        for child, packing in self._packing.items():
            if not strip:
                child.pack_configure(packing)
            elif child in (self._room, self.buttons):
                child.pack_configure(side="left", padx=self.shell.px(GAP / 2))

    def _draw(self) -> None:
        event, self._to_draw = self._to_draw, None
        if event and event.image is not None and event.reading:
            (self._picture.show_hint if self._hints else self._picture.show_reading)(
                event.image, event.reading, event.link
            )
