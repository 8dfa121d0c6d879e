"""The commands that use the real screen and mouse, against the practice game in its own process."""

import json
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

import autoplayer as api
from autoplayer.desktop.screen import open_screen
from autoplayer.vision.pack import load_pack, save_pack
from tests.support.command import AUTOPLAYER, autoplayer, practice_window
from tests.support.display import live_display, require, running, wait_for
from tests.support.real_games import window_titled, xdotool

pytestmark = pytest.mark.live

SMALL = ("--seed", 1, "--rows", 4, "--cols", 8, "--link-seconds", 0.05)


def test_what_one_game_taught_is_saved_and_plays_the_next():
    with live_display(window_manager=True):
        with practice_window(*SMALL, "--shift", "left") as events:
            played = autoplayer("play", "--json", "--save", "我的 game")
            assert "won" in events(), played.stderr
        result = json.loads(played.stdout)
        assert (played.returncode, result["outcome"], result["pairs"]) == (0, "cleared", 16)
        assert 0 < result["first_click_seconds"] < result["seconds"]
        settings = load_pack("我的 game").settings
        assert (settings.window, settings.shift) == ("autoplayer practice", "left")
        assert settings.pace_seconds > 0

        with practice_window(*SMALL, "--shift", "left", "--tile-size", 70) as events:
            assert api.play(templates="我的 game").outcome == "cleared"
            assert "won" in events()


def test_it_follows_a_real_window_that_is_moved_and_covered():
    with (
        live_display(window_manager=True),
        practice_window(*SMALL, "--fault=window-moved", "--fault=covered") as events,
    ):
        played = autoplayer("play")
        assert "won" in events(), played.stderr
    assert played.stdout.startswith("Cleared: 16 pairs")


def test_with_no_board_it_exits_3_and_leaves_the_mouse_alone():
    require("xdotool")
    with live_display():
        before = xdotool("getmouselocation")
        played = autoplayer("play", "--wait", 0, "--json")
        assert xdotool("getmouselocation") == before
    assert (played.returncode, json.loads(played.stdout)["outcome"]) == (3, "no-board")


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "corner"])
def test_the_user_can_stop_it(how):
    require("xdotool")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with live_display(), practice_window(*SMALL), running(*AUTOPLAYER, "play", "--json", "--pace=2", **pipes) as bot:
        assert any(line.startswith("Learned") for line in bot.stderr)
        if how == "corner":
            xdotool("mousemove", 0, 0)
        else:
            bot.send_signal(getattr(signal, how))
        assert bot.wait(20) == 130
        assert json.loads(bot.stdout.read())["outcome"] == "stopped"


def test_hints_lead_a_person_to_a_win_and_never_move_the_mouse():
    require("xdotool")
    with live_display(window_manager=True), practice_window("--seed", 1, "--rows", 4, "--cols", 6) as events:
        with open_screen(window="autoplayer practice") as screen:
            shot = screen.grab(wait_for(screen.areas, "the game's window")[0])
        lattice = api.read(shot.frame).lattice
        with running(*AUTOPLAYER, "hint", stdout=subprocess.PIPE, text=True) as hint:
            left_at = xdotool("getmouselocation").split()[:2]
            for line in hint.stdout:
                assert xdotool("getmouselocation").split()[:2] == left_at
                if line.startswith("Cleared"):
                    break
                numbers = [int(word) - 1 for word in line.replace(",", " ").replace(".", " ").split() if word.isdigit()]
                for cell in zip(numbers[::2], numbers[1::2], strict=True):
                    xdotool("mousemove", *shot.to_point(lattice.centre(api.Cell(*cell))), "click", 1)
                left_at = xdotool("getmouselocation").split()[:2]
            assert window_titled("^autoplayer hint$")
        assert "won" in events()


def test_a_remembered_window_that_is_not_open_does_not_hide_the_game(tmp_path):
    pack = load_pack("orchard")
    save_pack(replace(pack, settings=replace(pack.settings, window="Level 3 of yesterday")), tmp_path / "pack")
    with live_display(), practice_window(*SMALL) as events:
        played = autoplayer("play", "--templates", tmp_path / "pack")
        assert "won" in events(), played.stderr


def test_it_plays_a_campaign_to_its_end_and_leaves_a_report():
    with live_display(window_manager=True), practice_window(*SMALL, "--campaign", "--levels", 2) as events:
        played = autoplayer("play", "--auto", "--forever", "--json")
        assert events().count("won") == 2, played.stderr
    result = json.loads(played.stdout)
    assert (played.returncode, result["games"], result["game_ended"]) == (0, 2, True)
    assert "Next level" in Path(result["report"]).read_text(encoding="utf-8")
