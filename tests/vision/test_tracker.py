from dataclasses import replace

import cv2
import numpy as np
import pytest

from autoplayer.game.board import EMPTY, Cell
from autoplayer.geometry import Pixel
from autoplayer.practice.settings import Theme
from autoplayer.vision.labeller import COVERED
from autoplayer.vision.tracker import Tracker
from tests.support.games import screenshot, small_game, true_lattice
from tests.support.practice import play_until
from tests.support.scenes.backdrops import BACKDROPS
from tests.support.scenes.boards import Recipe, as_frame, draw_scene
from tests.support.scenes.layouts import ruled_table
from tests.support.scenes.scoring import box


def tracking(desktop):
    return Tracker.learn(screenshot(desktop), true_lattice(desktop), desktop.board)


@pytest.mark.parametrize("faults", [[], ["phone-mirror", "animated-background"]])
@pytest.mark.parametrize("theme", Theme)
def test_a_shuffled_board_is_read_from_the_faces_of_the_first(theme, faults):
    desktop = small_game(theme=theme, cols=12, faults=faults)
    tracker = tracking(desktop)
    play_until(desktop, lambda: desktop.pairs == 12)
    desktop.sleep(1)
    desktop.game.level.shuffle()
    assert tracker.look(screenshot(desktop)).kinds.clip(0).tolist() == [list(row) for row in desktop.board.grid]


@pytest.mark.parametrize("theme", Theme)
def test_a_selection_changes_its_own_cell_and_video_noise_changes_none_far_from_it(theme):
    desktop = small_game(theme=theme, faults=["phone-mirror"])
    tracker = tracking(desktop)
    before = tracker.look(screenshot(desktop))
    desktop.game.level.selected = Cell(2, 3)
    view = tracker.look(screenshot(desktop))
    changed = [cell for cell in desktop.board.cells() if view.changed(cell, before)]
    assert (2, 3) in changed
    assert all(abs(row - 2) <= 1 and abs(col - 3) <= 1 for row, col in changed)


def test_a_white_window_is_not_a_blank_white_tile():
    desktop = small_game(theme="ivory")
    frame, lattice, blank = screenshot(desktop), true_lattice(desktop), desktop.board[Cell(0, 0)]
    for cell in (cell for cell, kind in desktop.board.tiles().items() if kind == blank):
        x, y = map(int, lattice.centre(cell))
        frame[y - 23 : y + 23, x - 19 : x + 19] = 255
    tracker = Tracker.learn(frame, lattice, desktop.board)
    assert tracker.look(frame).shows(Cell(0, 0), blank)
    assert (tracker.look(np.full_like(frame, 255)).kinds == COVERED).all()


def test_a_highlight_is_seen_under_a_link_that_hides_the_picture():
    desktop, cell = small_game(theme="ivory"), Cell(2, 3)
    tracker = tracking(desktop)
    unlit = tracker.look(screenshot(desktop))
    desktop.game.level.selected = cell
    lit = tracker.look(screenshot(desktop))
    x, y = map(int, desktop.centre(cell))
    linked = cv2.line(lit.frame.copy(), (x, y), (x, y + 80), (255, 0, 0), 10)
    assert tracker.look(linked).keeps_highlight(cell, unlit, lit)
    assert not unlit.keeps_highlight(cell, unlit, lit)


def test_a_board_partly_off_the_frame_shows_the_rest():
    desktop = small_game()
    lattice = true_lattice(desktop)
    cut = int(lattice.centre(Cell(0, 2)).x - lattice.pitch_x / 2)
    moved = replace(lattice, first=Pixel(lattice.first.x - cut, lattice.first.y))
    view = Tracker(moved, tracking(desktop).labeller).look(screenshot(desktop)[:, cut:])
    assert view.kinds.tolist() == [[COVERED, COVERED, *row[2:]] for row in desktop.board.grid]


def test_pictures_are_known_by_their_insides_when_a_highlight_turns_a_dark_face_bright():
    scene = draw_scene(Recipe(face="bare", pitch=56))
    ground = (scene.frame == scene.frame[-1, -1]).all(axis=2, keepdims=True)
    dark, bright = (np.where(ground, np.uint8(colour), scene.frame) for colour in ((50, 30, 40), (80, 215, 255)))
    view = Tracker.learn(dark, scene.lattice, scene.board).look(bright)
    assert np.mean(view.kinds == scene.board.grid) > 0.35  # By their outlines alone, 0.07.
    assert not view.plain.any()


def tracking_with_ground(scene):
    tracker = Tracker.learn(scene.frame, scene.lattice, scene.board)
    tracker.learn_ground(tracker.look(scene.frame), scene.board)
    return tracker


def test_a_cell_is_empty_when_it_shows_the_ground_and_covered_when_it_shows_something_else():
    scene = draw_scene(Recipe(left=0.6))
    tracker, frame = tracking_with_ground(scene), scene.frame.copy()
    gone, hidden, lit = list(scene.board.tiles())[:3]
    frame[box(scene, gone, gone)], frame[box(scene, hidden, hidden)] = frame[-1, -1], (200, 30, 200)
    frame[box(scene, lit, lit)] = frame[box(scene, lit, lit)] * (0.3, 0.9, 1)
    view = tracker.look(frame)
    assert view.kinds.tolist() == np.array(scene.board.with_cells({gone: EMPTY, hidden: COVERED}).grid).tolist()
    assert {cell for cell in scene.board.tiles() if not view.plain[cell]} == {gone, hidden, lit}


