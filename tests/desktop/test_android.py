"""The real adbutils against a fake adb server."""

import json
import shutil
import socket
import subprocess

import numpy as np
import pytest

from autoplayer.cli.main import run
from autoplayer.desktop import opening
from autoplayer.desktop.android import Phone
from autoplayer.desktop.android.adb import INPUT_DONE, INPUT_LOOP, Adb, ready_serials
from autoplayer.geometry import Region
from autoplayer.player.changes import Pair
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from autoplayer.vision.pack import load_pack
from tests.support.fake_adb import FakePhone, serving
from tests.support.games import assert_won, screenshot, small_game


@pytest.fixture
def fake(monkeypatch):
    with serving(FakePhone(small_game(seed=1))) as phone:
        for module in ("autoplayer.running", opening.__name__):
            monkeypatch.setattr(f"{module}.WallClock", lambda: phone.desktop)
        yield phone


def screenshots(fake):
    return sum(command in fake.seconds for command in fake.commands)


def play_on(desktop, **options):
    phone = Phone(Adb(None), desktop)
    return Session(phone, phone, desktop, Options(**options), windows=phone.windows).run()


def taps(fake):
    return sum(command.startswith("input tap") for command in fake.commands)


def test_only_the_devices_that_are_ready_are_listed(fake):
    fake.states = {"a": "device", "b": "unauthorized", "c": "offline", "d": "device"}
    assert ready_serials() == ["a", "d"]


def test_listing_devices_starts_no_server(fake, monkeypatch):
    started = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: started.append(command))
    with socket.socket() as deaf, monkeypatch.context() as patch:
        deaf.bind(("127.0.0.1", 0))
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(deaf.getsockname()[1]))
        assert (ready_serials(), started) == ([], [])


@pytest.mark.parametrize(("raw_seconds", "command"), [(0.1, "screencap"), (2.0, "screencap -p")])
def test_the_faster_screenshot_is_used_and_both_show_the_screen(fake, raw_seconds, command):
    fake.seconds["screencap"] = raw_seconds
    phone = Phone(Adb(None), fake.desktop)
    assert np.array_equal(phone.grab(phone.areas()[0]).frame, screenshot(fake.desktop))
    assert fake.commands[-1] == command


def test_a_fresh_screenshot_serves_for_a_wider_area_but_not_after_a_tap_or_for_the_same_area(fake):
    phone, part = Phone(Adb(None), fake.desktop), Region(100, 100, 200, 200)

    def screenshots_for(*steps):
        before = screenshots(fake)
        for step in steps:
            phone.grab(step) if isinstance(step, Region) else step()
        return screenshots(fake) - before

    [whole] = phone.areas()
    assert screenshots_for(part, whole) == 1
    assert screenshots_for(part, part) == 2
    assert screenshots_for(part, lambda: phone.input("keyevent 0"), whole) == 2
    assert screenshots_for(part, lambda: fake.desktop.sleep(1), whole) == 2


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_real_shell_answers_each_event_of_a_batch():
    script = f'input() {{ echo "$# words: $*"; }}; {INPUT_LOOP}'
    output = subprocess.run(["sh", "-c", script], input=b"tap 1 2\nkeyevent 0\n", capture_output=True, check=True)
    assert output.stdout.decode().splitlines() == ["3 words: tap 1 2", INPUT_DONE, "2 words: keyevent 0", INPUT_DONE]


def test_play_wins_and_sends_its_taps_in_batches(fake, capsys):
    assert run(["play", "--device", "--json"]) == 0
    assert (fake.desktop.levels_won, fake.desktop.stray_clicks) == (1, 0)
    assert (json.loads(capsys.readouterr().out)["pairs"], taps(fake)) == (24, 48)
    assert fake.batches <= taps(fake) / 3


def test_in_simulated_time_a_board_with_no_slide_takes_little_longer_than_its_taps():
    with serving(fake := FakePhone(desktop := small_game(seed=1, cols=12))):
        result = play_on(desktop)
    assert_won(desktop, result)
    assert 1 < (result.seconds - result.first_click_seconds) / (72 * fake.tap_seconds) <= 1.5


