from itertools import combinations, count

import pytest

from autoplayer.game.rules import is_legal
from autoplayer.geometry import Pixel
from autoplayer.practice.engine import Event, Game
from autoplayer.practice.layout import Button
from autoplayer.practice.settings import Fault, Settings
from autoplayer.practice.simulated import SimulatedDesktop
from tests.support.practice import click, click_at, play_until, point_at, press_button


def small(**fields):
    return SimulatedDesktop(Settings(**{"rows": 4, "cols": 6, **fields}))


def refused_pair(desktop, *, twins):
    board = desktop.board
    pairs = combinations(board.tiles(), 2)
    return next(p for p in pairs if (board[p[0]] == board[p[1]]) == twins and not is_legal(board, p, desktop.rules))


def stuck_game(**fields):
    games = (small(seed=seed, rows=2, cols=4, lane=False, winnable=False, **fields) for seed in count())
    return next(desktop for desktop in games if desktop.stuck)


@pytest.mark.parametrize(
    ("selection", "twins", "left_on"),
    [
        ("clears", False, None),
        ("clears", True, 0),
        ("follows", False, 1),
        ("follows", True, 1),
        ("sticks", False, 0),
        ("sticks", True, 0),
    ],
)
def test_a_refused_pair_leaves_the_selection_as_the_game_has_it(selection, twins, left_on):
    desktop = small(selection=selection)
    pair = refused_pair(desktop, twins=twins)
    click(desktop, *pair)
    assert desktop.game.level.selected == (None if left_on is None else pair[left_on])
    assert (desktop.pairs, desktop.refused) == (0, 1)


@pytest.mark.parametrize("selection", ["clears", "follows", "sticks"])
@pytest.mark.parametrize("secondary", [False, True])
def test_a_selection_that_sticks_goes_with_the_secondary_button_and_others_with_a_second_click(selection, secondary):
    desktop = small(selection=selection)
    cell = next(desktop.board.cells())
    click(desktop, cell)
    click_at(desktop, point_at(desktop, cell), secondary=secondary)
    assert (desktop.game.level.selected is None) == (secondary == (selection == "sticks"))


@pytest.mark.parametrize(("linger", "taken"), [(False, 1), (True, 2)])
def test_clicks_during_a_link_are_dropped_unless_tiles_linger(linger, taken):
    desktop = small(linger=linger)
    first, second, *_ = desktop.game.level.solution
    click(desktop, *first, *second)
    assert desktop.pairs == taken


def test_different_pictures_of_a_group_match():
    desktop = small(rows=2, cols=2, groups=1)
    assert len(desktop.board.counts()) == 4
    play_until(desktop)
    assert desktop.levels_won == 1


def test_buttons_lead_through_the_levels_and_close_the_game():
    desktop = small(levels=2, shift="down", obstacles=2)
    for button in (Button.NEXT, Button.OK):
        play_until(desktop)
        assert desktop.game.button is button
        assert not desktop.game.closed
        press_button(desktop, button)
    assert desktop.game.closed
    assert (desktop.levels_won, desktop.pairs, desktop.refused, desktop.stray_clicks) == (2, 22, 0, 0)


def test_with_no_end_screen_the_next_level_is_dealt_unasked():
    desktop = small(levels=2, end_screen=False)
    play_until(desktop)
    assert (desktop.game.level.number, desktop.game.button, len(desktop.board.tiles())) == (2, None, 24)


def test_a_stuck_board_waits_for_the_shuffle_button():
    desktop = stuck_game()
    desktop.sleep(10)
    assert desktop.stuck
    press_button(desktop, Button.SHUFFLE)
    play_until(desktop)
    assert (desktop.levels_won, desktop.stray_clicks) == (1, 0)


def test_a_stuck_board_may_shuffle_itself():
    desktop = stuck_game(faults=["shuffle-when-stuck"])
    desktop.sleep(2)
    play_until(desktop)
    assert desktop.levels_won == 1


def test_the_listener_hears_of_a_deal_that_is_stuck():
    events = []
    Game(stuck_game().game.settings, listener=lambda event, _level: events.append(event)).timeline.advance(1)
    assert events == [Event.DEAL, Event.STUCK]


def test_one_click_in_ten_is_dropped():
    desktop = small(faults=["dropped-clicks"])
    cell, dropped = next(desktop.board.cells()), 0
    for _ in range(1000):
        before = desktop.game.level.selected
        click(desktop, cell)
        dropped += desktop.game.level.selected == before
    assert 70 < dropped < 130


def test_with_a_sampled_pointer_an_instant_click_lands_on_the_old_position():
    desktop = small(faults=["sampled-pointer"])
    old, new = desktop.game.level.solution[0]
    desktop.move(point_at(desktop, old))
    desktop.sleep(0.04)
    click(desktop, new)
    assert desktop.game.level.selected == old


def test_slow_animation_is_longer_and_uneven():
    desktop = small(faults=["slow-animation"])
    lengths = set()
    for move in desktop.game.level.solution:
        click(desktop, *move)
        lengths.update(round(taken.link_end - taken.start, 2) for taken in desktop.game.animations)
        desktop.sleep(2)
    assert min(lengths) > desktop.game.settings.link_seconds
    assert max(lengths) > 1.5 * min(lengths)


def test_a_phone_mirror_answers_a_fifth_of_a_second_late():
    desktop = small(faults=["phone-mirror"])
    click(desktop, *desktop.game.level.solution[0])
    desktop.sleep(0.19)
    assert desktop.pairs == 0
    desktop.sleep(0.02)
    assert desktop.pairs == 1


def test_a_game_may_ignore_every_click():
    desktop = small(faults=["ignored-clicks"])
    play_until(desktop)
    assert (desktop.clicks, desktop.pairs, desktop.game.level.selected) == (24, 0, None)


def test_a_shuffle_in_mid_game_changes_the_board_and_keeps_it_winnable():
    desktop, calm = small(faults=["shuffle"]), small()
    play_until(desktop, lambda: desktop.game.struck)
    play_until(calm, lambda: calm.pairs == desktop.pairs)
    assert desktop.board != calm.board
    play_until(desktop)
    assert (desktop.levels_won, desktop.refused) == (1, 0)


@pytest.mark.parametrize("fault", [Fault.PAUSE, Fault.DIALOG])
def test_a_pause_or_a_dialog_holds_the_game_for_a_few_seconds(fault):
    desktop = small(faults=[fault])
    play_until(desktop, lambda: desktop.game.ongoing)
    pairs = desktop.pairs
    move = desktop.game.level.solution[pairs]
    click(desktop, *move)
    assert desktop.pairs == pairs
    desktop.sleep(3)
    click(desktop, *move)
    assert desktop.pairs == pairs + 1


def test_of_two_moves_within_one_sample_the_later_one_holds():
    game = Game(Settings(rows=2, cols=2, faults=["sampled-pointer", "phone-mirror"]))
    for step in range(300):
        for x in (0, 1):
            game.move(Pixel(x, step))
            game.timeline.advance(game.timeline.now + 0.0004)
        game.timeline.advance(game.timeline.now + 0.2501)
        assert game.pointer == (1, step)
