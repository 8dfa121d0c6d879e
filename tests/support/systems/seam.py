"""What every system must do for the player. A test class inherits `Seam`, and gives it a `bench` fixture."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from autoplayer.desktop.opening import pointer_of, screen_of
from autoplayer.errors import AutoplayerError, BadInput
from autoplayer.geometry import Pixel, Point, Region
from tests.support.display import running, wait_for

MARK, COLOUR, TITLE = Region(500, 340, 20, 10), (16, 96, 240), "Marked"
WINDOW = Region(400, 300, 200, 80)
MARKED_WINDOW = f"""
import tkinter
root = tkinter.Tk()
root.title("{TITLE}")
root.overrideredirect(True)
root.geometry("{WINDOW.width}x{WINDOW.height}+{WINDOW.x}+{WINDOW.y}")
mark = tkinter.Frame(background="#{bytes(COLOUR[::-1]).hex()}")
mark.place(x={MARK.x - WINDOW.x}, y={MARK.y - WINDOW.y}, width={MARK.width}, height={MARK.height})
root.bind("<ButtonPress-1>", lambda event: print(event.x_root, event.y_root, flush=True))
root.mainloop()
"""


@dataclass
class Bench:
    """A system that shows COLOUR at MARK."""

    clicks: Callable[[], list[Point]]
    """As the system received them."""
    push_mouse_to_top_left: Callable[[], None] | None = None
    lists_windows: bool = True
    device: str | None = None


@contextmanager
def marked_window():
    """Show a real window, and give a function that lists its clicks."""
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "clicks")
        with log.open("w") as out, running(sys.executable, "-c", MARKED_WINDOW, stdout=out, stdin=subprocess.DEVNULL):
            yield lambda: [Point(*map(int, line.split())) for line in log.read_text().splitlines()]


def find_mark(screen):
    """The shot that shows it, and its middle there."""

    def look():
        for shot in map(screen.grab, screen.areas()):
            rows, cols = np.nonzero((shot.frame == COLOUR).all(axis=2))
            if rows.size >= MARK.width * MARK.height * int(shot.scale) ** 2:
                return shot, Pixel(cols.mean() + 0.5, rows.mean() + 0.5)
        return None

    return wait_for(look, "the mark")


class Seam:
    def test_a_click_lands_on_what_the_frame_shows(self, bench):
        before = len(bench.clicks())
        with screen_of(bench.device, None, None) as screen, pointer_of(screen) as pointer:
            shot, middle = find_mark(screen)
            pointer.move(shot.to_point(middle))
            assert pointer.position() == MARK.centre
            pointer.press()
            pointer.release()
            assert wait_for(lambda: bench.clicks()[before:], "the click") == [MARK.centre]

    def test_a_region_gives_just_its_pixels_in_a_frame_that_the_caller_may_keep(self, bench):
        with screen_of(bench.device, None, MARK) as screen:
            assert screen.areas() == [MARK]
            shot, _ = find_mark(screen)
            screen.grab(MARK).frame[:] = 0
        assert shot.frame.shape == (MARK.height * shot.scale, MARK.width * shot.scale, 3)
        assert (shot.frame == COLOUR).all()

    def test_a_region_off_the_screen_is_refused(self, bench):
        with pytest.raises(BadInput, match="give one inside"), screen_of(bench.device, None, Region(9000, 0, 9, 9)):
            pass

    def test_a_window_is_found_by_its_title_or_refused_with_a_remedy(self, bench):
        if bench.lists_windows:
            with screen_of(bench.device, TITLE.lower(), None) as screen:
                assert wait_for(screen.areas, "the window") == [WINDOW]
        else:
            with pytest.raises(AutoplayerError, match=r"; .*--window"), screen_of(bench.device, TITLE, None):
                pass

    def test_a_corner_asks_to_stop_wherever_there_is_a_mouse(self, bench):
        with screen_of(bench.device, None, None) as screen, pointer_of(screen) as pointer:
            assert pointer.is_touch == (bench.push_mouse_to_top_left is None)
            pointer.move(Point(200, 200))
            assert pointer.wish_to_stop(pointer.position()) is None
            if not pointer.is_touch:
                bench.push_mouse_to_top_left()
                assert "corner" in wait_for(lambda: pointer.wish_to_stop(pointer.position()), "the wish")

    def test_it_opens_again_from_other_threads_while_it_is_open(self, bench):
        def look():
            with screen_of(bench.device, None, None) as screen:
                shot, middle = find_mark(screen)
                return shot.to_point(middle)

        with screen_of(bench.device, None, None) as screen, ThreadPoolExecutor(1) as worker:
            assert [worker.submit(look).result() for _ in range(2)] == [MARK.centre] * 2
            assert find_mark(screen)