@pytest.mark.parametrize("shift", ["down", "split-h"])
def test_it_wins_a_board_that_slides_and_loses_no_tap_in_a_slide(shift):
    with serving(FakePhone(desktop := small_game(seed=2, shift=shift))):
        assert_won(desktop, play_on(desktop))
    assert desktop.clicks == 2 * desktop.pairs


def test_it_wins_a_game_that_is_busy_for_longer_than_a_tap_takes():
    with serving(FakePhone(desktop := small_game(seed=4, link_seconds=0.5))):
        assert_won(desktop, play_on(desktop))


def test_a_game_that_answers_every_pair_is_not_given_up_while_the_ground_passes_for_traces_of_tiles(fake, monkeypatch):
    monkeypatch.setattr(Pair, "lingers", lambda *_: fake.desktop.pairs > 2)
    assert_won(fake.desktop, play_on(fake.desktop))


def test_calibrate_and_doctor_take_a_device(fake, capsys):
    assert run(["calibrate", "--out", "mine", "--device", "fake"]) == 0
    assert len(load_pack("mine").kinds) == 12
    assert run(["doctor", "--device"]) == 0
    assert "720x540" in capsys.readouterr().out
    assert taps(fake) == 0


@pytest.mark.parametrize(
    ("states", "flags", "message"),
    [
        ({}, [], "no device; connect the phone"),
        ({"a": "device", "b": "device"}, [], "several devices; give --device one of a, b"),
        ({"a": "unauthorized"}, [], "Allow USB debugging"),
        ({"a": "offline"}, [], "plug it in again"),
        ({"a": "no permissions (missing udev rules?)"}, [], "install the udev rules"),
        ({"a": "recovery"}, [], "not ready (adb says 'recovery')"),
        ({"a": "device"}, ["b"], "no device 'b'; give --device one of a"),
        ({"fake": "device"}, ["--window", "onet"], "either --device or --window"),
        ({"fake": "device"}, ["--region", "drag"], "as numbers"),
    ],
)
def test_a_device_that_cannot_be_used_gets_its_remedy(fake, capsys, states, flags, message):
    fake.states = states
    assert run(["play", "--device", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (lambda fake: fake.states.clear(), "check its cable"),
        (lambda fake: setattr(fake, "repaint", lambda frame: np.rot90(frame).copy()), "switch off auto-rotate"),
        (lambda fake: setattr(fake, "refuses_taps", True), "Security settings"),
    ],
    ids=["unplugged", "turned", "no taps"],
)
def test_trouble_in_mid_game_ends_the_run_with_its_result_and_the_remedy(fake, capsys, trouble, message):
    fake.desktop.game.timeline.after(9, lambda: trouble(fake))
    assert run(["play", "--device", "--json"]) == 2
    result = json.loads(capsys.readouterr().out)
    assert (result["outcome"], message in result["reason"], fake.desktop.stray_clicks) == ("stuck", True, 0)
    assert result["pairs"] > 0


@pytest.mark.parametrize(("seconds", "status"), [(0, 3), (9, 1)], ids=["from the start", "in mid-game"])
def test_a_screen_that_captures_black_is_named(fake, capsys, seconds, status):
    fake.desktop.game.timeline.after(seconds, lambda: setattr(fake, "repaint", np.zeros_like))
    assert run(["play", "--device"]) == status
    assert "forbids screenshots" in capsys.readouterr().err


def test_a_button_in_another_app_is_not_pressed():
    with serving(fake := FakePhone(desktop := small_game(levels=2, rows=4))):
        fake.repaint = lambda frame: setattr(fake, "app", "com.store" if desktop.pairs > 15 else fake.app) or frame
        play_on(desktop, auto=True, games=2)
    assert (desktop.levels_won, desktop.game.level.number) == (1, 1)
