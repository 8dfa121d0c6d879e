"""The doctor's own window: a square that turns black and white, and notes where it is clicked."""

from typing import Protocol

from autoplayer.geometry import Point, Region
from autoplayer.language import _
from autoplayer.toolkit import open_root

SIDE = 80
WIDTH, HEIGHT = 360, 260
LEFT, TOP = (WIDTH - SIDE) // 2, (HEIGHT - SIDE) // 2
BACKGROUND = "#2f6f8f"


class Target(Protocol):
    def show(self, monitor: Region) -> None:
        """Come to the middle of `monitor`."""

    def flip(self) -> None:
        """Turn the square from black to white, or back. A click does so too."""

    def pointer_place(self) -> Point:
        """Where the window takes the pointer to be, from the square's top left corner."""

    def take_click(self) -> Point | None:
        """Handle what has happened, and give the place of any new click, likewise."""

    def close(self) -> None: ...


class TargetWindow:
    def __init__(self) -> None:
        self._root = open_root("autoplayer doctor")
        import tkinter

        self._root.withdraw()
        self._root.overrideredirect(True)  # Or a window manager would put it where it liked.
        self._root.attributes("-topmost", True)
        self._canvas = tkinter.Canvas(self._root, background=BACKGROUND, highlightthickness=0)
        self._canvas.pack(fill="both", expand=True)
        for y, words in ((TOP // 2, "autoplayer doctor"), (HEIGHT - TOP // 2, _("Please let go of the mouse."))):
            self._canvas.create_text(WIDTH // 2, y, text=words, fill="white", font=("Helvetica", -18))
        self._square = self._canvas.create_rectangle(LEFT, TOP, LEFT + SIDE, TOP + SIDE, fill="black", outline="")
        self._white = False
        self._click: Point | None = None
        self._canvas.bind("<ButtonPress-1>", lambda event: self._clicked(Point(event.x - LEFT, event.y - TOP)))

    def show(self, monitor: Region) -> None:
        x, y = monitor.x + (monitor.width - WIDTH) // 2, monitor.y + (monitor.height - HEIGHT) // 2
        self._root.geometry(f"{WIDTH}x{HEIGHT}+{x}+{y}")
        self._root.deiconify()
        self._root.update()

    def flip(self) -> None:
        self._white = not self._white
        self._canvas.itemconfigure(self._square, fill="white" if self._white else "black")

    def pointer_place(self) -> Point:
        x, y = self._canvas.winfo_pointerxy()
        return Point(x - self._canvas.winfo_rootx() - LEFT, y - self._canvas.winfo_rooty() - TOP)

    def take_click(self) -> Point | None:
        self._root.update()
        click, self._click = self._click, None
        return click

    def close(self) -> None:
        self._root.destroy()

    def _clicked(self, place: Point) -> None:
        self._click = place
        self.flip()
