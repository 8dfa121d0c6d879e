"""Which grids pass as this game."""

import numpy as np
import pytest

from autoplayer.game.board import Board
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.boards import SURELY_A_DEAL
from autoplayer.vision.deal import evidence_of_a_deal
from autoplayer.vision.reader import read_board
from tests.support.practice import look, play_until
from tests.support.scenes.layouts import LAYOUTS


def passing(grids):
    return np.mean([evidence_of_a_deal(Board.of(grid.tolist())) > SURELY_A_DEAL for grid in grids])


def dealt(chance, filled, kinds):
    grid = np.zeros(filled.shape, int)
    grid[filled] = chance.permutation(np.arange(filled.sum()) // 2 % kinds + 1)
    return grid


@pytest.mark.parametrize("layout", LAYOUTS)
def test_small_and_patterned_deals_pass(layout):
    chance = np.random.default_rng(0)
    assert passing(dealt(chance, *LAYOUTS[layout]) for _ in range(200)) > 0.95


@pytest.mark.parametrize(("rows", "cols"), [(4, 6), (6, 6), (6, 8)])
def test_pairs_picked_at_random_pass_and_single_pictures_picked_at_random_do_not(rows, cols):
    chance = np.random.default_rng(0)
    picks = chance.integers(1, 8, (200, rows * cols))
    assert passing(chance.permutation(each[: len(each) // 2].repeat(2)).reshape(rows, cols) for each in picks) > 0.9
    assert passing(each.reshape(rows, cols) for each in picks) < 0.05


def test_a_deal_passes_no_longer_when_it_is_sorted():
    deal = dealt(np.random.default_rng(0), np.ones((6, 8), bool), 12)
    assert (passing([deal]), passing([np.sort(deal, axis=None).reshape(6, 8)])) == (1, 0)


def test_a_position_that_mirrors_itself_is_no_deal():
    chance = np.random.default_rng(0)
    halves = [chance.integers(1, 9, (6, 4)) for _ in range(50)]
    assert passing(np.hstack([half, half[:, ::-1]]) for half in halves) == 0


def test_the_repeated_letters_of_a_title_are_no_board():
    desktop = SimulatedDesktop(Settings(rows=6, cols=8, theme="ivory"))
    play_until(desktop)
    desktop.sleep(3)
    assert read_board(np.pad(look(desktop), ((200, 200), (400, 400), (0, 0)))) is None
