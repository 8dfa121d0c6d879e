import gc
from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest

from autoplayer.buttons import reading
from autoplayer.player import planner as hedging
from autoplayer.player.finding import finder
from autoplayer.solver import effort, planner
from tests.support import remembered
from tests.support.games import small_game

STEP_SECONDS = 25e-6  # About what a step of the search takes on an idle core.


@pytest.fixture(autouse=True)
def planning_clock(monkeypatch):
    """The planner's time passes by its steps, so that a seeded game goes the same way on a busy machine."""
    clock = SimpleNamespace(perf_counter=count(step=STEP_SECONDS).__next__)
    for module in (effort, planner, hedging):
        monkeypatch.setattr(module, "time", clock)


@pytest.fixture(autouse=True)
def no_callbacks_on_garbage_collection():
    """Hypothesis installs one, and a stop that interrupts the player in the middle of it would be lost."""
    callbacks = gc.callbacks[:]
    gc.callbacks.clear()
    yield
    gc.callbacks[:] = callbacks


@pytest.fixture(autouse=True)
def each_frame_is_read_once(monkeypatch):
    monkeypatch.setattr(finder, "read_boards", remembered.read_boards)
    monkeypatch.setattr(reading, "read_lines", remembered.read_lines)


@pytest.fixture
def short_game(pytestconfig):
    """For a test that any board will do for: 12 pairs, or 24 under --thorough."""
    return small_game if pytestconfig.getoption("--thorough") else partial(small_game, rows=4, cols=6)


@pytest.fixture
def without_ocr(each_frame_is_read_once, monkeypatch):
    """A run that gives up looks for a button to name, which takes longer than the game. The campaign tests that."""
    monkeypatch.setattr(reading, "read_lines", lambda frame: [])
