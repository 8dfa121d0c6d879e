"""The player wins through each fault of the practice game, and gives up with a reason where nobody could."""

from dataclasses import replace

import cv2
import pytest

from autoplayer.devices import Shot
from autoplayer.game.shift import Shift
from autoplayer.player.actions import Search
from autoplayer.player.endings import Cause
from autoplayer.player.events import Chose, Found, Progressed, Said
from autoplayer.player.finding import finder
from autoplayer.player.options import Options
from autoplayer.player.policy import Policy
from autoplayer.player.session import Session
from autoplayer.practice.engine import SURPRISE_SECONDS
from autoplayer.practice.layout import Button
from autoplayer.practice.settings import Fault
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.labeller import Labeller
from tests.support.games import (
    FATAL_FAULTS,
    SURVIVABLE_FAULTS,
    assert_won,
    lost_deal,
    play,
    random_settings,
    shown,
    small_game,
)
from tests.support.samples import some_of

pytestmark = pytest.mark.usefixtures("without_ocr")


@pytest.mark.parametrize("fault", [fault for fault in SURVIVABLE_FAULTS if fault is not Fault.SHUFFLE_WHEN_STUCK])
def test_it_wins_through(fault, short_game):
    desktop = short_game(seed=1, theme="ivory", faults=[fault])
    assert_won(desktop, play(desktop))
    assert desktop.game.struck[fault] == (fault in SURPRISE_SECONDS)


@pytest.mark.parametrize(
    "settings",
    [
        pytest.param({"faults": ["hover", "dropped-clicks"], "linger": True}, id="a hover hides a dropped click"),
        pytest.param({"faults": ["sparks"], "link_seconds": 0.5, "shift": "down"}, id="sparks pass for an answer"),
        pytest.param({"faults": ["selected-at-start"], "selection": "sticks"}, id="a selection sticks from the start"),
        pytest.param({"faults": ["impostor"], "theme": "meadow", "lane": False}, id="an impostor is no obstacle"),
        pytest.param(
            {"faults": ["phone-mirror"], "theme": "meadow", "selection": "sticks", "lane": False},
            id="a deselected tile never looks quite as before",
        ),
        pytest.param({"faults": ["shuffle"], "theme": "meadow"}, id="bare sprites land on other backgrounds"),
        pytest.param({"faults": ["window-resized", "window-moved"], "shift": "merge-h"}, id="the bounds are kept"),
    ],
)
def test_it_wins_when(settings):
    desktop = small_game(seed=2, **settings)
    assert_won(desktop, play(desktop))


def test_a_hover_highlight_is_not_taken_for_a_selection():
    desktop = small_game(seed=3, faults=["hover"])
    assert play(desktop).refused <= 1


def test_a_pair_that_the_game_refuses_is_not_repeated_forever_nor_blamed_on_a_busy_game(sample):
    games = [small_game(seed=seed, faults=["impostor"]) for seed in sample(2, 3)]
    for desktop in games:
        session = Session(desktop, desktop, desktop, Options())
        assert_won(desktop, session.run())
        assert session.profile.busy.seconds < 2 * desktop.game.settings.link_seconds
    assert 0 < max(desktop.refused for desktop in games) < 25


def test_on_a_lost_board_it_says_so_and_plays_on_until_it_is_stuck():
    desktop, events = lost_deal(), []
    result = play(desktop, events.append)
    assert any("cannot be won" in event.text for event in events if isinstance(event, Said))
    assert (result.outcome, result.pairs, desktop.stray_clicks) == ("stuck", desktop.pairs, 0)
    assert desktop.stuck
    assert "--auto" in result.reason


def test_it_waits_for_a_game_that_shuffles_when_no_move_is_left():
    desktop = lost_deal(faults=["shuffle-when-stuck"])
    assert_won(desktop, play(desktop))
    assert desktop.game.struck[Fault.SHUFFLE_WHEN_STUCK]


def test_it_presses_the_shuffle_button_that_it_was_shown():
    desktop = lost_deal()
    assert_won(desktop, play(desktop, buttons=shown(desktop, Button.SHUFFLE)))


@pytest.mark.parametrize("fault", [Fault.COVERED, Fault.PAUSE])
def test_it_gives_up_on_a_board_that_stays_hidden_and_says_why(fault, monkeypatch, short_game):
    monkeypatch.setitem(SURPRISE_SECONDS, fault, 1000.0)
    desktop = short_game(seed=5, faults=[fault])
    result = play(desktop)
    assert (result.outcome, desktop.stray_clicks, desktop.levels_won) == ("stuck", 0, 0)
    assert "covered" in result.reason
    assert result.seconds < 40


