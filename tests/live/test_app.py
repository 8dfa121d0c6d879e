"""The real window under a real mouse. The verdicts are the practice game's."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import autoplayer
from autoplayer.geometry import Region
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.pack import load_pack
from autoplayer.vision.pictures import save_picture
from tests.support.app import app_window
from tests.support.command import practice_window
from tests.support.display import live_display, wait_for
from tests.support.games import screenshot, small_game
from tests.support.real_games import xdotool

pytestmark = pytest.mark.live

SMALL = ("--seed", 1, "--rows", 4, "--cols", 6, "--link-seconds", 0.05)


def tiles_in_sight():
    return len(autoplayer.read(autoplayer.take_screenshots()[0].image, region=(340, 0, 600, 800)).board.tiles())


def test_it_wins_three_levels_in_two_clicks_and_keeps_off_the_board():
    with live_display(window_manager=True), practice_window(*SMALL, "--levels", 4) as events:
        [board] = wait_for(autoplayer.find_boards, "the game")
        with app_window() as window:
            window.await_words("It will click these 24 tiles")
            window.click("Levels:")
            window.click("Start")
            window.await_words("Levels won: 1 of 3")
            assert not Region(*window.place()).overlap(board.area)
            window.await_words("Open the report")
            assert window.says("Levels won: 3.")
        assert events().count("won") == 3


def test_it_starts_pauses_goes_on_and_stops():
    with live_display(window_manager=True), practice_window(*SMALL, "--rows", 6) as events, app_window() as window:
        window.await_words("It will click")
        xdotool("key", "shift+Tab", "shift+Tab", *["Left"] * 6, "Tab", "Tab", "Return")  # Slower, and Start.
        window.await_words("Pairs to go: 17")
        window.click("Pause")
        window.await_words("Paused. The game")
        xdotool("sleep", 0.5)
        before = tiles_in_sight()
        xdotool("sleep", 2.5)  # Longer than the bot gives way to a mouse that has moved.
        assert tiles_in_sight() == before
        window.click("Go on")
        wait_for(lambda: window.says(f"Pairs to go: {before // 2 - 1}"), "the next pair")
        window.click("Stop")
        window.await_words("Stopped")
        assert "won" not in events()


def test_a_correction_wins_the_game_and_is_recognised_after_a_restart():
    with live_display(window_manager=True):
        with practice_window(*SMALL) as events:
            [board] = wait_for(autoplayer.find_boards, "the game")
            wrong = autoplayer.PackEditor(board)  # A pack that takes one picture for an obstacle.
            wrong.obstacle([(1, 1)])
            wrong.save()
            hidden = [cell for cell in wrong.reading.board.cells() if wrong.reading.board[cell] < 0]
            with app_window() as window:
                window.await_words(f"these {24 - len(hidden)} tiles")
                window.click("Correct it")
                window.click_cell(2, 2)
                window.click("Empty")
                window.click("Undo")
                window.click_cell(1, 1)
                window.click("Tile")
                window.click("Show it a button")
                window.await_words("Click the game's button")
                window.click("Cancel")  # The correction must outlive this.
                window.click("Save")
                window.await_words("these 24 tiles")
                window.click("One board")
                window.click("Start")
                window.await_words("Open the report")
            assert "won" in events()
        with practice_window(*SMALL, "--cols", 10), app_window() as window:
            window.await_words("It remembers this game. It will click these 40 tiles")


def test_at_twice_the_size_and_in_chinese_nothing_is_cut_and_a_dropped_screenshot_is_planned(tmp_path):
    save_picture(tmp_path / "my {game} 1.png", screenshot(small_game()))
    with live_display((1600, 1400), window_manager=True):
        subprocess.run(
            ["xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:192"], check=True
        )
        with app_window() as window:
            window.click("简体中文")
            window.await_words("还没有找到棋盘")
            assert wait_for(window.place, "the window")[2] > 600
            assert window.cut_off() == []
            window.drop(tmp_path / "my {game} 1.png")
            window.click("下一对")
            window.await_words("第 1 对，共 24 对")
            assert window.cut_off() == []


def test_it_finds_a_board_that_opens_behind_it_and_keeps_a_hint_in_sight():
    with live_display(window_manager=True), app_window() as window:
        window.await_words("No board yet")
        xdotool("sleep", 2)
        with practice_window("--seed", 1, "--rows", 10, "--cols", 18, "--tile-size", 62):
            window.await_words("these 180 tiles")
            window.click("Show hints, and do not click")
            window.click("Start")
            window.await_words("Take row")
            assert window.place()[3] < 120


def test_a_button_that_is_shown_is_saved_and_play_goes_on_from_it():
    twin = SimulatedDesktop(Settings(seed=1, rows=4, cols=6, levels=2))
    with live_display(window_manager=True), practice_window(*SMALL, "--levels", 2) as events, app_window() as window:
        window.await_words("It will click")
        window.click("One board")
        window.click("Start")
        window.click("Show it a button")
        window.click_in_picture(*twin.game.layout.button("Next level").centre)
        window.click("Next level")
        window.click("Go on")
        assert [button.role for button in load_pack("autoplayer-practice-1").buttons] == ["next"]
        window.await_words("Open the report")
        assert events().count("won") == 2


def test_a_desktop_that_cannot_be_captured_is_explained_and_leaves_the_rest_usable(monkeypatch):
    with live_display(window_manager=True):
        monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")  # With no portal to ask.
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={os.environ['AUTOPLAYER_HOME']}/no-bus")
        with app_window() as window:
            window.await_words("portal")
            window.click("简体中文")
            window.await_words("自检")


def test_the_example_with_its_own_screen_and_tap_wins():
    example = Path(__file__).parents[2] / "examples/own_screen_and_tap.py"
    with live_display(), practice_window(*SMALL) as events:
        subprocess.run([sys.executable, example], check=True, timeout=90, stdout=subprocess.DEVNULL)
        assert "won" in events()
