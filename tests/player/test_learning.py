"""With no flag, the player finds out the rules by playing. Each verdict is the game's own."""

import pytest

from autoplayer.game.board import Board, Cell
from autoplayer.game.shift import Shift
from autoplayer.player import knowledge
from autoplayer.player.events import Said
from autoplayer.player.learning.rule_beliefs import rarities
from autoplayer.practice.layout import Button
from autoplayer.practice.settings import OddSlide, Selection, Theme
from autoplayer.vision.pack import load_pack
from tests.support.games import assert_won, lost_deal, play, shown, small_game
from tests.support.samples import in_turn

pytestmark = pytest.mark.usefixtures("without_ocr")


def said_while_winning(desktop, **options):
    events = []
    assert_won(desktop, play(desktop, events.append, **options))
    return " ".join(event.text for event in events if isinstance(event, Said))


@pytest.mark.parametrize("shift", Shift)
def test_each_shift_is_learned_and_told(shift, short_game):
    assert f"(--shift {shift})" in said_while_winning(short_game(seed=1, shift=shift))


@pytest.mark.parametrize(("lane", "flag"), [(True, "(--lane)"), (False, "(--no-lane)")])
def test_the_lane_is_learned_and_told(lane, flag, short_game):
    assert flag in said_while_winning(short_game(seed=2, lane=lane))


def test_flags_override_learning(short_game):
    desktop = short_game(seed=2, lane=False, shift="left")
    assert "Learned" not in said_while_winning(desktop, lane=False, shift=Shift.LEFT)
    assert desktop.refused == 0


def test_a_wrong_shift_flag_never_leads_to_a_click_on_a_guess():
    desktop = small_game(seed=3, shift="down")
    result = play(desktop, shift=Shift.NONE)
    assert (desktop.stray_clicks, result.pairs) == (0, desktop.pairs)
    assert desktop.pairs > 10


def test_groups_are_learned():
    assert "match each other" in said_while_winning(small_game(seed=4, cols=12, groups=2))


@pytest.mark.parametrize("shift", ["none", "down"])
def test_obstacles_are_learned(shift):
    assert "is an obstacle" in said_while_winning(small_game(seed=5, obstacles=4, shift=shift))


def test_an_obstacle_that_is_as_common_as_a_tile_does_not_hide_the_win():
    desktop = small_game(seed=6, theme="meadow", obstacles=4)
    assert_won(desktop, play(desktop))


def test_a_shift_that_changes_with_the_level_is_learned_again(short_game):
    desktop = short_game(seed=7, levels=3, changing_shift=True, end_screen=False)
    result = play(desktop, games=3)
    assert (desktop.levels_won, result.games, result.outcome, desktop.stray_clicks) == (3, 3, "cleared", 0)


def test_named_buttons_lead_from_level_to_level_until_the_game_ends(short_game):
    desktop = short_game(seed=8, levels=2)
    buttons = shown(desktop, Button.SHUFFLE, Button.OK, Button.NEXT)
    result = play(desktop, games=None, buttons=buttons, wait_seconds=3)
    assert (desktop.levels_won, desktop.game.closed, desktop.stray_clicks) == (2, True, 0)
    assert (result.outcome, result.games) == ("cleared", 2)


def test_fewer_boards_than_were_asked_for_is_not_a_success(short_game):
    desktop = short_game(seed=8)
    result = play(desktop, games=2, wait_seconds=2)
    assert (result.outcome, result.games, desktop.stray_clicks) == ("no-board", 1, 0)


@pytest.mark.parametrize(("theme", "selection"), in_turn(Theme, Selection))
def test_a_refusal_is_survived_however_the_game_treats_the_selection(theme, selection, short_game):
    desktop = short_game(seed=9, theme=theme, selection=selection, lane=False)
    assert_won(desktop, play(desktop))
    assert desktop.refused


def test_a_game_that_takes_clicks_at_once_is_played_faster_than_its_links_fade():
    desktop = small_game(seed=10, linger=True, link_seconds=0.5)
    result = play(desktop)
    assert_won(desktop, result)
    assert result.seconds < 0.25 * 0.5 * desktop.pairs  # On the game's virtual clock.


def test_a_game_that_drops_clicks_during_a_link_is_played_close_to_its_floor():
    desktop = small_game(seed=10, cols=14, link_seconds=0.5)
    result = play(desktop)
    assert_won(desktop, result)
    assert result.seconds < 1.3 * 0.5 * desktop.pairs