@pytest.mark.parametrize("fault", sorted(FATAL_FAULTS))
def test_it_stops_soon_and_blames_the_machine_when_nothing_reacts(fault, short_game):
    desktop = short_game(seed=6, faults=[fault])
    session = Session(desktop, desktop, desktop, Options())
    result = session.run()
    assert (result.outcome, session.cause, desktop.stray_clicks) == ("stuck", Cause.MACHINE, 0)
    assert desktop.clicks < 10
    assert result.seconds < 12


def test_it_never_says_cleared_while_the_game_refuses_the_last_pair(monkeypatch):
    desktop = small_game(seed=7)
    go_deaf(desktop, monkeypatch, after_pairs=23)
    result = play(desktop)
    assert (result.outcome, result.pairs, desktop.levels_won) == ("stuck", 23, 0)


def test_a_game_that_shows_no_selection_is_still_won(monkeypatch, short_game):
    desktop = short_game(seed=8, shift="down")
    grab = desktop.grab

    def grab_with_nothing_selected(area):
        level = desktop.game.level
        selected, level.selected = level.selected, None
        shot = grab(area)
        level.selected = selected
        return shot

    monkeypatch.setattr(desktop, "grab", grab_with_nothing_selected)
    assert_won(desktop, play(desktop))


def go_deaf(desktop, monkeypatch, *, after_pairs, then_cover=False):
    """The game takes no more clicks, as when its time is up. Gives the list of the clicks that it ignores."""
    press, grab, ignored = desktop.game.press, desktop.grab, []

    def deaf_press(**button):
        if desktop.pairs < after_pairs:
            press(**button)
        else:
            ignored.append(desktop.now())

    def covered_grab(area):
        shot = grab(area)
        if then_cover and ignored and desktop.now() > ignored[0] + 0.15:
            shot.frame[:] = 60
        return shot

    monkeypatch.setattr(desktop.game, "press", deaf_press)
    monkeypatch.setattr(desktop, "grab", covered_grab)
    return ignored


@pytest.mark.parametrize("after_pairs", [18, 23])
def test_a_screen_that_covers_pairs_clicked_ahead_is_no_end_screen(after_pairs, monkeypatch):
    desktop = small_game(seed=1, linger=True, link_seconds=1)
    go_deaf(desktop, monkeypatch, after_pairs=after_pairs, then_cover=True)
    assert play(desktop).outcome == "stuck"


def test_a_game_that_freezes_is_tried_less_and_less(monkeypatch):
    desktop = small_game(seed=1, linger=True, link_seconds=1)
    ignored = go_deaf(desktop, monkeypatch, after_pairs=10)
    assert play(desktop).outcome == "stuck"
    assert len(ignored) < 80


def test_a_game_that_keeps_dealing_anew_does_not_keep_it_playing(short_game):
    desktop = short_game(seed=1, levels=9)

    def deal_anew_after_three_pairs(event):
        if isinstance(event, Chose) and desktop.game.level.pairs == 3:
            desktop.game._deal(desktop.game.level.number + 1)

    result = play(desktop, deal_anew_after_three_pairs)
    assert (result.outcome, desktop.game.level.number) == ("stuck", 3)


def test_a_game_that_never_erases_the_taken_tiles_is_seen_to_be_won():
    desktop = small_game(seed=1, linger=True, link_seconds=0.3)

    def stop_erasing(event):
        if isinstance(event, Chose) and desktop.pairs == 12:
            desktop.game.settings = replace(desktop.game.settings, link_seconds=1000.0)

    assert_won(desktop, play(desktop, stop_erasing))


def test_an_alert_that_freezes_the_page_at_the_last_pair_is_an_end_screen(monkeypatch):
    desktop = small_game(seed=1)
    grab, whole, painted = desktop.grab, desktop.areas()[0], []

    def frozen_behind_an_alert(area):
        if not desktop.levels_won:
            painted[:] = [grab(whole).frame]
            return grab(area)
        desktop.sleep(0.002)
        frame = cv2.rectangle(painted[0].copy(), (4, 4), (320, 100), (255, 255, 255), 2)
        return Shot(frame[area.y : area.bottom, area.x : area.right], area)

    monkeypatch.setattr(desktop, "grab", frozen_behind_an_alert)
    result = play(desktop)
    assert (desktop.levels_won, result.outcome, result.pairs) == (1, "cleared", 24)


def test_an_end_screen_that_looks_a_little_like_the_last_tiles_is_an_end_screen(monkeypatch, short_game):
    desktop, label = short_game(seed=1), Labeller.label

    def with_traces_on_the_end_screen(labeller, cells):
        labels = label(labeller, cells)
        return labels._replace(traces=labels.traces | bool(desktop.levels_won))

    monkeypatch.setattr(Labeller, "label", with_traces_on_the_end_screen)
    assert_won(desktop, play(desktop))


