"""The practice game in a real window."""

import math
import time
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

import cv2

from autoplayer.devices import Frame, crop
from autoplayer.errors import BadInput
from autoplayer.geometry import Pixel, Region
from autoplayer.language import _
from autoplayer.practice.art import furniture
from autoplayer.practice.art.widgets import TITLE
from autoplayer.practice.campaign import new_game
from autoplayer.practice.canvas import merged
from autoplayer.practice.engine import Event
from autoplayer.practice.layout import Button
from autoplayer.practice.level import Level
from autoplayer.practice.settings import DESKTOP_FAULTS, Fault, Settings
from autoplayer.practice.view import FRAME_SECONDS, View
from autoplayer.toolkit import open_root

if TYPE_CHECKING:
    import tkinter

IDLE_SECONDS = 0.25
"""Python notices Ctrl-C only when Tk calls it, so even an idle game wakes this often."""
MOUSE_BUTTONS = (1, 2, 3)
"""Higher numbers are the wheel. The secondary button is 2 on macOS and 3 elsewhere."""
EDGE_PIXELS = 40
"""Kept free around the window, for its title bar and the desktop's panels."""


class Window:
    """`run` shows the game until it is closed, or until `quit_seconds` after its last level."""

    def __init__(
        self, settings: Settings, listener: Callable[[Event, Level], None], quit_seconds: float | None = None
    ) -> None:
        if impossible := settings.faults & DESKTOP_FAULTS:
            message = _("a real window cannot act out {fault}; use the simulated desktop for that")
            raise BadInput(message.format(fault=min(impossible)))
        self.game = new_game(settings, listener=listener)
        self._view = View(self.game)
        self._listener = listener
        self._quit_seconds = quit_seconds
        self._random = Random(f"window {settings.seed}")
        self._root = root = open_root(TITLE)
        self._picture = _Picture(root)
        self._cover: tkinter.Toplevel | None = None
        self._moves = 0
        self._timer = ""
        self._started = time.monotonic()
        width, height = self.game.layout.window[2:]
        self._spare = (root.winfo_screenwidth() - width, root.winfo_screenheight() - height)
        if min(self._spare) < 0:
            root.destroy()
            message = _("a window of {width}×{height} does not fit on the screen; use smaller or fewer tiles")
            raise BadInput(message.format(width=width, height=height))

    def run(self) -> None:
        root, canvas = self._root, self._picture.canvas
        root.resizable(False, False)
        root.geometry(f"+{self._spare[0] // 2}+{self._spare[1] // 2}")
        root.protocol("WM_DELETE_WINDOW", root.quit)
        root.report_callback_exception = _reraise
        try:
            self._draw()
            canvas.wait_visibility()
            root.update()
            root.winfo_pointerxy()  # A round trip: the display has now drawn all that it was sent.
            self._listener(Event.READY, self.game.level)
            canvas.bind("<Motion>", self._on_motion)
            canvas.bind("<Leave>", self._on_motion)
            canvas.bind("<Button>", self._on_press)
            self._step_in(0)
            root.mainloop()
        finally:
            root.destroy()

    def _on_motion(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        self._catch_up()
        self.game.move(Pixel(event.x, event.y))
        self._step_in(0)

    def _on_press(self, event: "tkinter.Event[tkinter.Canvas]") -> None:
        self._on_motion(event)
        if event.num in MOUSE_BUTTONS:
            self.game.press(secondary=event.num != 1)

    def _catch_up(self) -> None:
        self.game.timeline.advance(time.monotonic() - self._started)

    def _step_in(self, seconds: float) -> None:
        if self._timer:
            self._root.after_cancel(self._timer)
        self._timer = self._root.after(math.ceil(1000 * seconds), self._step)

    def _step(self) -> None:
        game = self.game
        self._catch_up()
        self._draw()
        self._follow_game()
        wait = FRAME_SECONDS if self._view.moving else IDLE_SECONDS
        self._step_in(min(wait, game.timeline.next_time - game.timeline.now))

    def _draw(self) -> None:
        changed = self._view.refresh()
        self._picture.show(self._view.frame, changed)

    def _follow_game(self) -> None:
        """Act out what the game asks of its window."""
        game, root = self.game, self._root
        if self._moves < game.struck[Fault.WINDOW_MOVED]:
            self._moves += 1
            x, y = (self._random.randint(min(EDGE_PIXELS, s // 2), max(s - EDGE_PIXELS, s // 2)) for s in self._spare)
            root.geometry(f"+{x}+{y}")
        if Fault.COVERED in game.ongoing and not self._cover:
            self._cover = self._open_cover(game.layout.cover)
        elif Fault.COVERED not in game.ongoing and self._cover:
            self._cover.destroy()
            self._cover = None
        if game.closed:
            root.quit()
        elif game.button is Button.OK and self._quit_seconds is not None:
            game.timeline.after(self._quit_seconds, root.quit)
            self._quit_seconds = None

    def _open_cover(self, place: Region) -> "tkinter.Toplevel":
        import tkinter

        cover = tkinter.Toplevel(self._root)
        cover.overrideredirect(True)
        cover.geometry(f"+{self._root.winfo_rootx() + place.x}+{self._root.winfo_rooty() + place.y}")
        self._cover_picture = _Picture(cover)
        self._cover_picture.show(furniture.notes(place.width, place.height, 1), [place._replace(x=0, y=0)])
        return cover


class _Picture:
    """A frame that fills a window."""

    def __init__(self, window: "tkinter.Misc") -> None:
        import tkinter

        self._photo = tkinter.PhotoImage(master=window)
        self.canvas = tkinter.Canvas(window, borderwidth=0, highlightthickness=0)
        self.canvas.create_image(0, 0, image=self._photo, anchor="nw")
        self.canvas.pack()

    def show(self, frame: Frame, changed: list[Region]) -> None:
        height, width, _ = frame.shape
        if (self._photo.width(), self._photo.height()) != (width, height):
            self._photo.configure(width=width, height=height)
            self.canvas.configure(width=width, height=height)
        for region in merged(changed):
            _, data = cv2.imencode(".ppm", crop(frame, region))
            self._photo.tk.call(self._photo, "put", data.tobytes(), "-format", "ppm", "-to", region.x, region.y)


def _reraise(_kind: type[BaseException], error: BaseException, _traceback: object) -> None:
    """Tk would print an error in a callback, Ctrl-C included, and go on."""
    raise error
