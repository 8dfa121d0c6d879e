"""What games in a browser do: transitions, late removal, bright selections and a context menu."""

import math
from unittest.mock import patch

import cv2
import numpy as np
import pytest

from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.player.events import Progressed, Said
from autoplayer.player.finding.finder import Opening
from autoplayer.player.learning.groups import MatchGroups
from autoplayer.player.policy import Policy
from tests.support.filtered import Filtered
from tests.support.games import assert_won, lost_deal, play, small_game
from tests.support.practice import point_at

pytestmark = pytest.mark.usefixtures("without_ocr")


class Fading(Filtered):
    """Each change comes in gradually."""

    shown, shown_at = None, 0.0

    def repaint(self, frame):
        if self.shown is None:
            self.shown = frame.astype(np.float32)
        cv2.accumulateWeighted(frame, self.shown, 1 - math.exp((self.shown_at - self.now()) / 0.06))
        self.shown_at = self.now()
        return cv2.convertScaleAbs(self.shown)


class Dazzling(Filtered):
    """A selected tile looks like a tinted tile of another kind."""

    def repaint(self, frame):
        if cell := self.game.level.selected:
            other = next((each for each, kind in self.board.tiles().items() if kind != self.board[cell]), cell)
            (x, y), (other_x, other_y) = point_at(self, cell), point_at(self, other)
            picture = frame[other_y - 20 : other_y + 20, other_x - 20 : other_x + 20]
            self.paint(frame, Region(x - 20, y - 20, 40, 40), picture * (0.6, 0.9, 1))
        return frame


class WithMenu(Filtered):
    """After its first pair, deaf until the right button has opened a menu, which the next click only closes."""

    menu, menus = None, 0

    def repaint(self, frame):
        if self.menu:
            self.paint(frame, self.menu, 250)
        return frame

    def press(self, *, secondary=False):
        if secondary:
            self.menu, self.menus = Region(*self.position(), 150, 150), self.menus + 1
        elif self.menu:
            assert not self.menu.holds(self.position())
            self.menu = None
        elif self.menus or not self.pairs:
            self._desktop.press()


def test_it_learns_to_wait_for_taken_tiles_that_still_block(sample):
    games = [
        small_game(seed=seed, cols=14, linger=True, link_seconds=0.5, faults=["late-removal"]) for seed in sample(2, 4)
    ]
    for desktop in games:
        assert_won(desktop, play(desktop))
    assert 0 < sum(desktop.refused for desktop in games) < sum(desktop.pairs for desktop in games) / 2


def test_a_hover_that_fades_in_does_not_pass_for_a_selection_again_and_again():
    desktop = Fading(small_game(seed=3, faults=["hover"], link_seconds=0.5, selection="follows"))
    result = play(desktop)
    assert_won(desktop, result)
    assert result.pairs == desktop.pairs
    assert result.refused <= 4


def test_a_selected_tile_in_disguise_is_not_taken_for_a_shuffle(monkeypatch):
    groups = MatchGroups((), lambda *_: 0)
    groups.suspect(range(1, 5))  # So that it tries pictures that do not match.
    monkeypatch.setattr(Opening, "groups", lambda _: groups)
    desktop, events = Dazzling(small_game(seed=4, selection="follows")), []
    assert_won(desktop, play(desktop, events.append))
    assert desktop.refused
    counts = [len(event.board.tiles()) for event in events if isinstance(event, Progressed)]
    assert all(count % 2 == 0 for count in counts)
    assert counts == sorted(counts, reverse=True)


@pytest.mark.parametrize("game", [{"seed": 5}, {"seed": 9, "rows": 4, "cols": 6}], ids=["within", "on the edge"])
def test_a_menu_that_its_right_click_opened_is_closed_and_not_opened_again(game):
    desktop = WithMenu(small_game(**game))
    assert_won(desktop, play(desktop))
    assert desktop.menus == 1


class Phone(Filtered):
    """A screenshot takes 0.6 s and a tap 0.3 s."""

    looks = 0

    def grab(self, area):
        self.looks += 1
        shot = self._desktop.grab(area)
        self.sleep(0.6)
        return shot

    def press(self, **button):
        self.sleep(0.3)
        self._desktop.press(**button)


def test_a_device_that_is_slow_to_show_gets_few_looks_for_each_pair():
    desktop = Phone(small_game(seed=1, cols=14))
    assert_won(desktop, play(desktop))
    assert desktop.looks < 2.5 * desktop.pairs