@pytest.mark.parametrize("seed", some_of(range(8), 3))
def test_it_wins_with_random_rules_and_faults(seed):
    desktop = SimulatedDesktop(replace(random_settings(seed), rows=6, cols=10))
    assert_won(desktop, play(desktop))


def test_a_board_that_never_stops_changing_ends_the_run(short_game):
    desktop = short_game()

    def shuffle():
        desktop.game.level.shuffle()
        desktop.game.timeline.after(0.7, shuffle)

    def hang_after_two_pairs(event):
        if isinstance(event, Progressed) and event.pairs == 2 and not desktop.game.ongoing:
            desktop.game.ongoing.add(Fault.HANGS)
            shuffle()

    result = play(desktop, hang_after_two_pairs, timeout_seconds=100)
    assert (result.outcome, desktop.stray_clicks) == ("stuck", 0)


def test_ten_seconds_with_no_pair_bring_a_line_that_says_why(monkeypatch, short_game):
    monkeypatch.setitem(SURPRISE_SECONDS, Fault.PAUSE, 25.0)
    desktop, events = short_game(seed=5, faults=["pause"]), []
    assert_won(desktop, play(desktop, events.append, wait_seconds=30))
    lines = [event.text for event in events if isinstance(event, Said) and event.text.startswith("No pair for")]
    assert len(lines) == 2
    assert all("paused" in line for line in lines)


def test_black_frames_never_give_a_false_win(monkeypatch, sample):
    for seed in sample(2, 4):
        desktop = small_game(seed=seed, rows=4, cols=6, faults=["black-frames"])
        go_deaf(desktop, monkeypatch, after_pairs=11)
        assert play(desktop).outcome == "stuck"


def test_a_slow_deal_costs_few_lives(sample):
    games = [small_game(seed=seed, cols=14, faults=["slow-deal"]) for seed in sample(1, 3)]
    for desktop in games:
        assert_won(desktop, play(desktop, lane=True))
        assert desktop.refused <= 4


def test_a_pair_that_the_game_takes_is_not_counted_and_costs_little_time():
    plain, helped = small_game(seed=2), small_game(seed=2, faults=["takes-a-pair"])
    usual, result = play(plain), play(helped)
    assert_won(helped, result)
    assert result.pairs == 23
    assert result.seconds < usual.seconds + 3


def test_a_dimmed_board_teaches_no_rule():
    desktop, events = small_game(seed=3, faults=["dimmed"]), []
    assert_won(desktop, play(desktop, events.append, lane=True, shift=Shift.NONE))
    assert [event.text for event in events if isinstance(event, Said)] == []


def test_pairs_clicked_into_a_game_that_hangs_are_few_and_not_counted(monkeypatch):
    desktop = small_game(seed=1, cols=14, linger=True, link_seconds=0.5)
    ignored = go_deaf(desktop, monkeypatch, after_pairs=20)
    assert play(desktop).pairs == 20
    assert sum(moment < ignored[0] + 0.2 for moment in ignored) <= 14


@pytest.mark.parametrize("theme", ["orchard", "meadow"])
def test_tiles_that_turn_face_up_are_read_even_after_they_passed_for_obstacles(theme, sample):
    for seed in sample(1, 2):
        desktop = small_game(seed=seed, cols=12, theme=theme, faults=["face-down"])
        assert_won(desktop, play(desktop))


def test_a_selection_that_sticks_through_a_hang_is_dropped_afterwards(sample):
    for seed in sample(1, 3):
        desktop = small_game(seed=seed, selection="sticks", groups=2, faults=["hangs", "dropped-clicks"])
        assert_won(desktop, play(desktop))


def test_a_fresh_read_that_takes_cleared_cells_for_tiles_does_not_replace_the_belief(monkeypatch, short_game):
    desktop, events, read_boards = short_game(seed=1), [], finder.read_boards

    def with_shadows(frame, **how):
        for reading in read_boards(frame, **how):
            gaps = [cell for cell in reading.board.cells() if not reading.board[cell]]
            yield replace(reading, board=reading.board.with_cells(dict.fromkeys(gaps[:4], 99)))

    def searching_once(self, known, now):
        due = known.taken >= 5 and known.belief.is_in_full_view and not searches
        return searches.append(now) or Search() if due else decide(self, known, now)

    decide, searches = Policy.decide, []
    monkeypatch.setattr(Policy, "decide", searching_once)
    monkeypatch.setattr(finder, "read_boards", with_shadows)
    assert_won(desktop, play(desktop, events.append))
    assert (len(searches), sum(isinstance(event, Found) for event in events)) == (1, 1)
