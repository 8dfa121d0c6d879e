from itertools import combinations

import numpy as np
import pytest

from autoplayer.devices import crop
from autoplayer.game.board import OBSTACLE
from autoplayer.practice.art.tiles import Look, tile
from autoplayer.practice.settings import GROUPS, Settings, Theme
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.practice.view import View
from tests.support.practice import click, look, play_until, point_at


def small(**fields):
    return SimulatedDesktop(Settings(rows=4, cols=6, tile_size=40, **fields))


def cell_picture(desktop, frame, cell):
    layout = desktop.game.layout
    x, y = map(int, layout.centre(cell))
    return frame[y - 12 : y + 12, x - 17 : x + 17]


def changed_cells(desktop, before, after):
    cells = desktop.board.cells()
    return {c for c in cells if not np.array_equal(cell_picture(desktop, before, c), cell_picture(desktop, after, c))}


@pytest.mark.parametrize("theme", Theme)
def test_every_two_pictures_of_a_theme_differ_plainly(theme):
    kinds = [OBSTACLE, *range(1, GROUPS[-1][-1] + 1)]
    pictures = {kind: tile(theme, kind, Look.PLAIN, 40, 40).colour.astype(int) for kind in kinds}
    for a, b in combinations(kinds, 2):
        assert (np.abs(pictures[a] - pictures[b]).max(axis=2) > 60).sum() >= 12, (a, b)


@pytest.mark.parametrize(
    "fields",
    [
        {"shift": "down", "obstacles": 2},
        {"theme": "meadow", "shift": "split-h", "linger": True, "faults": ["sparks", "hover", "hint"]},
        {"theme": "ivory", "faults": ["animated-background", "window-resized", "pause", "dialog", "shuffle"]},
    ],
)
def test_repainting_what_changed_gives_the_same_frame_as_painting_afresh(fields):
    desktop = small(**fields)
    view, copy = View(desktop.game), None
    while not desktop.game.button:
        click(desktop, *desktop.game.level.free_pair or ())
        desktop.sleep(0.5 if desktop.game.ongoing else 0.14)
        changed = view.refresh()
        if copy is None or copy.shape != view.frame.shape:
            copy = np.zeros_like(view.frame)
        for region in changed:
            crop(copy, region)[:] = crop(view.frame, region)
        fresh = View(desktop.game)
        fresh.refresh()
        assert np.array_equal(view.frame, fresh.frame)
        assert np.array_equal(copy, fresh.frame)
    assert desktop.pairs > 6


def test_a_still_game_repaints_nothing():
    desktop = small()
    view = View(desktop.game)
    assert view.refresh()
    desktop.sleep(1)
    assert (view.refresh(), view.moving) == ([], False)


@pytest.mark.parametrize("theme", Theme)
def test_a_selection_shows_on_its_own_tile_alone(theme):
    desktop = small(theme=theme)
    before, cell = look(desktop), desktop.game.level.solution[0].first
    click(desktop, cell)
    assert changed_cells(desktop, before, look(desktop)) == {cell}


def test_highlights_fall_on_the_hovered_the_hinted_and_the_first_selected_tiles():
    plain = look(small())
    hover, hint, selected = (small(faults=[fault]) for fault in ("hover", "hint", "selected-at-start"))
    cell = hover.game.level.solution[0].first
    hover.move(point_at(hover, cell))
    assert changed_cells(hover, plain, look(hover)) == {cell}
    assert changed_cells(hint, plain, look(hint)) == set(hint.game.level.free_pair)
    assert changed_cells(selected, plain, look(selected)) == {selected.game.level.selected}


def test_sparks_fly_over_other_tiles_and_leave_no_trace():
    sparkling, plain = small(faults=["sparks"]), small()
    for desktop in (sparkling, plain):
        play_until(desktop, lambda: True)
    assert changed_cells(plain, look(plain), look(sparkling)) & plain.board.tiles().keys()
    sparkling.sleep(1)
    assert np.array_equal(look(plain), look(sparkling))


def test_an_animated_background_moves_behind_still_tiles():
    desktop = small(faults=["animated-background"])
    before = look(desktop)
    desktop.sleep(0.5)
    after = look(desktop)
    assert (before != after).any(axis=2).mean() > 0.02
    assert not changed_cells(desktop, before, after)


def test_a_phone_mirror_blurs_the_picture_a_little():
    assert 1 < np.abs(look(small(faults=["phone-mirror"])).astype(int) - look(small())).mean() < 8


def test_an_impostor_looks_the_same_as_a_kind_that_it_does_not_match():
    desktop = small(faults=["impostor"])
    cells = {kind: cell for cell, kind in desktop.board.tiles().items()}
    [pair] = [(cells[impostor], cells[model]) for impostor, model in desktop.game.level.disguises.items()]
    frame = look(desktop)
    assert np.array_equal(*(cell_picture(desktop, frame, cell) for cell in pair))
    click(desktop, *pair)
    assert (desktop.pairs, desktop.refused) == (0, 1)


def test_tiles_are_seen_on_their_way_when_they_slide():
    desktop = small(shift="down", link_seconds=0, slide_seconds=1)
    for move in desktop.game.level.solution:
        desktop.sleep(1)
        click(desktop, *move)
        if slid := desktop.game.animations and desktop.game.animations[-1].slid:
            break
    start = look(desktop)
    desktop.sleep(0.7)
    middle = look(desktop)
    desktop.sleep(0.7)
    assert changed_cells(desktop, start, middle) & changed_cells(desktop, middle, look(desktop)) >= slid.keys()