def test_the_pair_before_a_dead_end_is_clicked_only_when_no_other_is_on_its_way_out():
    desktop, lingering = lost_deal(linger=True, link_seconds=0.5, cols=10), []

    def watch(_):
        if desktop.stuck and not lingering:
            lingering.append(sum(desktop.now() < each.link_end - 0.15 for each in desktop.game.animations))

    play(desktop, watch, lane=False, shift=Shift.NONE)
    assert lingering == [1]


def test_pairs_that_are_on_their_way_out_together_slide_in_different_cells():
    desktop, overlaps = small_game(seed=1, cols=14, shift="left", linger=True, link_seconds=0.5), []
    policy_decide = Policy.decide

    def decide(self, known, now):
        overlaps.append((len(known.belief.pairs), np.sum([pair.changing for pair in known.belief.pairs], axis=0).max()))
        return policy_decide(self, known, now)

    with patch.object(Policy, "decide", decide):
        assert_won(desktop, play(desktop))
    assert max(pending for pending, _ in overlaps) > 1
    assert max(shared for _, shared in overlaps) == 1


class Stained(Filtered):
    """One click is lost, and its tile looks selected from then on."""

    stained = None

    def press(self, *, secondary=False):
        if self.pairs == 5 and not self.stained and not self.game.level.selected:
            self.stained = self.game.layout.cell_at(self.game.pointer)
        else:
            self._desktop.press(secondary=secondary)

    def repaint(self, frame):
        if self.stained and self.board[self.stained]:
            x, y = point_at(self, self.stained)
            self.paint(frame, Region(x - 19, y - 19, 38, 5), (255, 0, 0))
        return frame


def test_a_tile_that_only_looks_selected_is_clicked_again_and_teaches_no_rule():
    desktop, events = Stained(small_game(seed=2, selection="follows")), []
    assert_won(desktop, play(desktop, events.append, pace_seconds=0.6))
    assert desktop.stained
    assert not any("sorting" in event.text for event in events if isinstance(event, Said))


class Hanging(Filtered):
    """It takes no click once so many tiles are left."""

    def __init__(self, desktop, tiles):
        super().__init__(desktop)
        self.tiles = tiles

    def press(self, *, secondary=False):
        if len(self.board.tiles()) > self.tiles:
            self._desktop.press(secondary=secondary)


@pytest.mark.parametrize("tiles", [2, 4])
def test_last_tiles_that_take_no_click_are_no_obstacles_on_a_cleared_board(tiles, short_game):
    desktop = Hanging(short_game(seed=1), tiles)
    assert (play(desktop).outcome, len(desktop.board.tiles())) == ("stuck", tiles)


class Punishing(Filtered):
    """After a second click on a tile it ignores clicks for a second, and only then drops the selection."""

    busy, right_clicks = False, 0

    def press(self, *, secondary=False):
        level, cell = self.game.level, self.game.layout.cell_at(self.game.pointer)
        self.right_clicks += secondary
        if not self.busy and level.selected == cell:
            self.busy = True
            self.game.timeline.after(1, self._forgive)
        elif not self.busy:
            self._desktop.press(secondary=secondary)

    def _forgive(self):
        self.busy, self.game.level.selected = False, None


def test_a_game_that_is_slow_to_drop_a_selection_gets_no_right_click(short_game):
    desktop = Punishing(short_game(seed=1, lane=False, selection="follows"))
    assert_won(desktop, play(desktop))
    assert desktop.refused
    assert desktop.right_clicks == 0


class Unlit(Filtered):
    """A selection does not show once few tiles are left."""

    def grab(self, area):
        level = self.game.level
        selected, level.selected = level.selected, level.selected if len(self.board.tiles()) > 8 else None
        shot = self._desktop.grab(area)
        level.selected = selected
        return shot


def test_a_click_that_did_not_show_is_followed_by_one_on_the_twin(short_game):
    desktop, events = Unlit(short_game(seed=1)), []
    play(desktop, events.append, pace_seconds=0.6)
    assert desktop.levels_won == 1
    assert not any("obstacle" in event.text for event in events if isinstance(event, Said))


class Polling(Filtered):
    """It looks at the button 30 times a second, and so misses a press that ends between two looks."""

    def press(self, *, secondary=False):
        self.pressed = (self.now(), secondary)

    def release(self):
        pressed_at, secondary = self.pressed
        if int(30 * pressed_at) < int(30 * self.now()):
            self._desktop.press(secondary=secondary)
        self._desktop.release()


def test_it_learns_to_hold_the_button_for_a_game_that_misses_short_presses():
    desktop = Polling(small_game(seed=1, link_seconds=0.5))
    result = play(desktop)
    assert_won(desktop, result)
    assert result.refused <= 3
    assert result.seconds < 1.3 * desktop.pairs  # On the game's virtual clock.
