import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

from autoplayer.desktop.screen import open_screen
from autoplayer.practice.engine import Game
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.practice.view import View
from tests.support.display import live_display, require, running, wait_for
from tests.support.practice import play_until

pytestmark = pytest.mark.live

NOTE_PAPER = (0xF7, 0xFB, 0xFB)
TITLE = "autoplayer practice"
SETTINGS = Settings(seed=5, rows=4, cols=6)
FLAGS = ("--seed", "5", "--rows", "4", "--cols", "6", "--link-seconds", "0", "--json")


@pytest.fixture(scope="module", autouse=True)
def display():
    require("xdotool")
    with live_display(window_manager=True):
        yield


@contextmanager
def practice(*flags):
    """The game's process once it shows, and the screen that holds its window."""
    command = (sys.executable, "-m", "autoplayer", "practice", *FLAGS, *flags)
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert [json.loads(process.stdout.readline())["event"] for _ in range(2)] == ["ready", "deal"]
        with open_screen(window=TITLE) as screen:
            wait_for(screen.areas, "the window to be listed")
            yield process, screen


def click(screen, game, moves):
    area = screen.areas()[0]
    script = []
    for cell in (cell for move in moves for cell in move):
        x, y = game.layout.centre(cell)
        script += ["mousemove", str(area.x + int(x)), str(area.y + int(y)), "mousedown", "1", "mouseup", "1"]
        script += ["sleep", "0.03"]  # The window manager holds the pointer for a moment at each press.
    subprocess.run(["xdotool", *script], check=True)


def test_the_window_shows_the_deal_is_won_by_clicks_and_quits_by_itself():
    game = Game(SETTINGS)
    view = View(game)
    view.refresh()
    with practice("--quit-after", "0") as (process, screen):
        assert np.array_equal(screen.grab(screen.areas()[0]).frame, view.frame)
        click(screen, game, game.level.solution)
        output, errors = process.communicate(timeout=30)
    assert json.loads(output) == {"event": "won", "seed": 5, "level": 1, "pairs": 12, "refused": 0}
    assert (process.returncode, errors) == (0, "")


@pytest.mark.parametrize(
    ("fault", "shows"),
    [
        ("window-moved", lambda before, shot: shot.area[:2] != before[:2] and shot.area[2:] == before[2:]),
        ("window-resized", lambda before, shot: shot.area.height < before.height),
        ("covered", lambda _, shot: (shot.frame == NOTE_PAPER).all(axis=2).mean() > 0.1),
    ],
)
def test_a_surprise_happens_to_the_real_window(fault, shows):
    game = Game(SETTINGS)
    # The same game in memory tells after which pair the surprise is due.
    twin = SimulatedDesktop(replace(SETTINGS, faults=[fault]))
    play_until(twin, lambda: twin.game.struck)
    with practice("--fault", fault) as (_, screen):
        before = screen.areas()[0]
        assert not shows(before, screen.grab(before))
        click(screen, game, game.level.solution[: twin.pairs])
        wait_for(lambda: shows(before, screen.grab(screen.areas()[0])), fault)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_the_window_with_no_traceback(stop):
    with practice() as (process, _):
        process.send_signal(stop)
        _, errors = process.communicate(timeout=30)
    assert (process.returncode, errors.strip()) == (130, "")
