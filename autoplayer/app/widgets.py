"""What the pages are built from."""

import re
import tkinter
from collections.abc import Callable, Collection
from dataclasses import replace

import cv2
import numpy as np
import ttkbootstrap as ttk

from autoplayer import Cell, Link, Reading
from autoplayer.app.shell import Shell
from autoplayer.devices import Frame, bounds, crop
from autoplayer.geometry import Pixel, Region
from autoplayer.render.overlay import cell_box, draw_link, draw_reading

WIDTH, WIDE = 300, 600
"""Of a page's contents at 100%: beside a game, and for looking closely."""
GAP = 8
ARROWS = {"<Left>": (0, -1), "<Right>": (0, 1), "<Up>": (-1, 0), "<Down>": (1, 0)}
"""How far each key goes down and to the right."""

_TABLE = "#e9ecef"
_MARGIN_CELLS = 0.8
_DIMMED = 0.55


class Page(ttk.Frame):
    def __init__(self, shell: Shell, width: int = WIDTH) -> None:
        super().__init__(shell.root, padding=shell.px(1.5 * GAP))
        self.shell, self.width = shell, shell.px(width)
        shell.replace_page(self)

    def text(self, text: str = "", *, heading: bool = False, style: str = "default") -> ttk.Label:
        label = ttk.Label(self, text=text, wraplength=self.width, bootstyle=style)
        if heading:
            label.configure(font=self.shell.heading_font)
        label.pack(fill="x", pady=(0, self.shell.px(GAP / 2)))
        return label

    def row(self) -> ttk.Frame:
        row = ttk.Frame(self)
        row.pack(fill="x", pady=(self.shell.px(GAP), 0))
        return row

    def button(self, row: ttk.Frame, text: str, command: Callable[[], object], style: str = "default") -> ttk.Button:
        """The buttons of a row share its width."""
        button = ttk.Button(row, text=text, command=command, bootstyle=style, width=0)
        if style == "link":
            button.configure(bootstyle="primary link", padding=self.shell.px(3), cursor="hand2")
        gap = self.shell.px(GAP / 2) if len(row.winfo_children()) > 1 else 0
        button.pack(side="left", fill="x", expand=True, padx=(gap, 0))
        return button

    def picture(self, height: int) -> "Picture":
        picture = Picture(self, (self.width, self.shell.px(height)))
        picture.pack(pady=(0, self.shell.px(GAP)))
        return picture


def enable(widget: ttk.Button, enabled: object) -> None:
    widget.state(["!disabled" if enabled else "disabled"])


def as_sentence(text: str) -> str:
    """Errors and reasons are worded to follow the program's name."""
    return text[:1].upper() + text[1:] + ("." if text.isascii() and not text.endswith(".") else "")


def without_flags(text: str) -> str:
    """A message is a cause and then remedies. Those that name a flag or a command are of no use in the window."""
    return re.sub(r"[;；][^;；]*(--|`)[^;；]*", "", text)


def as_photo(master: tkinter.Misc, frame: Frame) -> tkinter.PhotoImage:
    return tkinter.PhotoImage(master=master, data=cv2.imencode(".ppm", frame)[1].tobytes())


def fitted(frame: Frame, size: tuple[int, int]) -> Frame:
    scale = min(size[0] / frame.shape[1], size[1] / frame.shape[0])
    new_size = [max(round(side * scale), 1) for side in frame.shape[1::-1]]
    return np.asarray(
        cv2.resize(frame, new_size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), np.uint8
    )


def close_up(
    frame: Frame, reading: Reading, size: tuple[int, int], margin: float = _MARGIN_CELLS
) -> tuple[Frame, Reading]:
    """The board with a margin of so many cells, scaled to fit."""
    lattice = reading.lattice
    left, top = cell_box(lattice, Cell(0, 0))[:2]
    cells = Region(left, top, round(lattice.cols * lattice.pitch_x), round(lattice.rows * lattice.pitch_y))
    part = cells.grown(round(margin * lattice.pitch_x), round(margin * lattice.pitch_y)).overlap(bounds(frame)) or cells
    picture = fitted(crop(frame, part), size)
    scale = picture.shape[1] / part.width
    first = Pixel((lattice.first.x - part.x) * scale, (lattice.first.y - part.y) * scale)
    scaled = replace(lattice, first=first, pitch_x=lattice.pitch_x * scale, pitch_y=lattice.pitch_y * scale)
    return picture, replace(reading, lattice=scaled)


def lit(frame: Frame, reading: Reading, cells: Collection[Cell]) -> Frame:
    """Dimmed but for these cells."""
    picture = (frame * _DIMMED).astype(np.uint8)
    for cell in cells:
        left, top, right, bottom = (max(edge, 0) for edge in cell_box(reading.lattice, cell))
        picture[top:bottom, left:right] = frame[top:bottom, left:right]
    return picture


class Picture(tkinter.Canvas):
    """Of a fixed size, with what it shows in the middle."""

    def __init__(self, master: tkinter.Misc, size: tuple[int, int]) -> None:
        super().__init__(master, width=size[0], height=size[1], highlightthickness=0, background=_TABLE)
        self.room = size
        self.corner = (0, 0)
        self._photo: tkinter.PhotoImage | None = None  # Tk shows a picture only while Python holds it.

    def show(self, frame: Frame) -> None:
        self.delete("all")
        self._photo = as_photo(self, frame)
        self.corner = (self.room[0] - frame.shape[1]) // 2, (self.room[1] - frame.shape[0]) // 2
        self.create_image(*self.corner, image=self._photo, anchor="nw")

    def say(self, text: str) -> None:
        self.delete("all")
        width, height = self.room
        self.create_text(width // 2, height // 2, text=text, width=0.85 * width, justify="center", fill="#495057")

    def show_reading(self, frame: Frame, reading: Reading, link: Link | None = None) -> None:
        picture, reading = close_up(frame, reading, self.room)
        picture = draw_reading(picture, reading)
        self.show(draw_link(picture, reading.lattice, link) if link else picture)

    def show_hint(self, frame: Frame, reading: Reading, link: Link | None) -> None:
        picture, reading = close_up(frame, reading, self.room)
        self.show(draw_link(lit(picture, reading, (link.start, link.end)), reading.lattice, link) if link else picture)

    def pixel(self, event: "tkinter.Event[tkinter.Misc]") -> Pixel:
        """Of what is shown."""
        return Pixel(event.x - self.corner[0], event.y - self.corner[1])
