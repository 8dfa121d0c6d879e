"""Steering a run while it plays."""

from autoplayer.game.rules import legal_moves
from autoplayer.player.controls import Controls
from autoplayer.player.events import Clicked, Progressed
from tests.support.games import assert_won, play, small_game
from tests.support.practice import click


def test_a_stop_allows_no_further_click():
    desktop, controls = small_game(), Controls()
    result = play(
        desktop, lambda event: isinstance(event, Clicked) and desktop.clicks == 5 and controls.stop(), controls=controls
    )
    assert (result.outcome, desktop.clicks) == ("stopped", 5)


def test_a_pause_holds_the_clicks_and_the_time_limit_and_what_a_person_played_meanwhile_is_seen():
    desktop, controls, paused = small_game(), Controls(), {}
    sleep = desktop.sleep

    def pause_once(event):
        if isinstance(event, Progressed) and event.pairs >= 3 and not paused:
            paused.update(at=desktop.now(), clicks=desktop.clicks)
            controls.pause()

    def sleep_and_resume(seconds):
        sleep(seconds)
        if controls.is_paused and desktop.now() > paused["at"] + 120:
            assert desktop.clicks == paused["clicks"]
            controls.resume()
            desktop.game.level.selected = None
            click(desktop, *next(legal_moves(desktop.board, desktop.rules)))

    desktop.sleep = sleep_and_resume
    assert_won(desktop, play(desktop, pause_once, controls=controls, timeout_seconds=60))
    assert desktop.now() > 120


def test_the_pace_changes_in_mid_game():
    desktop, controls, times = small_game(), Controls(), {}

    def slow_down(event):
        if isinstance(event, Progressed):
            times[event.pairs] = desktop.now()
            controls.pace_seconds = 2 if event.pairs >= 12 else None

    assert_won(desktop, play(desktop, slow_down, controls=controls))
    assert times[12] < 12 < 20 < times[24] - times[12]


def test_nothing_is_clicked_in_the_callers_own_window():
    desktop, controls = small_game(), Controls()
    controls.keep_out(desktop.window)
    result = play(desktop, controls=controls)
    assert (result.outcome, desktop.clicks) == ("stuck", 0)
    assert "own window" in result.reason