def test_the_pace_slows_it_for_watching(short_game):
    desktop = short_game(seed=10, linger=True)
    assert play(desktop, pace_seconds=1.0).seconds >= desktop.pairs - 1 == desktop.game.level.size - 1


def test_a_long_pace_is_not_taken_for_a_game_that_hangs(short_game):
    desktop = short_game(seed=10)
    assert play(desktop, pace_seconds=12.0, max_moves=2).outcome == "stopped"


def test_frames_with_two_pixels_to_a_point_are_clicked_in_points(short_game):
    desktop = short_game(seed=11, scale=2)
    assert_won(desktop, play(desktop))


def test_a_hidden_tile_far_from_the_pair_does_not_delay_learning_the_shift(monkeypatch):
    desktop, learned_after = small_game(seed=1, shift="left"), []
    grab, (x, y) = desktop.grab, map(int, desktop.centre(Cell(5, 0)))

    def with_a_spark_in_a_corner_for_a_while(area):
        shot = grab(area)
        if 0 < desktop.pairs < 8:
            shot.frame[y - area.y - 18 : y - area.y + 18, x - area.x - 18 : x - area.x + 18] = 128
        return shot

    def note(event):
        if isinstance(event, Said) and "--shift left" in event.text:
            learned_after.append(desktop.pairs)

    monkeypatch.setattr(desktop, "grab", with_a_spark_in_a_corner_for_a_while)
    play(desktop, note, max_moves=7)
    assert learned_after


def test_only_a_rare_picture_is_suspected_of_belonging_to_a_group():
    pairs = [*range(1, 13), *range(1, 13)]
    assert rarities(Board.of([[*pairs, *pairs, 1, 1]])) == []
    assert rarities(Board.of([[*pairs, *pairs, 13, 13]])) == [13]


def test_a_later_board_that_the_pack_does_not_fit_ends_the_run_with_its_result(short_game):
    desktop = short_game(seed=8)

    def change_the_game_after_the_win(event):
        if isinstance(event, Said) and "is cleared" in event.text:
            desktop.grab = short_game(theme="ivory").grab

    result = play(desktop, change_the_game_after_the_win, games=2, wait_seconds=1, pack=load_pack("orchard"))
    assert (result.outcome, result.games, "another game" in result.reason) == ("stuck", 1, True)


@pytest.mark.parametrize(
    ("slide", "words"),
    [
        (OddSlide.CORNER, "tiles slide up, and then left"),
        (OddSlide.CENTRE, "in from both sides, and then in from the top and the bottom"),
        (OddSlide.ALTERNATE_ROWS, "alternate rows slide left and right"),
        (OddSlide.OPPOSITE_HALVES, "the left half slides up and the right half down"),
        (OddSlide.SPIRAL, "cannot be foreseen"),
    ],
)
def test_a_rare_slide_is_learned_or_played_by_sight_and_never_misnamed(slide, words):
    desktop = small_game(seed=1, slide=slide, faults=["shuffle-when-stuck"])
    said = said_while_winning(desktop)
    assert (said.count(words), "--shift" in said) == (1, False)
    assert desktop.now() < 2 * desktop.pairs * (0.25 + 0.12)


def test_a_kind_that_is_frozen_at_first_is_tried_again_before_the_end(sample):
    for seed in sample(2, 4):
        desktop = small_game(seed=seed, faults=["ice"])
        assert_won(desktop, play(desktop))


def test_it_learns_by_trying_which_picture_is_the_partner_of_which(sample):
    rules = {"rows": 8, "cols": 10, "partners": True, "faults": ["shuffle-when-stuck"]}
    games = [small_game(seed=seed, **rules) for seed in sample(1, 4)]
    for desktop in games:
        result = play(desktop, wait_seconds=2)
        assert (result.outcome == "cleared", desktop.stray_clicks) == (desktop.levels_won == 1, 0)
        assert desktop.levels_won or desktop.clicks <= 6
    assert sum(desktop.levels_won for desktop in games) >= len(games) / 2


def test_a_hunch_that_rare_pictures_match_is_given_up_after_a_few_refusals(monkeypatch):
    desktop = lost_deal()
    monkeypatch.setattr(knowledge, "rarities", lambda board: list(board.counts()))
    play(desktop, lane=False, shift=Shift.NONE)
    assert desktop.stuck
    assert 0 < desktop.refused <= 8
