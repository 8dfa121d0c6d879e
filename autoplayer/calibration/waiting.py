"""Waiting for a board to show on the live screen."""

import time

from autoplayer.devices import Frame, Screen
from autoplayer.geometry import Region
from autoplayer.vision.pack import Pack, WrongPack
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading

POLL_SECONDS = 0.4


def board_on_screen(
    screen: Screen, pack: Pack | None, rows: int | None, cols: int | None, wait_seconds: float, *, cropped: bool
) -> tuple[Frame, Reading] | None:
    """The first board that shows beyond doubt or stands still. `cropped` says that the user chose the areas."""
    deadline, before, wrong = time.monotonic() + wait_seconds, None, None
    while True:
        seen = None
        for area in screen.areas():
            frame = screen.grab(area).frame
            whole = Region(0, 0, frame.shape[1], frame.shape[0]) if cropped else None
            try:
                reading = read_board(frame, pack=pack, region=whole, rows=rows, cols=cols)
            except WrongPack as error:
                reading, wrong = None, error  # The pack's own game may still come to the front.
            if reading:
                seen = frame, reading
                break
        late = time.monotonic() >= deadline
        if seen and (late or seen[1].confident or seen[1].board == before):
            return seen
        if late and wrong:
            raise wrong
        if late:
            return None
        before = seen and seen[1].board
        time.sleep(POLL_SECONDS)
