"""Finding and reading a board with nothing known about it."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from autoplayer.errors import BadInput
from autoplayer.game.board import OBSTACLE, Cell
from autoplayer.geometry import Region
from autoplayer.vision.deal import are_fair_shares
from autoplayer.vision.pictures import load_picture
from autoplayer.vision.reader import read_board, read_boards
from tests.support.samples import some_of
from tests.support.scenes.art import ART, fonts_installed
from tests.support.scenes.backdrops import BACKDROPS
from tests.support.scenes.boards import HARD_BOARDS, Recipe, draw_scene, random_scene
from tests.support.scenes.impostors import IMPOSTORS, draw_impostor
from tests.support.scenes.layouts import LAYOUTS, laid_out, plain_colours, ruled_table, side_by_side
from tests.support.scenes.scoring import assert_exact, box, outcome
from tests.support.scenes.screens import SCREENS
from tests.support.scenes.tiles import FACES, HIGHLIGHTS

SCREENSHOTS = Path(__file__).parents[1] / "screenshots"
MUST_READ = [
    *({"art": art} for art in ART),
    *({"face": face, "left": 0.6} for face in FACES),
    *({"backdrop": backdrop, "left": 0.5} for backdrop in BACKDROPS),
    *({"screen": screen, "art": "mahjong", "aspect": 1.3} for screen in SCREENS),
    *({"highlight": highlight} for highlight in HIGHLIGHTS),
    *({"pitch": pitch, "rows": 4, "cols": 8} for pitch in (20, 27.3, 200)),
    {"face": "bare", "backdrop": "gradient", "art": "shapes"},
    {"shaped": True, "rows": 9, "cols": 13},
    {"slots": True, "left": 0.5},
    {"art": "mahjong", "blank": True},
    {"art": "mahjong", "blank": True, "face": "block", "left": 0.8},
    {"art": "mahjong", "flowers": True, "rows": 8, "cols": 12},
    {"obstacles": 4},
    {"pointer": True},
    {"pointer": True, "copies": 2},
    {"miniature": True, "pitch": 80},
    {"desktop": (1600, 900), "left": 0.7},
]
needs_emoji = pytest.mark.skipif(not fonts_installed(), reason="the reader fails this with the stand-ins for emoji")


def outcomes(scenes):
    return Counter(outcome(scene, read_board(scene.frame)) for scene in scenes)


@pytest.mark.parametrize("recipe", MUST_READ, ids=lambda recipe: "-".join(f"{k}={v}" for k, v in recipe.items()))
def test_a_board_is_read_exactly_and_surely(recipe):
    scene = draw_scene(Recipe(**recipe))
    assert_exact(scene, read_board(scene.frame))


@pytest.mark.parametrize("name", HARD_BOARDS)
def test_hard_boards_are_mostly_read_exactly(name, sample):
    tally = outcomes(draw_scene(HARD_BOARDS[name], seed) for seed in sample(2, 8))
    assert tally["exact"] >= int(tally.total() * (0.5 if "half cleared" in name else 0.75))
    assert tally["wrong"] <= tally.total() // 8


def test_random_games_are_mostly_read_exactly(sample):
    tally = outcomes(random_scene(seed, desktop=None, rows=6, cols=9) for seed in sample(12, 30))
    assert tally["exact"] >= tally.total() * 5 // 6
    assert tally["wrong"] <= 1


@pytest.mark.parametrize("layout", LAYOUTS)
def test_small_and_patterned_deals_are_read(layout, sample):
    tally = outcomes(laid_out(*LAYOUTS[layout], seed) for seed in sample(2, 5))
    assert (tally["exact"] >= tally.total() - 1, tally["wrong"]) == (True, 0)


def test_plain_colours_with_no_gap_are_read(sample):
    assert set(outcomes(map(plain_colours, sample(3, 8)))) == {"exact"}


@pytest.mark.parametrize(
    ("name", "size", "copies"),
    [("framed-blanks", (10, 18), 6), ("flat-colours", (4, 6), 4), ("phone-amid-text", (8, 14), 4)],
)
def test_a_screenshot_of_a_full_board_has_equal_shares(name, size, copies):
    reading = read_board(load_picture(SCREENSHOTS / f"{name}.png"))
    assert (reading.board.rows, reading.board.cols, reading.doubts) == (*size, ())
    assert list(reading.board.counts().values()) == [copies] * (size[0] * size[1] // copies)


@pytest.mark.parametrize("other_pitch", [44, 56])
def test_two_games_side_by_side_are_two_boards(other_pitch):
    full = np.ones((6, 8), bool)
    games = side_by_side(laid_out(full, 12, 1, 44), laid_out(full, 12, 2, other_pitch, deal=1))
    readings = sorted(read_boards(games[0].frame), key=lambda reading: reading.lattice.first.x)
    assert [outcome(*both) for both in zip(games, readings, strict=True)] == ["exact", "exact"]


def test_a_board_too_large_to_sort_at_once_is_read():
    scene = laid_out(np.ones((30, 30), bool), 30, seed=1, pitch=24)
    assert_exact(scene, read_board(scene.frame))


def test_a_board_past_the_limit_is_refused_with_the_limit():
    with pytest.raises(BadInput, match="80 rows"):
        read_board(np.zeros((2000, 200, 3), np.uint8), rows=81, cols=8)


def test_blank_faces_on_a_ground_of_nearly_their_colour_are_mostly_told_by_their_outline(sample):
    def on_its_own_colour(seed):
        scene = draw_scene(Recipe(art="mahjong", face="grid", blank=True, left=0.8, rows=8, cols=10), seed)
        tile = scene.frame[box(scene, *[next(iter(scene.board.tiles()))] * 2)].reshape(-1, 3)
        colours, counts = np.unique(tile, axis=0, return_counts=True)
        scene.frame[(scene.frame == scene.frame[-1, -1]).all(axis=2)] = colours[counts.argmax()]
        return scene

    tally = outcomes(map(on_its_own_colour, sample(3, 6)))
    assert tally["exact"] >= tally.total() * 2 // 3


def test_a_blank_with_a_second_frame_near_its_rim_is_a_tile():
    scene = draw_scene(Recipe(art="mahjong", face="grid", blank=True, pitch=60, rows=8, cols=10))
    for cell in (cell for cell, kind in scene.board.tiles().items() if kind == 1):
        cv2.rectangle(scene.frame[box(scene, cell, cell)], (6, 6), (53, 53), (40, 110, 40), 2)
    assert_exact(scene, read_board(scene.frame))


def test_a_badge_on_some_tiles_does_not_part_them_from_their_kind():
    scene = draw_scene(Recipe(pitch=56, copies=6))
    for kind in (1, 2, 3):
        cell = next(cell for cell, other in scene.board.tiles().items() if other == kind)
        cv2.circle(scene.frame[box(scene, cell, cell)], (44, 12), 7, (0, 200, 255), -1)
    assert_exact(scene, read_board(scene.frame))


def test_a_gold_frame_on_one_pair_does_not_part_it_from_its_kind():
    scene = draw_scene(Recipe(pitch=56, copies=6))
    for cell in [cell for cell, kind in scene.board.tiles().items() if kind == 1][:2]:
        cv2.rectangle(scene.frame[box(scene, cell, cell)], (5, 5), (50, 50), (0, 200, 255), 4)
    assert_exact(scene, read_board(scene.frame))


def test_small_symbols_in_a_ruled_table_are_read():
    scene = ruled_table(seed=0)
    assert_exact(scene, read_board(scene.frame))


@needs_emoji
def test_bare_flowers_are_tiles_though_they_have_no_twin(sample):
    recipe = Recipe(art="smileys", face="bare", backdrop="gradient", flowers=True, rows=8, cols=12)
    tally = outcomes(draw_scene(recipe, seed) for seed in sample(2, 6))
    assert (tally["exact"] >= tally.total() / 2, tally["wrong"]) == (True, 0)


def test_a_full_deal_of_sprites_that_lacks_just_one_kind_is_in_doubt():
    scene = draw_scene(HARD_BOARDS["Bare sprites on a picture"], 5)  # One of its kinds is very thin.
    reading = read_board(scene.frame)
    assert outcome(scene, reading) != "wrong"
    assert len(reading.board.tiles()) >= len(scene.board.tiles()) - 4


@pytest.mark.parametrize("name", IMPOSTORS)
def test_another_grid_is_passed_over_for_the_game_beside_it(name):
    game = laid_out(np.ones((6, 8), bool), 12, seed=1)
    _, game = side_by_side(replace(game, frame=draw_impostor(name, seed=3)), game)
    assert [outcome(game, reading) for reading in read_boards(game.frame) if reading.confident] == ["exact"]


def test_the_lattice_is_trimmed_to_the_tiles_and_centred_on_their_faces():
    scene = draw_scene(Recipe(pitch=41.37, aspect=1.3, face="bevel"))
    lattice = read_board(scene.frame).lattice
    assert (lattice.rows, lattice.cols) == (6, 10)
    for cell in (Cell(0, 0), Cell(5, 9)):
        assert tuple(lattice.centre(cell)) == pytest.approx(tuple(scene.lattice.centre(cell)), abs=3)


def test_a_photograph_of_a_screen_is_read_despite_its_perspective():
    scene = draw_scene(Recipe(rows=7, cols=12, pitch=50, face="grid"))
    height, width = scene.frame.shape[:2]
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    tilt = cv2.getPerspectiveTransform(corners, corners + np.float32([(4, 2), (-4, -2), (4, 3), (-4, -3)]))
    assert_exact(scene, read_board(cv2.warpPerspective(scene.frame, tilt, (width, height))))


def test_an_odd_number_of_walls_are_obstacles():
    scene = draw_scene(Recipe(obstacles=5, rows=7, cols=9))
    reading = read_board(scene.frame)
    assert_exact(scene, reading)
    assert sum(row.count(OBSTACLE) for row in reading.board.grid) == 5


@needs_emoji
def test_a_single_wall_among_the_holes_is_in_doubt_and_nothing_else_is():
    scene = draw_scene(Recipe(obstacles=1, rows=7, cols=9, left=0.6))
    walls = {cell for cell in scene.board.cells() if scene.board[cell] == OBSTACLE}
    assert read_board(scene.frame).doubtful == walls


@needs_emoji
def test_plain_blocks_among_the_holes_are_in_doubt():
    scene = draw_scene(Recipe(obstacles=3, rows=7, cols=9, left=0.6))
    blocks = {cell for cell in scene.board.cells() if scene.board[cell] == OBSTACLE}
    for cell in blocks:
        scene.frame[box(scene, cell, cell)] = 20, 60, 110
    assert read_board(scene.frame).doubtful == blocks


def test_a_hidden_tile_puts_its_twins_in_doubt_and_no_others():
    scene = draw_scene(Recipe())
    hidden = Cell(2, 4)
    scene.frame[box(scene, hidden, hidden)] = 90
    reading = read_board(scene.frame)
    twins = {cell for cell, kind in scene.board.tiles().items() if kind == scene.board[hidden]}
    assert not reading.confident
    assert reading.doubtful - {hidden} == twins - {hidden}


def test_a_board_that_goes_half_behind_a_window_is_sure_no_longer():
    scene = draw_scene(Recipe(rows=8, cols=14))
    assert_exact(scene, read_board(scene.frame))
    scene.frame[box(scene, Cell(0, 9), Cell(7, 13))] = 240
    assert not any(reading.confident for reading in read_boards(scene.frame))


def test_the_same_frame_gives_the_same_reading():
    frame = draw_scene(Recipe(screen="noise", backdrop="photograph", left=0.6)).frame
    first = read_board(frame)
    assert first is not None
    assert read_board(frame.copy()) == first


def test_a_rough_crop_keeps_the_size_that_the_user_gave():
    scene = draw_scene(Recipe())
    scene.frame[box(scene, Cell(0, 0), Cell(5, 0))] = scene.frame[-1, -1]
    rows, cols = box(scene, Cell(0, 0), Cell(5, 9))
    reading = read_board(scene.frame[rows.start - 9 : rows.stop + 4, cols.start - 11 : cols.stop + 3], rows=6, cols=10)
    assert (reading.board.rows, reading.board.cols) == (6, 10)
    assert tuple(reading.lattice.first) == pytest.approx((11 + 22, 9 + 22), abs=3)
    assert reading.board.tiles().keys() == {cell for cell in scene.board.cells() if cell.col}


@pytest.mark.parametrize("given", [{"rows": 6}, {"cols": 10}])
def test_rows_or_columns_alone_vouch_for_a_board_that_is_not_found_by_itself(given):
    scene = draw_scene(Recipe())
    tiles = sorted(scene.board.tiles(), key=scene.board.tiles().get)
    frame = scene.frame.copy()
    for cell, source in zip(scene.board.cells(), tiles, strict=True):  # Sorted, it does not pass as this game.
        frame[box(scene, cell, cell)] = scene.frame[box(scene, source, source)]
    assert read_board(frame) is None
    assert len(read_board(frame, **given).board.tiles()) == 60


def test_a_crop_with_too_few_twins_to_show_a_lattice_is_cut_evenly():
    scene = draw_scene(Recipe(left=0.07))
    reading = read_board(scene.frame[box(scene, Cell(0, 0), Cell(5, 9))], rows=6, cols=10)
    assert reading.board.tiles().keys() == scene.board.tiles().keys()


def test_a_grid_that_the_user_gives_is_read_though_it_is_no_deal():
    colours = np.array([[1, 1, 2, 2], [1, 1, 2, 2], [3, 3, 3, 3]])
    frame = (np.eye(4, dtype=np.uint8)[colours, 1:] * 200).repeat(50, axis=0).repeat(50, axis=1)
    assert read_board(frame) is None
    assert read_board(frame, region=Region(0, 0, 200, 150), rows=3, cols=4).board.grid == tuple(map(tuple, colours))


@pytest.mark.parametrize("levels", some_of([256, 3, 1], 1))
@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 300), (300, 2), (29, 31), (31, 300), (80, 29), (300, 300)])
def test_a_frame_of_any_shape_gives_a_sure_board_only_once_it_holds_one(height, width, levels):
    noise = np.random.default_rng(0).integers(0, levels, (height, width, 3), np.uint8)
    assert not any(reading.confident for reading in read_boards(noise))
    game = laid_out(np.ones((4, 4), bool), 8, seed=1)
    _, game = side_by_side(replace(game, frame=noise), game)
    assert_exact(game, read_board(game.frame))


def test_a_deal_in_fours_has_fair_shares_so_its_blanks_are_no_slots():
    counts = [4] * 3 + [8] * 9
    assert (are_fair_shares(counts), are_fair_shares([*counts, 6])) == (True, False)
