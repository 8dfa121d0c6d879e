"""The belief is a value, so these need no player: frames and times go in, and changes come out."""

import math
from random import Random

import pytest

from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.player.belief import Belief
from autoplayer.player.busy_time import BusyTime
from autoplayer.player.changes import Change
from autoplayer.player.learning.groups import MatchGroups
from autoplayer.player.learning.rule_beliefs import RuleBeliefs
from autoplayer.player.options import Options
from autoplayer.player.profile import Profile, Purpose
from autoplayer.player.selection import Click
from autoplayer.vision.tracker import Tracker
from tests.support.games import screenshot, small_game, true_lattice
from tests.support.practice import click


class Watched:
    """A practice game, and a belief in which its first pair has been clicked."""

    def __init__(self):
        self.desktop = desktop = small_game(seed=1)
        self.tracker = Tracker.learn(screenshot(desktop), true_lattice(desktop), desktop.board)
        self.rules = RuleBeliefs(Rules(), MatchGroups((), lambda *_: 0), [], Options(shift=Shift.NONE), print)
        self.move = desktop.game.level.solution[0]
        belief = Belief(desktop.board, self.tracker.look(screenshot(desktop)), 0.0)
        for cell, purpose in zip(self.move, (Purpose.SELECT, Purpose.PAIR), strict=True):
            belief = belief.after_pointing(cell, 0.0).after_click(Click(cell, purpose, self.move), 0.0, self.rules)
        self.clicked = belief

    def changes(self, frame, seconds):
        belief, view, found = self.clicked, self.tracker.look(frame), []
        for step in range(round(seconds / 0.05)):
            belief, confirmed, *_ = belief.after_look(view, step * 0.05, Profile(), self.rules)
            found += [confirmed.change] if confirmed else []
        return found, belief


def test_a_pair_that_went_is_confirmed_and_the_earlier_belief_is_untouched():
    watched = Watched()
    click(watched.desktop, *watched.move)
    watched.desktop.sleep(1)
    changes, belief = watched.changes(screenshot(watched.desktop), 1)
    assert (changes, belief.board) == ([Change.TAKEN], watched.desktop.board)
    assert len(watched.clicked.pairs) == 1


def test_a_pair_that_stays_is_given_its_time_before_it_counts_as_refused():
    watched = Watched()
    frame = screenshot(watched.desktop)
    assert (watched.changes(frame, 1)[0], watched.changes(frame, 4)[0]) == ([], [Change.NOT_TAKEN])


@pytest.mark.parametrize("brightness", [0, 0.5], ids=["black", "dimmed"])
def test_a_dark_frame_confirms_nothing(brightness):
    watched = Watched()
    changes, belief = watched.changes((screenshot(watched.desktop) * brightness).astype("uint8"), 5)
    assert (changes, belief.is_settled) == ([], False)


def test_a_shuffle_is_believed_only_once_it_has_lasted():
    watched = Watched()
    watched.desktop.game.level.shuffle()
    frame = screenshot(watched.desktop)
    assert watched.changes(frame, 0.2)[0] == []
    changes, belief = watched.changes(frame, 1)
    assert (changes, belief.board) == ([Change.REARRANGED], watched.desktop.board)


@pytest.mark.parametrize("true_seconds", [0.35, 0.5, 1.0])
def test_the_busy_time_is_found_with_few_ignored_clicks(true_seconds):
    busy, ignored = BusyTime(), 0
    for _ in range(60):
        at = max(busy.seconds, 0.3)
        while at < true_seconds:
            busy.ignored(at, 0.3, drops_clicks=False)
            at, ignored = at + 0.2, ignored + 1
        busy.heard(at)
    assert true_seconds - 0.03 < busy.seconds < true_seconds + 0.07
    assert ignored < 12


def test_dropped_clicks_do_not_drive_the_busy_time_up_over_a_long_run():
    busy, chance = BusyTime(), Random(0)
    for _ in range(1000):
        at = busy.seconds
        if chance.random() < 0.1:
            busy.ignored(at, 0.3, drops_clicks=True)
            at = math.inf
        busy.heard(at)
    assert busy.seconds < 0.3
