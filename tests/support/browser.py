"""The canvas game of tests/browser/, in real Chromium on the X display that the environment names."""

import json
import math
import os
import re
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.display import require, wait_for

PAGE = Path(__file__).parents[1] / "browser" / "game.html"
WINDOW_POINTS = (1040, 700)
ZOOM_STEP = 1.2
"""Chromium stores a zoom as a power of this."""
TITLE = re.compile(r"Pair Up: (\w+), (\d+) pairs, (\d+) refused, ratio ([\d.]+)")
FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--password-store=basic",
    "--ozone-platform=x11",
    "--test-type",  # No bar that warns of these flags, and moves the page as it slides in.
)


class Verdict(NamedTuple):
    outcome: str
    """playing, won or stuck."""
    pairs: int
    refused: int
    pixel_ratio: float


def screen_size(scale):
    """A display that holds the browser's window at this device scale."""
    return round(1280 * scale), round(800 * scale)


@contextmanager
def browser_game(*, seed=1, scale=1, zoom=1):
    """Open the game, wait until it shows, and give a function that tells its Verdict."""
    require("chromium", "xdotool")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        preferences = Path(profile, "Default", "Preferences")
        preferences.parent.mkdir()
        preferences.write_text(json.dumps({"partition": {"default_zoom_level": {"x": math.log(zoom, ZOOM_STEP)}}}))
        command = [
            "chromium",
            *FLAGS,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),  # It refuses to start as root otherwise.
            f"--user-data-dir={profile}",
            f"--force-device-scale-factor={scale}",
            "--window-position=60,30",
            "--window-size={},{}".format(*WINDOW_POINTS),
            f"{PAGE.as_uri()}?seed={seed}",
        ]
        variables = {**os.environ, "TMPDIR": profile, "XDG_CONFIG_HOME": profile, "XDG_CACHE_HOME": profile}
        with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL, start_new_session=True) as browser:
            try:
                assert wait_for(_verdict, "the game to show").pixel_ratio == pytest.approx(scale * zoom, abs=0.01)
                yield _verdict
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(browser.pid, signal.SIGKILL)


def _verdict():
    search = ("xdotool", "search", "--onlyvisible", "--name", "^Pair Up:", "getwindowname")
    found = TITLE.match(subprocess.run(search, capture_output=True, text=True, check=False).stdout)
    return found and Verdict(found[1], int(found[2]), int(found[3]), float(found[4]))
