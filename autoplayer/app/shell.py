"""A themed window that stays on top, keeps off the board, and does its work in other threads."""

import queue
import re
import threading
import tkinter
from collections.abc import Callable
from functools import partial
from tkinter import font
from typing import TypeVar

import ttkbootstrap as ttk

from autoplayer import Controls
from autoplayer.app.placement import covers, least_in_the_way
from autoplayer.geometry import Point, Region
from autoplayer.render.icon import icon_png

T = TypeVar("T")

SETTLE_MILLISECONDS = 350
"""A window manager takes this long to move a window or to fade it out."""

_POLL_MILLISECONDS = 30
_LINE_PIXELS = 16  # The height of a line of the system's font, at 100%.
_BORDER, _TITLE_BAR, _TASKBAR = 4, 32, 48
_CLOSING_SECONDS = 5.0


class Shell:
    def __init__(self, root: tkinter.Tk, on_error: Callable[[BaseException], None]) -> None:
        self.root, self.on_error = root, on_error
        self.controls = Controls()
        """Of the work in hand. They are always told where the window is."""
        self.page: tkinter.Widget = tkinter.Frame(root)
        self._posted: queue.SimpleQueue[tuple[tkinter.Misc, Callable[[], object]]] = queue.SimpleQueue()
        self._workers: list[threading.Thread] = []
        root.withdraw()
        # On X11, Tk scales only its fonts with the desktop's setting, so all else follows them.
        self._scale = max(font.nametofont("TkDefaultFont", root).metrics("linespace") / _LINE_PIXELS, 1)
        if root.tk.call("tk", "windowingsystem") == "x11":
            root.tk.call("tk", "scaling", self._scale * 96 / 72)
        self.style = ttk.Style("bootstrap-light")
        self.heading_font = font.nametofont("TkDefaultFont", root).copy()
        self.heading_font.configure(weight="bold", size=round(1.15 * self.heading_font.actual("size")))
        self._icon = tkinter.PhotoImage(master=root, data=icon_png())
        root.iconphoto(True, self._icon)
        root.resizable(False, False)
        root.attributes("-topmost", True)
        self._last_corner = Point(self._desktop.right - 1, self._desktop.y)
        root.report_callback_exception = lambda _kind, error, _traceback: on_error(error)
        root.protocol("WM_DELETE_WINDOW", root.quit)
        for key in ("<Return>", "<KP_Enter>"):
            root.bind_class("TButton", key, "ttk::button::activate %W")

    def run(self) -> None:
        """Until the window is closed. A game in play is stopped first, so that the mouse's button is up."""
        self._poll()
        try:
            self.root.mainloop()
        finally:
            self.controls.stop()
            self.root.withdraw()
            for worker in self._workers:
                worker.join(_CLOSING_SECONDS)
            self.root.destroy()

    def px(self, size: float) -> int:
        """A length as designed for 100%, in this screen's pixels."""
        return round(size * self._scale)

    def replace_page(self, page: tkinter.Widget) -> None:
        self.page.destroy()
        self.page = page
        page.pack(fill="both", expand=True)

    def in_background(self, owner: tkinter.Misc, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def run() -> None:
            try:
                self.post(owner, partial(done, work()))
            except Exception as error:
                self.post(owner, partial(self.on_error, error))

        worker = threading.Thread(target=run, daemon=True)
        self._workers = [*(each for each in self._workers if each.is_alive()), worker]
        worker.start()

    def post(self, owner: tkinter.Misc, action: Callable[[], object]) -> None:
        """From any thread. The action is dropped if its owner has gone by then."""
        self._posted.put((owner, action))

    def later(self, owner: tkinter.Misc, milliseconds: int, action: Callable[[], object]) -> None:
        self.root.after(milliseconds, self.post, owner, action)

    @property
    def place(self) -> Region | None:
        """With its frame. None while it is hidden."""
        root = self.root
        if not root.winfo_viewable():
            return None
        inside = Region(root.winfo_rootx(), root.winfo_rooty(), root.winfo_width(), root.winfo_height())
        x, y = map(int, re.findall(r"-?\d+", root.geometry())[2:])  # The frame's own corner.
        return inside.joined(Region(x, y, 1, 1)).joined(inside.grown(inside.x - x, inside.x - x))

    def fits_beside(self, board: Region | None) -> bool:
        return not covers(self._best_place(board), board)

    def step_aside(self, board: Region | None) -> None:
        """Show the window, off the board as far as there is room."""
        place, here = self._best_place(board), self.place
        if here is None or place[:2] != here[:2]:
            self.root.geometry(f"+{place.x}+{place.y}")
        if here is None:
            self.root.state("normal")  # Unlike deiconify, it leaves the keyboard where it is on Windows.

    def step_into_corner(self) -> None:
        """Where a window is least likely to hide a board that has not been found yet."""
        self.root.update_idletasks()
        self.root.geometry(f"+{self._desktop.right - self._wanted.width}+{self._desktop.y}")
        if self.place is None:
            self.root.deiconify()

    def while_hidden(self, owner: tkinter.Misc, action: Callable[[], object]) -> None:
        """Hide the window for something that must see behind it. `step_aside` shows it again."""
        delay = SETTLE_MILLISECONDS if self.place else 0
        self.root.withdraw()
        self.later(owner, delay, action)

    @property
    def _desktop(self) -> Region:
        return Region(0, 0, self.root.winfo_screenwidth(), self.root.winfo_screenheight() - self.px(_TASKBAR))

    @property
    def _wanted(self) -> Region:
        width, height = self.root.winfo_reqwidth(), self.root.winfo_reqheight()
        x, y = (self.place or self._last_corner)[:2]
        return Region(x, y, width + 2 * self.px(_BORDER), height + self.px(_BORDER + _TITLE_BAR))

    def _best_place(self, board: Region | None) -> Region:
        self.root.update_idletasks()
        return least_in_the_way(self._wanted, board, self._desktop)

    def _poll(self) -> None:
        self.root.after(_POLL_MILLISECONDS, self._poll)
        self.controls.keep_out(place := self.place)
        self._last_corner = Point(*place[:2]) if place else self._last_corner
        if place and self.root.winfo_height() != self.root.winfo_reqheight():
            self.root.geometry("")  # Tk can take a window manager's late answer for a size that the user chose.
        while not self._posted.empty():
            owner, action = self._posted.get()
            if owner.winfo_exists():
                action()
