"""The user stays in charge of the mouse. Times are on the game's virtual clock."""

import signal
import threading

import numpy as np
import pytest

from autoplayer.devices import Shot, WallClock
from autoplayer.game.board import Cell
from autoplayer.geometry import Point
from autoplayer.player.endings import Cause, Stop
from autoplayer.player.events import Clicked, Said
from autoplayer.player.evidence import in_sight
from autoplayer.player.options import Options
from autoplayer.player.profile import Profile
from autoplayer.player.safety import SafePointer
from autoplayer.player.session import Session
from autoplayer.practice.settings import Fault
from autoplayer.vision.tracker import Tracker
from tests.support.games import assert_won, play, screenshot, small_game, true_lattice
from tests.support.practice import click, play_until, point_at

pytestmark = pytest.mark.usefixtures("without_ocr")


def test_with_no_board_on_the_screen_it_waits_and_never_clicks():
    desktop = small_game()
    play_until(desktop)
    clicks, start = desktop.clicks, desktop.now()
    result = play(desktop, wait_seconds=4)
    assert (result.outcome, result.first_click_seconds, desktop.clicks) == ("no-board", None, clicks)
    assert 4 <= desktop.now() - start < 5


def test_it_waits_for_a_board_that_shows_late(monkeypatch, short_game):
    desktop = short_game()
    grab = desktop.grab

    def behind_a_terminal_at_first(area):
        shot = grab(area)
        return shot if desktop.now() > 5 else Shot(np.zeros_like(shot.frame), area)

    monkeypatch.setattr(desktop, "grab", behind_a_terminal_at_first)
    result = play(desktop)
    assert_won(desktop, result)
    assert result.first_click_seconds > 5


def test_a_game_already_begun_is_finished():
    desktop = small_game(seed=1, cols=12)
    play_until(desktop, lambda: desktop.pairs == 12)
    result = play(desktop)
    assert (desktop.levels_won, result.pairs, desktop.stray_clicks) == (1, 24, 0)


def test_it_does_not_click_while_a_person_moves_the_mouse(short_game):
    desktop, notes, clicks_against_the_hand = short_game(faults=["person"]), [], []

    def watch(event):
        if isinstance(event, Clicked) and Fault.PERSON in desktop.game.ongoing:
            clicks_against_the_hand.append(event)
        elif isinstance(event, Said):
            notes.append(event.text)

    assert_won(desktop, play(desktop, watch))
    assert any(note.startswith("Paused") for note in notes)
    assert not clicks_against_the_hand


def test_pairs_that_a_person_takes_during_a_pause_are_followed(short_game):
    desktop = short_game(seed=2, faults=["person"])

    def take_a_pair_by_hand(event):
        if isinstance(event, Said) and event.text.startswith("Paused"):
            desktop.sleep(2)
            desktop.game.level.selected = None
            click(desktop, *desktop.game.level.free_pair)

    result = play(desktop, take_a_pair_by_hand)
    assert (desktop.levels_won, result.outcome, result.pairs) == (1, "cleared", desktop.pairs - 1)


@pytest.mark.parametrize("at_seconds", [0.1, 0.7, 2.0, 3.33])
def test_the_mouse_in_a_corner_stops_it_within_a_tenth_of_a_second(at_seconds):
    desktop = small_game()
    desktop.game.timeline.after(at_seconds, lambda: desktop._put_pointer(Point(0, 0)))
    session = Session(desktop, desktop, desktop, Options())
    assert (session.run().outcome, session.cause, desktop.button_down) == ("stopped", Cause.USER, False)
    assert desktop.now() - at_seconds <= 0.1


def test_the_corner_stops_it_in_the_middle_of_a_long_thought():
    desktop = small_game()
    hand = SafePointer(desktop, WallClock(), lambda _: None, None)
    desktop.move(Point(0, 0))

    def think_for_a_minute():
        with hand.thinking():
            for _ in range(6000):
                threading.Event().wait(0.01)

    with pytest.raises(Stop, match="corner"):
        think_for_a_minute()


def test_a_stop_during_a_thought_is_not_lost_where_sigint_is_ignored():
    desktop = small_game()
    hand, handler = (
        SafePointer(desktop, WallClock(), lambda _: None, None),
        signal.signal(signal.SIGINT, signal.SIG_IGN),
    )
    desktop.move(Point(0, 0))
    try:
        with pytest.raises(Stop, match="corner"), hand.thinking():
            threading.Event().wait(0.3)
    finally:
        signal.signal(signal.SIGINT, handler)


