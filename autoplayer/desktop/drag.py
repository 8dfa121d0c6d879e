"""Letting a person drag out a region on the screen."""

from contextlib import suppress
from typing import TYPE_CHECKING

import cv2

from autoplayer.desktop.screen import open_screen
from autoplayer.devices import Frame, Shot
from autoplayer.geometry import Point, Region
from autoplayer.language import _, marked
from autoplayer.toolkit import open_root

if TYPE_CHECKING:
    import tkinter

ADVICE = marked("Drag a box around the game, with its buttons. Esc cancels.")
SMALLEST_POINTS = 8
"""A box that is thinner than this was a slip of the hand."""
BRIGHTNESS = 0.7
OUTLINE = "#ffd21f"
SIGNAL_CHECK_MS = 50


def drag_region() -> Region:
    """Freeze every monitor until a box is dragged out. Escape or the right button raises KeyboardInterrupt."""
    with open_screen() as screen:
        shots = [screen.grab(area) for area in screen.areas()]
        root = open_root(_("autoplayer: choose a region"))
        try:
            root.withdraw()
            selection = _Selection(root, shots)
            root.mainloop()
        finally:
            for window in root.winfo_children():
                window.destroy()
            root.update()  # macOS takes a window off the screen only while events are handled.
            root.destroy()
    if selection.region is None:
        raise KeyboardInterrupt
    return selection.region


class _Selection:
    def __init__(self, root: "tkinter.Tk", shots: list[Shot]) -> None:
        self.region: Region | None = None
        self._root = root
        self._start: Point | None = None
        self._pictures: list[tkinter.PhotoImage] = []  # Tk shows a picture only while Python holds it.
        self._canvases = {shot.area: self._cover(shot) for shot in shots}
        root.bind_all("<ButtonPress-1>", self._begin)
        root.bind_all("<B1-Motion>", self._stretch)
        root.bind_all("<ButtonRelease-1>", self._finish)
        for cancel in ("<Escape>", "<Control-c>", "<ButtonRelease-2>", "<ButtonRelease-3>"):
            root.bind_all(cancel, lambda _event: root.quit())
        self._let_signals_in()

    def _cover(self, shot: Shot) -> "tkinter.Canvas":
        import tkinter

        area = shot.area
        window = tkinter.Toplevel(self._root)
        window.overrideredirect(True)
        window.attributes("-topmost", True)
        window.geometry(f"{area.width}x{area.height}+{area.x}+{area.y}")
        canvas = tkinter.Canvas(window, highlightthickness=0, cursor="crosshair")
        canvas.pack(fill="both", expand=True)
        self._pictures.append(tkinter.PhotoImage(master=window, data=_dimmed(shot.frame, area)))
        canvas.create_image(0, 0, image=self._pictures[-1], anchor="nw")
        advice = canvas.create_text(area.width // 2, 40, text=_(ADVICE), fill="black", font=("Helvetica", 16))
        left, top, right, bottom = canvas.bbox(advice)
        canvas.create_rectangle(left - 16, top - 8, right + 16, bottom + 8, fill=OUTLINE, width=0)
        canvas.tag_raise(advice)
        window.wait_visibility()
        if window.tk.call("tk", "windowingsystem") == "x11":  # It gives no keys to a window that is not managed.
            with suppress(tkinter.TclError):
                window.grab_set_global()
            window.update()  # The grab's own focus events would undo the next line.
        window.focus_force()
        return canvas

    def _let_signals_in(self) -> None:
        """Python handles Ctrl-C only when Tk's loop wakes."""
        self._root.after(SIGNAL_CHECK_MS, self._let_signals_in)

    def _begin(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        self._start = Point(event.x_root, event.y_root)

    def _stretch(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        box = self._box(event)
        for area, canvas in self._canvases.items():
            canvas.delete("box")
            corners = (box.x - area.x, box.y - area.y, box.right - area.x, box.bottom - area.y)
            canvas.create_rectangle(corners, outline=OUTLINE, width=2, tags="box")

    def _finish(self, event: "tkinter.Event[tkinter.Misc]") -> None:
        box = self._box(event)
        if min(box.width, box.height) >= SMALLEST_POINTS:
            self.region = box
            self._root.quit()

    def _box(self, event: "tkinter.Event[tkinter.Misc]") -> Region:
        x, y = event.x_root, event.y_root
        start = self._start or Point(x, y)
        return Region(min(start.x, x), min(start.y, y), abs(x - start.x), abs(y - start.y))


def _dimmed(frame: Frame, area: Region) -> bytes:
    """A PPM file with one pixel to a point, as Tk draws."""
    fitted = cv2.resize(frame, (area.width, area.height), interpolation=cv2.INTER_AREA)
    return cv2.imencode(".ppm", cv2.convertScaleAbs(fitted, alpha=BRIGHTNESS))[1].tobytes()
