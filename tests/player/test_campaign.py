"""Whole games, unattended. Each verdict is the game's."""

import numpy as np
import pytest

from autoplayer.buttons import reading
from autoplayer.devices import Window
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Point, Region
from autoplayer.player.events import Found, Pressed, Said
from autoplayer.player.levels.presser import MOST_RETRIES
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from autoplayer.practice import campaign, engine, pages
from autoplayer.practice.engine import SURPRISE_SECONDS
from autoplayer.practice.layout import Button
from autoplayer.practice.settings import Fault
from autoplayer.running import save_lessons
from autoplayer.vision.pack import load_pack
from tests.support.filtered import Filtered
from tests.support.games import lost_deal, play_in_window, shown, small_game
from tests.support.practice import press_button
from tests.support.samples import some_of


def game(levels, seed=0, **settings):
    return small_game(seed=seed, levels=levels, rows=4, cols=6, campaign=True, linger=True, **settings)


def texts(events, kind=Said):
    return [event.text if kind is Said else event.label for event in events if isinstance(event, kind)]


def started(desktop):
    desktop.game._choose(pages.Effect.GO_ON)
    return desktop


def only_page(monkeypatch, *after_a_level):
    monkeypatch.setattr(pages, "AFTER_A_LEVEL", (after_a_level,))


@pytest.mark.parametrize("seed", some_of([1, 0], 1), ids=["a start button beside a dimmed board", "a start screen"])
def test_it_starts_the_game_and_tells_that_it_has_ended(seed):
    desktop = game(1, seed)
    result = play_in_window(desktop, auto=True, games=None, overnight=True)
    assert (desktop.levels_won, desktop.stray_clicks, desktop.game.unwanted) == (1, 0, {})
    assert (result.outcome, result.game_ended) == ("cleared", True)
    assert result.seconds < 30


def test_it_plays_through_dialogs_an_advert_an_offer_and_a_time_out():
    desktop, events = game(5, changing_shift=True), []
    result = play_in_window(desktop, events.append, auto=True, games=None, overnight=True)
    assert (desktop.levels_won, desktop.stray_clicks, desktop.game.unwanted) == (5, 0, {})
    assert (result.games, result.game_ended, desktop.game.shuffles) == (5, True, campaign.SHUFFLES)
    assert texts(events, Pressed) == ["Start", "Next level", "Retry", "下一关", "Lanjut", "No thanks", "Qua man"]
    assert any("advert" in text for text in texts(events))


def test_without_auto_it_presses_nothing_and_names_the_button():
    desktop = started(game(2))
    result = play_in_window(desktop, games=None, wait_seconds=2)
    assert (desktop.levels_won, desktop.game.level.number, result.outcome, result.game_ended) == (
        1,
        1,
        "cleared",
        False,
    )
    assert "could not go on" in result.reason
    assert "'Next level' shows, which --auto would press" in result.reason


def test_a_shuffle_that_it_was_shown_is_not_spent_during_an_advert(monkeypatch):
    only_page(monkeypatch, pages.ADVERT)
    desktop = started(game(2))
    play_in_window(desktop, games=2, wait_seconds=30, max_moves=14, buttons=shown(desktop, Button.SHUFFLE))
    assert (desktop.game.level.number, desktop.game.shuffles, desktop.game.unwanted) == (2, campaign.SHUFFLES, {})


def test_it_reads_the_shuffle_button_when_no_pair_is_left():
    desktop = lost_deal()
    play_in_window(desktop, auto=True)
    assert (desktop.levels_won, desktop.stray_clicks) == (1, 0)


def test_a_button_that_worked_is_not_read_again(monkeypatch, short_game):
    reads, read_lines = [], reading.read_lines
    monkeypatch.setattr(reading, "read_lines", lambda frame: reads.append(1) or read_lines(frame))
    desktop = short_game(levels=3, linger=True)
    play_in_window(desktop, auto=True, games=3)
    assert (desktop.levels_won, len(reads)) == (3, 1)


def test_a_level_that_is_always_lost_is_retried_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(campaign, "LIVES", 99)
    desktop, events = started(game(3)), []
    result = play_in_window(
        desktop, lambda event: (events.append(event), setattr(desktop.game, "_timed_out", None)), auto=True, games=None
    )
    assert texts(events, Pressed).count("Retry") == MOST_RETRIES
    assert (result.outcome, result.games) == ("stuck", 1)
    assert "lost" in result.reason


def test_a_game_that_is_over_after_a_retry_is_not_called_cleared():
    desktop = started(game(3))

    def end_it(event):
        if isinstance(event, Said) and "again" in event.text:
            desktop.game._show([pages.Page("Game over", "", (), pages.Backdrop.CURTAIN)], lambda: None)

    result = play_in_window(desktop, end_it, auto=True, games=None, wait_seconds=2)
    assert (result.outcome, result.games, "the level was lost" in result.reason) == ("stuck", 1, True)


def test_an_advert_in_mid_game_is_waited_out(monkeypatch, short_game):
    monkeypatch.setitem(SURPRISE_SECONDS, Fault.PAUSE, 70.0)
    desktop = short_game(faults=["pause"])
    play_in_window(desktop, overnight=True)
    assert (desktop.levels_won, desktop.stray_clicks) == (1, 0)


