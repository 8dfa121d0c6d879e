import pytest

from autoplayer.adviser import Adviser, cleared, looking
from autoplayer.game.board import Move
from autoplayer.game.rules import after, legal_moves
from autoplayer.geometry import Region
from autoplayer.player.controls import Controls
from autoplayer.player.finding.blind_spot import BlindSpot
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
    assert desktop.game.settings.obstacles or advice_after(2, adviser, desktop) == cleared()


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


def blind_at(region, desktop):
    controls = Controls()
    controls.keep_out(region)
    return BlindSpot(desktop, controls)


def test_its_own_drawing_of_a_board_is_never_read_as_the_game():
    desktop = small_game()  # Its window stands for ours: the only board in sight.
    sight = blind_at(desktop.window, desktop)
    assert advice_after(2, Adviser(sight, desktop, Options()), desktop) == looking()
    assert advice_after(2, Adviser(desktop, desktop, Options()), desktop).link


def test_the_blind_spot_is_in_points_on_a_scaled_display():
    desktop = small_game(scale=2)
    sight = blind_at((100, 50, 30, 20), desktop)
    shot = sight.grab(Region(90, 40, 100, 100))
    black = ~shot.frame.any(axis=2)
    assert (black[20:60, 20:80].all(), black.sum()) == (True, 40 * 60)
