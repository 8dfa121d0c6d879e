"""The real adbutils against a fake adb server."""

import json
import socket
import subprocess

import numpy as np
import pytest

from autoplayer.cli.main import run
from autoplayer.desktop import opening
from autoplayer.desktop.android import Phone
from autoplayer.desktop.android.adb import Adb, ready_serials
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


def test_play_wins_and_taps_many_pairs_for_each_screenshot(fake, capsys):
    assert run(["play", "--device", "--json"]) == 0
    assert (fake.desktop.levels_won, fake.desktop.stray_clicks) == (1, 0)
    assert json.loads(capsys.readouterr().out)["pairs"] == 24
    assert sum(command in fake.seconds for command in fake.commands) < 24


@pytest.mark.parametrize("shift", ["down", "split-h"])
def test_it_wins_a_board_that_slides(shift):
    with serving(FakePhone(desktop := small_game(seed=2, shift=shift))):
        phone = Phone(Adb("fake"), desktop)
        assert_won(desktop, Session(phone, phone, desktop, Options(), windows=phone.windows).run())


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
        ({"a": "device"}, ["b"], "no device 'b'; give one of a"),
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
        phone = Phone(Adb(None), desktop)
        fake.repaint = lambda frame: setattr(fake, "app", "com.store" if desktop.pairs > 15 else fake.app) or frame
        Session(phone, phone, desktop, Options(auto=True, games=2), windows=phone.windows).run()
    assert (desktop.levels_won, desktop.game.level.number) == (1, 1)