def test_a_button_whose_first_presses_are_lost_is_tried_again_later(short_game):
    class Deaf(Filtered):
        lost = 0

        def press(self, **button):
            self.lost += bool(self.levels_won)
            if self.lost not in (1, 2):
                self._desktop.press(**button)

    desktop = Deaf(short_game(levels=2))
    play_in_window(desktop, auto=True, games=2, overnight=True)
    assert desktop.levels_won == 2


def test_a_dimmed_board_behind_a_retry_that_was_lost_gets_no_click():
    class Deaf(Filtered):
        lost = False

        def press(self, **button):
            if self.game.page and self.game.page.heading == "Time is up" and not self.lost:
                self.lost = True
            else:
                self._desktop.press(**button)

    desktop = Deaf(started(game(2)))
    play_in_window(desktop, auto=True, games=2)
    assert (desktop.lost, desktop.levels_won, desktop.stray_clicks, desktop.game.unwanted) == (True, 2, 0, {})


def test_a_button_in_another_tab_is_not_pressed():
    desktop = small_game(levels=2, rows=4)

    def windows():
        return [Window(1, "Mail" if desktop.levels_won else "Onet 1", desktop.window)]

    Session(desktop, desktop, desktop, Options(auto=True, games=2, wait_seconds=3), windows=windows).run()
    assert (desktop.levels_won, desktop.game.level.number) == (1, 1)


def test_a_button_in_another_window_is_not_pressed():
    desktop = small_game(levels=2, rows=4)

    def windows():
        place = desktop.game.layout.panel
        other = Window(2, "Setup", place._replace(x=place.x + desktop.window.x, y=place.y + desktop.window.y))
        return [other, *desktop.windows()] if desktop.levels_won else desktop.windows()

    Session(desktop, desktop, desktop, Options(auto=True, games=2, wait_seconds=3), windows=windows).run()
    assert (desktop.levels_won, desktop.game.level.number) == (1, 1)


def test_no_start_button_is_pressed_in_a_window_that_does_not_name_the_game():
    class Nameless(Filtered):
        def repaint(self, frame):
            self.paint(frame, self.window._replace(height=self.game.layout.button(Button.OK).y - 5), 40)
            return frame

    desktop = Nameless(game(1))
    options = Options(auto=True, wait_seconds=2)
    result = Session(desktop, desktop, desktop, options, windows=lambda: [Window(1, "Setup", desktop.window)]).run()
    assert (result.outcome, desktop.clicks) == ("no-board", 0)


def test_a_pulsing_picture_is_shown_once_and_then_kept_in_the_pack(monkeypatch):
    only_page(monkeypatch, *pages.AFTER_A_LEVEL[-1])
    monkeypatch.setattr(campaign, "LEVELS_BETWEEN_TIME_OUTS", 1)
    desktop, asked = started(game(3)), []

    def user(event):
        if isinstance(event, Said) and event.text.startswith("Point at"):
            asked.append(event)
            x, y = desktop.game.layout.button(Button.OK).centre
            point = Point(int(desktop.window.x + x) + 30, int(desktop.window.y + y))
            desktop.game.timeline.after(1, lambda: desktop._put_pointer(point))

    session = Session(desktop, desktop, desktop, Options(auto=True, teach=True, games=3), user, desktop.windows)
    session.run()
    assert (desktop.levels_won, desktop.stray_clicks, len(asked)) == (3, 0, 1)

    save_lessons(session, "mine", None)
    pack, again = load_pack("mine"), started(game(2))
    assert [button.role for button in pack.buttons] == [ButtonRole.NEXT]
    play_in_window(again, auto=True, games=2, pack=pack, buttons=pack.buttons)
    assert (again.levels_won, again.stray_clicks) == (2, 0)


def test_groups_that_one_level_taught_are_known_on_the_next():
    desktop, events = small_game(seed=3, levels=3, groups=1, end_screen=False), []
    play_in_window(desktop, events.append, games=3)
    assert desktop.levels_won == 3
    assert 2 <= sum("match each other" in text for text in texts(events)) <= 3  # Three pairs join four flowers.


def test_a_level_that_is_still_being_dealt_is_awaited(monkeypatch):
    monkeypatch.setattr(engine, "SLOW_DEAL_SECONDS", 1.0)
    desktop, events = small_game(seed=1, levels=2, end_screen=False, faults=["slow-deal"]), []
    desktop.sleep(1)
    play_in_window(desktop, events.append, games=2)
    assert [len(event.board.tiles()) for event in events if isinstance(event, Found)] == [48] * 2


def test_a_later_level_that_runs_on_below_its_window_is_scrolled_into_sight():
    class Scrolling(Filtered):
        """From the second level on the page lies lower, and the window's edge cuts through its last row."""

        scrolled = False

        @property
        def offset(self):
            return 80 * (self.game.level.number > 1 and not self.scrolled)

        def scroll(self, notches):
            self.scrolled = notches > 0

        def repaint(self, frame):
            frame = np.roll(frame, self.offset, axis=0) if self.offset else frame
            self.paint(frame, Region(0, self.window.bottom, 720, 540), 255)
            return frame

    desktop = Scrolling(small_game(seed=1, levels=2, end_screen=True))
    play_in_window(desktop, auto=True, games=2)
    assert (desktop.levels_won, desktop.stray_clicks, desktop.scrolled) == (2, 0, True)


def test_the_campaign_counts_what_nobody_wanted():
    desktop = started(game(1))
    for _ in range(campaign.SHUFFLES + 1):
        press_button(desktop, Button.SHUFFLE)
    assert (desktop.game.page, desktop.game.unwanted) == (pages.SHOP, {pages.Effect.SHOP: 1})
