import pytest

from autoplayer.game.board import Move
from autoplayer.game.rules import after, legal_moves
from autoplayer.geometry import Region
from autoplayer.hint.adviser import CLEARED, LOOKING, Adviser
from autoplayer.hint.blind_spot import BlindSpot
from autoplayer.hint.window import beside
from autoplayer.player.options import Options
from autoplayer.solver import Verdict, solve
from tests.support.games import small_game
from tests.support.practice import click


def advice_after(seconds, adviser, desktop):
    for _ in range(round(seconds / 0.1)):
        desktop.sleep(0.1)
        advice = adviser.advise()
    return advice


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"shift": "down"},
        {"faults": ["window-moved", "shuffle", "hover"]},
        {"groups": 1, "cols": 12},
        {"obstacles": 4},
    ],
)
def test_a_person_who_follows_the_hints_wins(settings):
    desktop = small_game(seed=1, **settings)
    adviser = Adviser(desktop, desktop, Options())
    for _ in range(len(desktop.board.tiles()) // 2):
        link = advice_after(2, adviser, desktop).link
        click(desktop, link.start, link.end)
    assert (desktop.levels_won, desktop.refused) == (1, 0)
    assert desktop.game.settings.obstacles or advice_after(2, adviser, desktop) is CLEARED


def test_it_warns_after_the_move_that_loses_the_board_and_not_before():
    desktop = small_game(seed=3, lane=False, shift="down")
    adviser, rules = Adviser(desktop, desktop, Options(lane=False, shift=desktop.rules.shift)), desktop.rules

    def loses(move):
        plan = solve(after(desktop.board, move, rules), rules)
        return plan.verdict is Verdict.UNSOLVABLE and bool(plan.moves)

    for _ in range(24):
        advice = advice_after(1, adviser, desktop)
        assert not advice.lost
        blunder = next(filter(loses, legal_moves(desktop.board, rules)), None)
        click(desktop, *(blunder or Move(advice.link.start, advice.link.end)))
        if blunder:
            break
    advice = advice_after(1, adviser, desktop)
    assert advice.lost
    assert "can no longer be won" in advice.text


def test_its_own_drawing_of_a_board_is_never_read_as_the_game():
    desktop = small_game()  # Its window stands for ours: the only board in sight.
    sight = BlindSpot(desktop)
    sight.cover(desktop.window)
    assert advice_after(2, Adviser(sight, desktop, Options()), desktop) is LOOKING
    assert advice_after(2, Adviser(desktop, desktop, Options()), desktop).link


def test_the_blind_spot_is_in_points_on_a_scaled_display():
    desktop = small_game(scale=2)
    sight = BlindSpot(desktop)
    sight.cover(Region(100, 50, 30, 20))
    shot = sight.grab(Region(90, 40, 100, 100))
    black = ~shot.frame.any(axis=2)
    assert (black[20:60, 20:80].all(), black.sum()) == (True, 40 * 60)


def test_the_window_steps_to_a_side_that_has_room():
    screen, window = [Region(0, 0, 1280, 800)], Region(0, 0, 400, 300)
    assert beside(Region(0, 0, 700, 500), window, screen).x > 700
    assert beside(Region(600, 0, 680, 700), window, screen).x + 400 < 600
    assert beside(Region(100, 100, 1100, 650), window, screen) is None
