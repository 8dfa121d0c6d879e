"""Which of the boards in sight a run may play."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from autoplayer.devices import Shot, bounds
from autoplayer.game.board import Board
from autoplayer.game.rules import Rules
from autoplayer.geometry import Region
from autoplayer.player.finding.finder import Sighting
from autoplayer.player.finding.scout import Scout, _tells_more
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.options import Chosen, Options
from autoplayer.player.probation import Probation
from autoplayer.player.profile import Profile
from autoplayer.render.overlay import cell_box
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading
from tests.support.games import screenshot, small_game, true_lattice


def showing(frames):
    """A screen that shows the last of these."""
    whole = Region(0, 0, *frames[0].shape[1::-1])
    return SimpleNamespace(
        areas=lambda: [whole], grab=lambda area: Shot(frames[-1][area.y : area.bottom, area.x : area.right], area)
    )


def test_a_few_scattered_twins_that_the_game_never_showed_are_not_its_next_level():
    frames = [screenshot(small_game(theme="orchard"))]
    scout = Scout(screen := showing(frames), Options(), list)
    scout.adopt(scout.candidates()[0].open(screen))
    other = small_game(theme="ivory", cols=12)
    frames.append(screenshot(other))
    assert len(scout.candidates()) == 1
    kept = {cell for cell, kind in other.board.tiles().items() if kind <= 4}
    frames.append(screenshot(other))
    for cell in other.board.tiles().keys() - kept:
        left, top, right, bottom = cell_box(true_lattice(other), cell)
        frames[-1][top:bottom, left:right] = 60
    assert Scout(screen, Options(), list).candidates()
    assert scout.candidates() == []


def picked(frame, place):
    return Chosen(Shot(frame, bounds(frame)), read_board(frame, region=place), place, None)


def test_only_the_board_that_the_user_picked_is_tried():
    left, right = small_game(theme="orchard"), small_game(theme="ivory")
    frames = [np.hstack([screenshot(left), screenshot(right)])]
    for place in (left.window, right.window._replace(x=720 + right.window.x)):
        scout = Scout(showing(frames), Options(chosen=picked(frames[0], place)), list)
        [sighting] = scout.candidates()
        assert place.holds(sighting.centre)
        assert scout.another(sighting) is None


def test_another_board_that_has_taken_the_place_of_the_picked_one_is_left_alone():
    first = small_game(theme="orchard")
    screen = showing([screenshot(small_game(theme="ivory"))])
    assert Scout(screen, Options(chosen=picked(screenshot(first), first.window)), list).candidates() == []


def test_twins_in_a_toolbar_below_a_dead_end_are_not_the_rest_of_the_deal():
    desktop = small_game(rows=4, cols=6)
    scout = Scout(desktop, Options(), list)
    opening = scout.candidates()[0].open(desktop)
    ours, lattice = opening.board, opening.sighting.reading.lattice
    rules = opening.rule_beliefs(Rules(), Options(), print)
    known = Knowledge(opening, rules, Profile(), Probation(passed=True), desktop.now(), print)
    known.taken = 1
    known.looked(opening.capture.look(), desktop.now() + 1)

    def tells_more(row):
        reading = Reading(Board.of([*ours.grid, row]), replace(lattice, rows=lattice.rows + 1))
        return _tells_more(Sighting(opening.sighting.shot, reading), opening.capture, known)

    assert not tells_more([20, 21, 22, 22, 20, 21])
    assert tells_more([1, 1, 2, 2, 3, 3])
