import pytest

from autoplayer.desktop.windows.titles import Follower
from autoplayer.devices import Window
from autoplayer.errors import BadInput
from autoplayer.geometry import Region

PLACE = Region(10, 20, 300, 200)


def titled(*titles):
    return [Window(handle, title, PLACE) for handle, title in enumerate(titles)]


@pytest.mark.parametrize(
    ("wanted", "title"),
    [
        ("shisen-sho", "Game 7 — Shisen-Sho"),
        ("连连看", "宠物连连看 - Chromium"),
        ("qq", "ＱＱ游戏"),
        ("café", "CAFE\u0301 tiles"),
        ("МАДЖОНГ", "Маджонг коннект"),
        ("microsoft edge", "Onet - Microsoft\u200b\u00a0Edge"),
        ("(1).*", "Onet (1).*"),
    ],
)
def test_part_of_a_title_matches_however_it_is_cased_or_composed(wanted, title):
    assert Follower(wanted).find(titled("Terminal", title)).title == title


def test_an_ambiguous_title_lists_each_candidate_with_its_place():
    with pytest.raises(BadInput, match="'Onet 1' at 10,20,300,200, 'Onet 2' at 10,20,300,200; give more"):
        Follower("onet").find(titled("Onet 1", "Mail", "Onet 2"))


def test_a_whole_title_wins_over_titles_that_hold_it():
    assert Follower("onet").find(titled("Onet rules - Firefox", "Onet")).title == "Onet"


def test_a_dialog_or_a_minimised_window_is_no_rival():
    windows = [Window(1, "Onet: paused", PLACE, owner=2), Window(2, "Onet", None), Window(3, "Onet 2", PLACE)]
    assert Follower("onet").find(windows).handle == 3


@pytest.mark.parametrize("arguments", [["--window", "onet"], ["--window=onet"], ["--templates", "onet"]])
def test_a_terminal_that_echoes_our_command_line_is_never_the_game(monkeypatch, arguments):
    monkeypatch.setattr("sys.argv", ["autoplayer", "play", *arguments])
    terminal = f"Command Prompt - autoplayer  play {' '.join(arguments)}"
    assert Follower("onet").find(titled(terminal)) is None
    assert Follower("onet").find(titled(terminal, "Onet Classic")).title == "Onet Classic"


def test_the_window_stays_chosen_when_its_title_changes_and_a_namesake_opens():
    follower = Follower("onet")
    follower.find(titled("Onet"))
    assert follower.find(titled("Level 2", "Onet")).title == "Level 2"


def test_a_game_that_is_restarted_is_found_again():
    follower = Follower("onet")
    follower.find(titled("Onet"))
    assert follower.find([Window(99, "Onet", PLACE)]).handle == 99


def test_a_title_that_matches_nothing_is_described_with_the_open_ones_made_harmless():
    description = Follower("onet").describe(titled("邮件", "\x1b[2Jwiped", "邮件"))
    assert description.endswith(r"with 'onet' in its title (the open windows are '邮件', '\x1b[2Jwiped')")


def test_a_minimised_window_is_described_as_such():
    assert "minimised" in Follower("onet").describe([Window(1, "Onet", None)])
