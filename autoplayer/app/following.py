"""A page that follows a game: in full beside the board, or as a strip while it would be in the way."""

import tkinter
from typing import Literal

import ttkbootstrap as ttk

from autoplayer import Cell, Event, EventKind, Reading
from autoplayer.app.shell import Shell
from autoplayer.app.widgets import GAP, Page, without_flags
from autoplayer.devices import Frame, Shot
from autoplayer.geometry import Pixel, Region
from autoplayer.render.overlay import cell_box

_PICTURE_HEIGHT = 190
_DRAW_EVERY_MILLISECONDS = 120
_LINES, _STRIP_LINES = 3, 2  # Kept free, so that the buttons do not jump with each message.
_STRIP_TEXT_WIDTH = 420


class Following(Page):
    def __init__(self, shell: Shell, *, hints: bool, on_this_screen: bool) -> None:
        super().__init__(shell)
        self._hints, self._on_this_screen = hints, on_this_screen
        self._to_draw: Event | None = None
        self._placed_for: Region | Literal["no board"] | None = None
        self._picture = self.picture(_PICTURE_HEIGHT)
        self.heading = self.text(heading=True)
        self._room = ttk.Frame(self)
        self._room.pack(fill="x")
        self._status = ttk.Label(self._room, padding=0, borderwidth=0)
        self._status.grid(sticky="nw")
        self._line_height = self._status.winfo_reqheight()
        self.buttons: ttk.Frame | None = None
        """A row that the strip keeps too."""
        self._packing: dict[tkinter.Widget, tuple[object, ...]] = {}

    def say(self, text: str, *, warning: bool = False) -> None:
        self._status.configure(text=without_flags(text), bootstyle="danger" if warning else "default")
        if self.shell.place and self._status.winfo_reqheight() > self._room.winfo_height():
            self.shell.step_aside(self._kept_off)

    def follow(self, event: Event) -> None:
        if event.text and event.kind is not EventKind.BUTTON:
            self.say(event.text, warning=event.kind is EventKind.WARNING)
        if event.area and event.reading and event.image is not None:
            self.make_room_for(_cells_of(event.area, event.image, event.reading))
            if self._to_draw is None:
                self.shell.later(self, _DRAW_EVERY_MILLISECONDS, self._draw)
            self._to_draw = event

    def make_room_for(self, board: Region) -> None:
        if board == self._placed_for:
            return
        self._placed_for = board
        for strip in (False, True):
            self._lay_out(strip=strip)
            if self.shell.fits_beside(self._kept_off) or (strip and self._hints):  # A hint must be seen.
                self.shell.step_aside(self._kept_off)
                return
        self.shell.root.iconify()

    def make_room_for_any_board(self) -> None:
        """Nobody knows where the next board or its button will show."""
        if self._placed_for != "no board":
            self._placed_for = "no board"
            self._lay_out(strip=self._on_this_screen)
            self.shell.step_into_corner()

    @property
    def _kept_off(self) -> Region | None:
        return self._placed_for if self._on_this_screen and isinstance(self._placed_for, Region) else None

    def _lay_out(self, *, strip: bool) -> None:
        self._packing = self._packing or {
            child: self.tk.splitlist(self.tk.call("pack", "info", child)) for child in self.pack_slaves()
        }
        for child in self._packing:
            child.pack_forget()
        width = self.shell.px(_STRIP_TEXT_WIDTH) if strip else self.width
        self._room.columnconfigure(0, minsize=width)
        self._room.rowconfigure(0, minsize=(_STRIP_LINES if strip else _LINES) * self._line_height)
        self._status.configure(wraplength=width)
        self.configure(padding=self.shell.px(GAP / 2 if strip else 1.5 * GAP))
        for child, packing in self._packing.items():
            if not strip:
                self.tk.call("pack", child, *packing)
            elif child in (self.heading, self._room, self.buttons):
                self.tk.call("pack", child, "-side", "left", "-padx", self.shell.px(GAP / 2))

    def _draw(self) -> None:
        event, self._to_draw = self._to_draw, None
        if event and event.image is not None and event.reading:
            show = self._picture.show_hint if self._hints else self._picture.show_reading
            show(event.image, event.reading, event.link)


def _cells_of(area: Region, image: Frame, reading: Reading) -> Region:
    """The part of the area that the board's cells fill."""
    shot, lattice = Shot(image, area), reading.lattice
    left, top = shot.to_point(Pixel(*cell_box(lattice, Cell(0, 0))[:2]))
    right, bottom = shot.to_point(Pixel(*cell_box(lattice, Cell(lattice.rows - 1, lattice.cols - 1))[2:]))
    return Region(left, top, right - left, bottom - top)
