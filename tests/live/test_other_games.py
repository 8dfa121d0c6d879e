"""`autoplayer play`, with no flag, against games that know nothing of it. Each verdict is the game's."""

import json

import pytest

from tests.support.browser import browser_game, screen_size
from tests.support.command import autoplayer, practice_window
from tests.support.display import live_display, wait_for
from tests.support.real_games import SCREEN, kshisen, xshisen
from tests.support.samples import some_of

pytestmark = pytest.mark.live

DEALS = 4


def wins_a_winnable_deal(game, tmp_path):
    """These games deal at random, so a loss is excused when its recording proves that the deal was lost."""
    for deal in range(DEALS):
        with live_display(SCREEN, window_manager=True), game() as won:
            played = autoplayer("play", "--json", "--record", tmp_path / str(deal))
            if played.returncode == 0:
                return wait_for(won, "the game to confirm the win") and json.loads(played.stdout)
            assert not won(), played.stderr
        assert "could not be won" in autoplayer("replay", tmp_path / str(deal)).stdout, played.stderr
    return pytest.fail(f"{DEALS} lost deals in a row")


def test_it_wins_kshisen_with_gravity(tmp_path):
    result = wins_a_winnable_deal(lambda: kshisen(gravity=True, size=(14, 6)), tmp_path)
    assert (result["outcome"], result["pairs"]) == ("cleared", 42)


def test_it_wins_xshisen(tmp_path):
    result = wins_a_winnable_deal(xshisen, tmp_path)
    assert (result["outcome"], result["pairs"]) == ("cleared", 72)


def test_a_pack_from_one_kshisen_deal_wins_another_by_window_title_beside_the_practice_game(tmp_path):
    with live_display(SCREEN, window_manager=True):
        with kshisen(size=(14, 6)):
            assert autoplayer("calibrate", "--window", "shisen-sho", "--out", tmp_path / "pack").returncode == 0
        with practice_window("--rows", 4, "--cols", 6, "--tile-size", 24) as events, kshisen(size=(14, 6)) as won:
            played = autoplayer("play", "--templates", tmp_path / "pack")
            assert played.returncode == 0, played.stderr
            wait_for(won, "the game to confirm the win")
            assert "won" not in events()


@pytest.mark.parametrize(("scale", "zoom"), some_of([(1.25, 1), (2, 1), (1, 0.9), (1, 1)], 2))
def test_it_wins_a_canvas_game_in_chromium(scale, zoom):
    with live_display(screen_size(scale), window_manager=True), browser_game(scale=scale, zoom=zoom) as verdict:
        played = autoplayer("play")
        assert played.returncode == 0, played.stderr
        wait_for(lambda: verdict().outcome == "won", "the game to confirm the win")


def test_it_closes_kshisens_high_scores_and_deals_again():
    with live_display(SCREEN, window_manager=True), kshisen(size=(14, 6)) as high_scores_show:
        played = autoplayer("play", "--auto", "--games", 2, "--max-moves", 45)
        assert not high_scores_show(), played.stderr
    assert "Board 1 is cleared" in played.stderr, played.stderr
    assert played.stdout.startswith("Stopped: 45 pairs"), played.stderr
