from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE
from autoplayer.geometry import Pixel, Region
from autoplayer.practice.settings import GROUPS, Theme
from autoplayer.render.overlay import cell_box
from autoplayer.vision.pack import WrongPack, load_pack
from autoplayer.vision.reader import read_board
from tests.support.packs import bare_desktop, pack_of, screenshot
from tests.support.samples import in_turn
from tests.support.scenes.boards import Recipe, draw_scene
from tests.support.scenes.scoring import fault, outcome
from tests.support.scenes.screens import SCREENS
from tests.support.scenes.stages import AS_CALIBRATED, stages_of_a_game


def outline(lattice):
    left, top = lattice.first.x - lattice.pitch_x / 2, lattice.first.y - lattice.pitch_y / 2
    return Region(*map(round, (left, top, lattice.cols * lattice.pitch_x, lattice.rows * lattice.pitch_y)))


def painted(scene, cell, change):
    frame, (left, top, right, bottom) = scene.frame.copy(), cell_box(scene.lattice, cell)
    frame[top:bottom, left:right] = change(frame[top:bottom, left:right])
    return replace(scene, frame=frame)


@pytest.mark.parametrize(("theme", "tile_size"), in_turn(Theme, [52, 26, 104]))
def test_a_built_in_pack_reads_its_theme_from_half_to_double_size(theme, tile_size):
    scene = screenshot(theme=theme, tile_size=tile_size, obstacles=2, groups=1, seed=tile_size, desktop=(1200, 1100))
    reading = read_board(scene.frame, pack=load_pack(theme))
    assert (reading.board, reading.groups, reading.doubts) == (scene.board, GROUPS, ())
    assert reading.lattice.first == pytest.approx(scene.lattice.first, abs=1)


@pytest.mark.parametrize("theme", Theme)
def test_a_pack_reads_the_last_pair_and_knows_the_bounds_around_it(theme):
    last = screenshot(theme=theme, left=2)
    reading = read_board(last.frame, pack=pack_of(screenshot(theme=theme)))
    assert (reading.board, reading.doubts) == (last.board, ())


def test_a_smaller_board_of_the_same_game_is_not_widened():
    scene = screenshot(rows=4, cols=6)
    assert read_board(scene.frame, pack=load_pack("orchard")).board == scene.board


@pytest.mark.parametrize("screen", SCREENS)
def test_a_pack_tells_look_alikes_and_blanks_apart_on_a_poor_screen(screen):
    recipe = Recipe(art="mahjong", face="bevel", blank=True, aspect=1.25, rows=8, cols=12)
    later = draw_scene(replace(recipe, screen=screen, left=0.6))
    assert outcome(later, read_board(later.frame, pack=pack_of(draw_scene(recipe)))) == "exact"


def test_a_faint_sprite_on_a_clear_plate_does_not_match_every_tile():
    recipe = Recipe(rows=11, cols=14, pitch=24, aspect=1.115, face="glass", backdrop="gradient", copies=2, shaped=True)
    later = draw_scene(replace(recipe, pitch=28, screen="night_light"), 1009)
    assert fault(later, read_board(later.frame, pack=pack_of(draw_scene(recipe, 1009)))) is None


def test_a_pack_reads_a_stretched_window():
    scene = screenshot()
    frame = cv2.resize(scene.frame, None, fx=1.6, fy=1)
    assert read_board(frame, pack=pack_of(scene)).board == scene.board


@pytest.mark.parametrize("theme", [Theme.ORCHARD, Theme.IVORY])
def test_kinds_that_the_pack_lacks_get_new_numbers(theme):
    scene = screenshot(theme=theme)
    pack = pack_of(scene)
    pack = replace(pack, kinds=pack.kinds[3:])
    reading = read_board(scene.frame, pack=pack)
    assert outcome(scene, reading) == "exact"
    assert len([kind for kind in reading.board.counts() if kind >= pack.next_number]) == 3


def test_blank_tiles_that_the_pack_lacks_are_not_taken_for_gaps():
    scene = draw_scene(Recipe(art="mahjong", face="grid", blank=True, rows=8, cols=12))
    pack = pack_of(scene)
    assert fault(scene, read_board(scene.frame, pack=replace(pack, kinds=pack.kinds[1:]))) is None


def test_a_pack_finds_blank_tiles_where_the_gaps_between_tiles_have_another_colour():
    scene = stages_of_a_game(3001)[AS_CALIBRATED]
    assert outcome(scene, read_board(scene.frame, pack=pack_of(scene))) == "exact"


