"""The player against the practice game in memory, for tests and benchmarks."""

from random import Random

from autoplayer.game.board import Cell
from autoplayer.game.shift import Shift
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from autoplayer.practice.art import widgets
from autoplayer.practice.settings import Fault, OddSlide, Selection, Settings, Theme
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.solver import Verdict, solve
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack.model import KnownButton, named_picture

FATAL_FAULTS = frozenset({Fault.STUCK_POINTER, Fault.IGNORED_CLICKS})
"""No player can win through these."""
SURVIVABLE_FAULTS = [fault for fault in Fault if fault not in FATAL_FAULTS]


def play(desktop, tell=lambda _: None, **options):
    return Session(desktop, desktop, desktop, Options(**options), tell).run()


def play_in_window(desktop, tell=lambda _: None, **options):
    """As on a system that lists its windows."""
    return Session(desktop, desktop, desktop, Options(**options), tell, desktop.windows).run()


def button_picture(label, scale=1):
    """What a user would cut out of a screenshot to show `play` this button."""
    inset = round(widgets.BUTTON_RADIUS * scale / 2)
    return widgets.button(label, scale).colour[inset:-inset, inset:-inset].copy()


def shown(desktop, *labels, role=None):
    """The buttons as a user gives them with --next."""
    scale = desktop.game.layout.scale
    return [KnownButton(role, label, named_picture("button", button_picture(label, scale))) for label in labels]


def assert_won(desktop, result):
    """By the game's word; and the bot's own must agree."""
    assert (desktop.levels_won, desktop.stray_clicks, desktop.button_down) == (1, 0, False), result
    assert result.outcome == "cleared", result


def screenshot(desktop):
    return desktop.grab(desktop.areas()[0]).frame


def true_lattice(desktop):
    first, next_one = desktop.centre(Cell(0, 0)), desktop.centre(Cell(1, 1))
    return Lattice(first, next_one.x - first.x, next_one.y - first.y, desktop.board.rows, desktop.board.cols)


def small_game(*, scale=1, **settings):
    return SimulatedDesktop(
        Settings(**{"rows": 6, "cols": 8, "tile_size": 40} | settings), size=(720, 540), scale=scale
    )


def lost_deal(**settings):
    """A random deal that has moves but cannot be won."""
    for seed in range(200):
        desktop = small_game(seed=seed, lane=False, winnable=False, **settings)
        plan = solve(desktop.board, desktop.rules)
        if plan.verdict is Verdict.UNSOLVABLE and len(plan.moves) > 4:
            return desktop
    raise AssertionError("no seed gives a lost deal")


def random_settings(seed):
    """A winnable game with random rules and up to three faults."""
    chance = Random(seed)
    rows, cols = chance.choice([(6, 10), (8, 12), (8, 14), (9, 16), (8, 18)])
    return Settings(
        seed=seed,
        theme=chance.choice(list(Theme)),
        rows=rows,
        cols=cols,
        tile_size=chance.randint(34, 48),
        lane=chance.random() < 0.75,
        shift=chance.choice([Shift.NONE] * 4 + list(Shift)),
        slide=chance.choice([None] * 45 + list(OddSlide)),
        obstacles=chance.choice([0, 0, 0, 2, 4, 6]),
        groups=chance.choice([0, 0, 0, 1, 2]),
        selection=chance.choice(list(Selection)),
        linger=chance.random() < 0.3,
        link_seconds=chance.choice([0.1, 0.25, 0.5]),
        faults=chance.sample(SURVIVABLE_FAULTS, chance.randint(0, 3)),
    )