def test_the_ground_of_a_photograph_is_remembered_for_each_cell():
    scene = draw_scene(Recipe(backdrop="real_photograph", left=0.5))
    holes = np.array(scene.board.grid) == EMPTY
    frame = scene.frame.copy()
    frame[0, 0] += 1
    assert np.mean(tracking_with_ground(scene).look(frame).kinds[holes] == EMPTY) > 0.9


def test_an_empty_cell_of_a_ruled_table_has_no_trace_of_a_small_symbol():
    scene = ruled_table(seed=0)
    view = tracking_with_ground(scene).look(scene.frame)
    assert np.array_equal(view.traces.any(axis=2), np.array(scene.board.grid) > EMPTY)


def test_a_board_that_a_dialog_has_dimmed_is_covered():
    scene = draw_scene(Recipe(left=0.1))
    tracker, frame = tracking_with_ground(scene), scene.frame.copy()
    frame[0, 0] += 1
    assert tracker.look(frame).plain.sum() == len(scene.board.tiles())
    assert (tracker.look(frame // 5 * 2).kinds == COVERED).all()


def test_bare_sprites_are_followed_over_a_photograph_that_moves():
    scene = draw_scene(Recipe(face="bare", pitch=52, left=0.7))
    ground = (scene.frame == scene.frame[-1, -1]).all(axis=2, keepdims=True)
    height, width = ground.shape[:2]
    photograph = as_frame(BACKDROPS["real_photograph"](np.random.default_rng(0), (width + 60, height)))
    first, later = (np.where(ground, photograph[:, left : left + width], scene.frame) for left in (0, 60))
    view = Tracker.learn(first, scene.lattice, scene.board).look(later)
    assert np.mean(view.kinds.clip(0) == scene.board.grid) > 0.97


def test_a_blank_tile_whose_rim_has_changed_can_still_be_made_out():
    scene = draw_scene(Recipe(art="mahjong", face="block", blank=True, left=0.8, rows=8, cols=10))
    tracker = Tracker.learn(scene.frame, scene.lattice, scene.board)
    view = tracker.look(scene.frame)
    tracker.learn_ground(view, scene.board)
    blank = min(scene.board.tiles(), key=lambda cell: view.crops[cell][9:-9, 9:-9].std(axis=(0, 1)).max())
    frame, (x, y) = scene.frame.copy(), scene.lattice.centre(blank)
    across, down = scene.lattice.pitch_x * 0.42, scene.lattice.pitch_y * 0.42
    cv2.rectangle(frame, (round(x - across), round(y - down)), (round(x + across), round(y + down)), (40, 0, 90), 3)
    changed = tracker.look(frame)
    assert (changed.plain[blank], changed.possible[blank][scene.board[blank]]) == (False, True)


def test_a_blank_tile_is_still_read_when_its_neighbours_go_and_the_table_shows_at_its_rim():
    scene = draw_scene(Recipe(art="mahjong", face="grid", blank=True, rows=8, cols=10))
    frame, half = scene.frame.copy(), round(scene.lattice.pitch_x / 2)
    centres = {cell: np.round(scene.lattice.centre(cell)).astype(int) for cell in scene.board.tiles()}
    blank = next(cell for cell, kind in scene.board.tiles().items() if kind == 1)
    for centre in centres.values():  # Only a faint seam parts the tiles.
        face = scene.frame[centres[blank][1], centres[blank][0]].tolist()
        cv2.rectangle(frame, centre - half, centre + half - 1, face, 7)
    for centre in centres.values():
        cv2.rectangle(frame, centre - half, centre + half - 1, (170, 170, 170))
    tracker = Tracker.learn(frame, scene.lattice, scene.board)
    (x, y), alone = centres[blank], np.full_like(frame, (30, 110, 30))
    tile = np.s_[y - half + 1 : y + half - 1, x - half + 1 : x + half - 1]
    alone[tile] = frame[tile]
    assert np.argwhere(tracker.look(alone).kinds == 1).tolist() == [list(blank)]
    assert (tracker.look(np.full_like(frame, face)).kinds == COVERED).all()


def test_a_faint_selection_is_seen_though_most_of_the_last_tiles_have_changed_too():
    scene = draw_scene(Recipe(left=2 / 30))
    tracker = Tracker.learn(scene.frame, scene.lattice, scene.board)
    before, frame = tracker.look(scene.frame), scene.frame.copy()
    unlit, *lit = scene.board.tiles()
    for cell in lit:
        frame[box(scene, cell, cell)] = frame[box(scene, cell, cell)].clip(6) - 6
    view = tracker.look(frame)
    assert all(view.plain[cell] and view.changed(cell, before) for cell in lit)
    assert not view.changed(unlit, before)