def test_ctrl_c_while_the_button_is_down_lets_go_of_it(monkeypatch):
    desktop = small_game()
    press = desktop.press

    def press_and_interrupt(**button):
        press(**button)
        raise KeyboardInterrupt

    monkeypatch.setattr(desktop, "press", press_and_interrupt)
    assert (play(desktop).outcome, desktop.clicks, desktop.button_down) == ("stopped", 1, False)


def test_a_pointer_that_arrives_late_is_not_taken_for_a_person(monkeypatch):
    desktop, hand_reads = small_game(), []
    hand = SafePointer(desktop, desktop, hand_reads.append, None)
    old, target = desktop.position(), Point(300, 200)
    places = iter([old, old, target, target])
    monkeypatch.setattr(desktop, "position", lambda: next(places))
    hand.move(target)
    assert not hand_reads


@pytest.mark.parametrize("linger", [False, True])
def test_max_moves_bounds_a_run(linger):
    desktop = small_game(linger=linger)
    result = play(desktop, max_moves=7)
    assert (result.outcome, result.pairs, desktop.pairs) == ("stopped", 7, 7)


def test_the_timeout_bounds_a_run():
    desktop = small_game()
    result = play(desktop, timeout_seconds=3)
    assert (result.outcome, desktop.button_down) == ("stopped", False)
    assert 3 <= result.seconds <= 3.1


@pytest.fixture
def short_endurance(monkeypatch):
    """While a tile stays hidden the pointer never rests, so each second of the game costs hundreds of reads."""
    monkeypatch.setattr(Options, "endurance_seconds", 1.5)


def test_a_tooltip_that_opens_as_the_pointer_arrives_is_not_clicked(monkeypatch, short_endurance, short_game):
    desktop = short_game(seed=1)
    grab, start = desktop.grab, desktop.position()

    def with_a_tooltip_under_the_pointer(area):
        shot = grab(area)
        if desktop.position() != start:
            x, y = map(int, shot.to_pixel(desktop.position()))
            shot.frame[max(y - 22, 0) : y + 22, max(x - 22, 0) : x + 22] = 200
        return shot

    monkeypatch.setattr(desktop, "grab", with_a_tooltip_under_the_pointer)
    assert (play(desktop).outcome, desktop.clicks) == ("stuck", 0)


def test_a_popup_is_not_taken_for_a_hover_highlight(monkeypatch, short_endurance, short_game):
    desktop = short_game(seed=1, faults=["hover"])
    grab, clicks_before_it = desktop.grab, []

    def with_a_popup_over_the_third_pair(area):
        shot = grab(area)
        if desktop.pairs >= 2 and desktop.game.layout.cell_at(desktop.game.pointer) in desktop.board.tiles():
            clicks_before_it.append(desktop.clicks)
            x, y = map(int, shot.to_pixel(desktop.position()))
            shot.frame[max(y - 30, 0) : y + 30, max(x - 30, 0) : x + 30] = 240
        return shot

    monkeypatch.setattr(Profile, "gap_seconds", 0.04)  # With no gap, the press comes before the popup.
    monkeypatch.setattr(desktop, "grab", with_a_popup_over_the_third_pair)
    assert play(desktop, pace_seconds=0.5).outcome == "stuck"
    assert desktop.clicks == clicks_before_it[0]


def test_a_tile_that_is_hidden_at_first_is_no_lost_board_and_spoils_no_count(monkeypatch):
    desktop, events = small_game(seed=1, cols=10), []
    grab = desktop.grab

    def with_a_tile_covered(area):
        shot = grab(area)
        if desktop.now() < 2.5:
            x, y = map(int, shot.to_pixel(point_at(desktop, Cell(2, 3))))
            shot.frame[y - 22 : y + 22, x - 30 : x + 30] = 240
        return shot

    monkeypatch.setattr(desktop, "grab", with_a_tile_covered)
    result = play(desktop, events.append)
    assert_won(desktop, result)
    assert result.pairs == 30
    assert not any("cannot be won" in event.text for event in events if isinstance(event, Said))


def test_a_likeness_amid_hidden_tiles_is_no_tile_in_sight():
    desktop, cell = small_game(), Cell(2, 3)
    tracker = Tracker.learn(screenshot(desktop), true_lattice(desktop), desktop.board)
    desktop.game.level.selected = cell
    lit = screenshot(desktop)
    assert in_sight(tracker.look(lit), desktop.board, cell)
    x, y = point_at(desktop, cell)
    covered = lit.copy()
    covered[y - 60 : y + 60, x - 60 : x + 60] = 240
    covered[y - 20 : y + 20, x - 20 : x + 20] = lit[y - 20 : y + 20, x - 20 : x + 20]
    assert not in_sight(tracker.look(covered), desktop.board, cell)
