"""KShisen and xshisen, two games that we did not write, on the X display that the environment names."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.display import require, wait_for

SCREEN = (1600, 1000)


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True, check=False).stdout.strip()


def window_titled(pattern):
    require("wmctrl")  # xdotool cannot search the titles of Qt's windows.
    listed = subprocess.run(["wmctrl", "-l"], capture_output=True, text=True, check=False).stdout
    windows = (line.split(maxsplit=3) for line in listed.splitlines())
    return next((window[0] for window in windows if re.search(pattern, window[-1])), None)


@contextmanager
def kshisen(*, gravity=False, groups=False, fast=True, size=(18, 8)):
    """Deal a board that the game holds to be winnable, and give a function that says whether it was won."""
    require("xdotool", "dbus-run-session")
    program = _program("kshisen")
    sizes = [(14, 6), (16, 9), (18, 8)]
    with _home() as home:
        (home / "kshisenrc").write_text(
            f"[Game]\nSolvable=true\nSounds=false\nSize={sizes.index(size)}\nSpeed={4 if fast else 2}\n"
            f"Gravity={gravity}\nChineseStyle={groups}\n"
        )
        with _running(home, "dbus-run-session", program):
            window = wait_for(lambda: window_titled("^Shisen-Sho$"), "KShisen")
            xdotool("windowsize", "--sync", window, 1000, 700, "windowmove", window, 140, 90)
            _hands_off()
            yield lambda: bool(window_titled("High Scores"))


@contextmanager
def xshisen():
    """Deal an 18×8 board at random, and give a function that says whether it was won."""
    require("xdotool")
    with _home() as home, _running(home, _program("xshisen"), "-regular"):
        window = wait_for(lambda: window_titled("^xshisen$"), "xshisen")
        xdotool("windowactivate", "--sync", window, "mousemove", "--window", window, 10, 120, "sleep", 0.5)
        xdotool("key", "ctrl+d")
        _hands_off()
        scores = home / ".xshisen.scores"
        yield lambda: scores.exists() and scores.read_text()[26:29] == "000"  # The field for the tiles left.


def _hands_off():
    xdotool("mousemove", 20, 500, "sleep", 1)


def _program(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    return path or pytest.skip(f"{name} is not installed")


@contextmanager
def _home():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@contextmanager
def _running(home, *command):
    folders = dict.fromkeys(
        ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(home)
    )
    variables = os.environ | folders | {"LC_ALL": "C.UTF-8"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=variables, start_new_session=True, **quiet) as game:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(game.pid, signal.SIGKILL)
