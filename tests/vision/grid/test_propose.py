from itertools import chain
from pathlib import Path

import cv2
import numpy as np
import pytest

from autoplayer.vision.grid import propose
from tests.support.scenes import backdrops
from tests.support.scenes.boards import HARD_BOARDS, as_frame, draw_scene, random_scene
from tests.support.scenes.lattices import fits
from tests.support.scenes.layouts import LAYOUTS, laid_out, plain_colours, side_by_side

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"


def full(rows, cols):
    return np.ones((rows, cols), bool)


def found(scene):
    return any(fits(lattice, scene) for lattice in chain.from_iterable(propose(scene.frame)))


def found_first(scene):
    return any(fits(lattice, scene) for lattice in next(propose(scene.frame))[:1])


def test_an_ordinary_board_comes_first_in_the_cheap_search(sample):
    seeds = sample(6, 12)
    assert sum(found_first(random_scene(seed, desktop=None)) for seed in seeds) >= len(seeds) * 5 // 6


@pytest.mark.thorough  # test_boards.py also reads them.
def test_hard_boards_are_found():
    assert sum(found(draw_scene(recipe, seed)) for seed, recipe in enumerate(HARD_BOARDS.values())) >= 7


@pytest.mark.parametrize("layout", LAYOUTS)
def test_small_and_patterned_deals_are_found(layout, sample):
    assert all(found(laid_out(*LAYOUTS[layout], seed)) for seed in sample(1, 3))


@pytest.mark.parametrize(("pitch", "rows", "cols"), [(15, 8, 12), (250, 4, 5), (20, 64, 64)])
def test_the_extremes_of_size_are_found(pitch, rows, cols):
    assert found(laid_out(full(rows, cols), min(30, rows * cols // 4), seed=1, pitch=pitch))


def test_plain_colours_with_no_gap_are_found():
    assert all(found_first(plain_colours(seed)) for seed in range(6))


@pytest.mark.parametrize("other_pitch", [44, 56])
@pytest.mark.parametrize("other_seed", [1, 2], ids=["equal tiles", "other tiles"])
def test_two_games_get_a_lattice_each(other_seed, other_pitch):
    left, right = laid_out(full(6, 8), 12, 1, 44), laid_out(full(6, 8), 12, other_seed, other_pitch, deal=1)
    assert all(map(found, side_by_side(left, right)))


def test_a_board_in_two_halves_is_proposed_whole():
    halves = full(6, 12)
    halves[:, 5:7] = False
    assert all(found_first(laid_out(halves, 15, seed)) for seed in range(3))


@pytest.mark.parametrize(
    ("name", "rows", "cols"), [("flat-colours", 4, 6), ("framed-blanks", 10, 18), ("phone-amid-text", 8, 14)]
)
def test_a_screenshot_gives_its_board_first(name, rows, cols):
    best = next(propose(cv2.imread(str(SCREENSHOTS / f"{name}.png"))))[0]
    assert (best.rows, best.cols) == (rows, cols)


def test_no_lattice_is_proposed_twice():
    scene = laid_out(full(6, 8), 12, seed=0)
    assert [fits(lattice, scene) for lattice in chain(*propose(scene.frame))] == [True]


@pytest.mark.parametrize("backdrop", ["flat", "photograph", "wallpaper"])
def test_a_backdrop_is_not_proposed_by_the_cheap_search(backdrop):
    for seed in range(2):
        assert next(propose(as_frame(backdrops.BACKDROPS[backdrop](np.random.default_rng(seed), (640, 480))))) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (28, 28), (300, 400)])
def test_noise_of_any_size_gives_two_empty_lists(size):
    assert list(propose(np.random.default_rng(0).integers(256, size=(*size, 3), dtype=np.uint8))) == [[], []]


def test_a_board_past_the_limit_is_not_proposed_in_pieces():
    scene = laid_out(full(110, 110), 30, seed=1, pitch=16)
    assert all(fits(lattice, scene) for lattice in next(propose(scene.frame)))
