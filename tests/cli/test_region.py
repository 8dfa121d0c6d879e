import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import pytest

from autoplayer.cli.region import screen_region
from autoplayer.desktop.screen import open_screen
from autoplayer.geometry import Region
from tests.support.display import PATIENCE_SECONDS, live_display, require, running, wait_for

DRAGGING = """
from autoplayer.cli.region import screen_region
try:
    print(screen_region("drag", None))
except KeyboardInterrupt:
    print("cancelled")
"""


@contextmanager
def frozen_screen(window_manager):
    require("xdotool")
    with (
        live_display((640, 480), window_manager=window_manager),
        open_screen() as screen,
        running(sys.executable, "-c", DRAGGING, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process,
    ):
        wait_for(lambda: np.ptp(screen.grab(Region(0, 0, 640, 80)).frame, axis=2).any(), "the coloured advice to show")
        yield process


@pytest.mark.parametrize("value", [None, Region(1, 2, 3, 4)])
def test_a_typed_region_needs_no_screen(value):
    assert screen_region(value, None) == value


@pytest.mark.live
def test_a_box_dragged_backwards_after_a_stray_click_is_the_region():
    with frozen_screen(window_manager=True) as process:
        gestures = "mousemove 9 9 click 1 mousemove 500 400 mousedown 1 mousemove 100 150 mouseup 1"
        subprocess.run(["xdotool", *gestures.split()], check=True)
        output, hint = process.communicate(timeout=PATIENCE_SECONDS)
    assert output == "100,150,400,250\n"
    assert "--region 100,150,400,250" in hint


@pytest.mark.live
@pytest.mark.parametrize("window_manager", [False, True])
def test_escape_cancels_the_dragging(window_manager):
    with frozen_screen(window_manager) as process:
        subprocess.run(["xdotool", "key", "Escape"], check=True)
        assert process.communicate(timeout=PATIENCE_SECONDS)[0] == "cancelled\n"
