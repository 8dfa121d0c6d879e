"""The small window that shows the advice."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from autoplayer.devices import Frame, Screen, WallClock
from autoplayer.geometry import Point, Region
from autoplayer.hint.adviser import Advice, Adviser, Scene
from autoplayer.hint.blind_spot import BlindSpot
from autoplayer.player.options import Options
from autoplayer.render.overlay import cell_box, draw_link
from autoplayer.toolkit import open_root

TITLE = "autoplayer hint"
_SIZE = (400, 260)
_TEXT_LINES = 2
_CLEARANCE_POINTS = 40  # Room for the window's frame.
_POLL_MILLISECONDS = 60
_DIMMED = 0.55
_PAPER, _WARNING = "#20242c", "#b3261e"


class HintWindow:
    def __init__(
        self, screen: Screen, options: Options, on_advice: Callable[[Advice], None], *, on_this_screen: bool
    ) -> None:
        self._on_this_screen = on_this_screen
        self._root = root = open_root(TITLE)
        import tkinter

        self._sight = BlindSpot(screen)
        self._adviser = Adviser(self._sight, WallClock(), options)
        self._on_advice = on_advice
        self._shown: Advice | None = None
        self._error: BaseException | None = None
        self._picture = tkinter.PhotoImage(master=root, width=_SIZE[0], height=_SIZE[1])
        tkinter.Label(root, image=self._picture, width=_SIZE[0], height=_SIZE[1], bg=_PAPER, border=0).pack()
        self._words = tkinter.Label(root, height=_TEXT_LINES, wraplength=_SIZE[0] - 16, bg=_PAPER, fg="white")
        self._words.pack(fill="x")
        root.resizable(False, False)
        root.attributes("-topmost", True)
        root.report_callback_exception = self._fail

    def run(self) -> None:
        """Until the window is closed."""
        self._root.after_idle(self._poll)
        self._root.mainloop()
        if self._error:
            raise self._error

    @property
    def _place(self) -> Region:
        root = self._root
        return Region(root.winfo_rootx(), root.winfo_rooty(), root.winfo_width(), root.winfo_height())

    def _poll(self) -> None:
        if self._on_this_screen:
            self._sight.cover(self._place)
        advice = self._adviser.advise()
        if advice is not self._shown:
            self._shown = advice
            self._show(advice)
            self._on_advice(advice)
        self._root.after(_POLL_MILLISECONDS, self._poll)

    def _show(self, advice: Advice) -> None:
        self._words.configure(text=advice.text, bg=_WARNING if advice.lost else _PAPER)
        self._picture.blank()
        if advice.scene:
            picture = _drawing(advice, advice.scene)
            data = cv2.imencode(".ppm", picture)[1].tobytes()
            self._picture.configure(width=picture.shape[1], height=picture.shape[0], data=data)
            if self._on_this_screen and self._place.overlap(advice.scene.area):
                self._step_aside(advice.scene.area)

    def _step_aside(self, board: Region) -> None:
        desktop = Region(0, 0, self._root.winfo_screenwidth(), self._root.winfo_screenheight())
        if spot := beside(board, self._place, [desktop, *self._sight.areas()]):
            self._root.geometry(f"+{spot.x}+{spot.y}")

    def _fail(self, _kind: object, error: BaseException, _traceback: object) -> None:
        self._error = error
        self._root.destroy()


def beside(board: Region, window: Region, screens: Sequence[Region]) -> Point | None:
    """A place for the window that leaves the board clear, if there is one."""
    width, height = window.width + _CLEARANCE_POINTS, window.height + _CLEARANCE_POINTS
    spots = [
        Region(board.right + _CLEARANCE_POINTS, board.y, width, height),
        Region(board.x - width, board.y, width, height),
        Region(board.x, board.bottom + _CLEARANCE_POINTS, width, height),
        Region(board.x, board.y - height, width, height),
    ]
    return next((Point(s.x, s.y) for s in spots if any(screen.overlap(s) == s for screen in screens)), None)


def _drawing(advice: Advice, scene: Scene) -> Frame:
    """The board, dimmed but for the pair and its path."""
    picture = scene.frame
    if advice.link:
        picture = (scene.frame * _DIMMED).astype(np.uint8)
        for cell in (advice.link.start, advice.link.end):
            left, top, right, bottom = (max(edge, 0) for edge in cell_box(scene.lattice, cell))
            picture[top:bottom, left:right] = scene.frame[top:bottom, left:right]
        picture = draw_link(picture, scene.lattice, advice.link)
    scale = min(_SIZE[0] / picture.shape[1], _SIZE[1] / picture.shape[0])
    return np.asarray(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), np.uint8)