def test_a_selected_tile_keeps_its_kind():
    scene = screenshot()
    tinted = painted(scene, next(iter(scene.board.tiles())), lambda pixels: pixels * (0.3, 0.9, 1))
    reading = read_board(tinted.frame, pack=pack_of(scene))
    assert (reading.board, reading.doubts) == (scene.board, ())


def test_a_hidden_tile_puts_its_kind_in_doubt():
    scene = screenshot()
    cell, kind = list(scene.board.tiles().items())[10]
    reading = read_board(painted(scene, cell, lambda _: 128).frame, pack=pack_of(scene))
    assert "odd count" in reading.doubts[0]
    assert reading.doubtful == {twin for twin, other in scene.board.tiles().items() if other == kind} - {cell}


def test_obstacles_and_empty_slots_are_learned():
    scene = draw_scene(Recipe(obstacles=3, slots=True, left=0.6))
    board = read_board(scene.frame, pack=pack_of(scene)).board
    assert board == scene.board
    assert {OBSTACLE, EMPTY} <= {board[cell] for cell in board.cells()}


def test_a_pack_of_another_game_says_so():
    with pytest.raises(WrongPack, match="'ivory' belongs to another game"):
        read_board(screenshot().frame, pack=load_pack("ivory"))


@pytest.mark.parametrize("frame", [bare_desktop(), bare_desktop()[:1, :1], bare_desktop()[:3]])
def test_a_screen_with_no_board_is_no_fault_of_the_pack(frame):
    pack = load_pack("meadow")
    assert read_board(frame, pack=pack) is None
    assert read_board(screenshot(theme="meadow").frame, pack=pack).confident


def test_a_region_partly_outside_the_picture_reads_in_the_whole_pictures_pixels():
    scene = screenshot()
    x, y, _, _ = outline(scene.lattice)
    assert outcome(scene, read_board(scene.frame, region=Region(x - 10, y - 10, 5000, 5000))) == "exact"


@pytest.mark.parametrize(
    ("region", "words"),
    [(Region(5, 5, 1, 1), "1x1 pixels"), (Region(0, 9, 400, 4), "400x4 pixels"), (Region(400, 0, 50, 50), "outside")],
)
def test_a_region_that_cannot_hold_a_board_is_refused(region, words):
    with pytest.raises(BadInput, match=words):
        read_board(bare_desktop(), region=region)


@pytest.mark.parametrize("with_pack", [False, True])
def test_a_region_with_rows_and_columns_gives_the_bounds_that_a_game_hides(with_pack):
    scene = screenshot(shift="down", left=24, seed=2)
    assert not any(scene.board.grid[0])
    pack = replace(load_pack("orchard"), surroundings=None) if with_pack else None
    reading = read_board(scene.frame, pack=pack, region=outline(scene.lattice), rows=6, cols=8)
    assert (reading.board.rows, reading.board.cols) == (6, 8)
    assert np.array_equal(np.sign(reading.board.grid), np.sign(scene.board.grid))
    assert reading.lattice.first == pytest.approx(Pixel(*scene.lattice.first), abs=4)


def test_more_rows_than_were_given_is_a_doubt():
    assert "more rows or columns" in read_board(screenshot().frame, rows=4).doubts[-1]


def test_more_rows_than_the_picture_can_hold_are_refused():
    with pytest.raises(BadInput, match="do not fit"):
        read_board(bare_desktop(), rows=5000, cols=8)


def test_a_size_alone_does_not_guess_where_on_the_screen_the_empty_row_lies():
    scene = draw_scene(Recipe(desktop=(1400, 900)))
    assert read_board(scene.frame, rows=7, cols=10).board.rows == 6


def test_a_pack_prefers_the_board_to_a_small_copy_that_is_nearer_its_own_size():
    pack = pack_of(draw_scene(Recipe(pitch=44)))
    scene = draw_scene(Recipe(pitch=96, miniature=True))
    assert outcome(scene, read_board(scene.frame, pack=pack)) == "exact"


def test_packs_read_most_games_exactly_at_every_stage(sample):
    smallest_first = 3, 2, 4, 5, 0, 1
    games = [stages_of_a_game(smallest_first[index]) for index in sample(2, 6)]
    packs = [pack_of(scenes[AS_CALIBRATED]) for scenes in games]
    tally = Counter(
        outcome(scene, read_board(scene.frame, pack=pack))
        for scenes, pack in zip(games, packs, strict=True)
        for scene in scenes.values()
    )
    assert tally["exact"] >= tally.total() * 5 // 6
    assert tally["wrong"] <= 1
