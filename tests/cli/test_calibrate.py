import subprocess
import sys

import pytest

from autoplayer.cli.main import run
from autoplayer.desktop.screen import open_screen
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.vision.pack import Settings, find_pack, load_pack
from autoplayer.vision.pictures import save_picture
from autoplayer.vision.reader import read_board
from tests.support.display import PATIENCE_SECONDS, live_display, require, running, wait_for
from tests.support.packs import bare_desktop, saved, screenshot


@pytest.fixture(autouse=True)
def shots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.png")
    saved(tmp_path / "b.png", seed=3, rows=7, cols=12, tile_size=38)


def files(pack):
    return {path.name: path.read_bytes() for path in find_pack(pack).iterdir()}


def test_a_pack_is_made_extended_listed_and_found_by_its_name(capsys):
    assert run(["calibrate", "a.png", "--out", "fruit", "--window", "果", "--shift", "down"]) == 0
    first = load_pack("fruit")
    assert run(["calibrate", "b.png", "--out", "fruit", "--no-lane", "--pace", "0.2"]) == 0
    pack = load_pack("fruit")
    both = screenshot().board.counts() + screenshot(seed=3, rows=7, cols=12, tile_size=38).board.counts()
    assert (len(pack.kinds), pack.rows, pack.cols) == (len(both), 7, 12)
    assert [kind.pictures[0].file for kind in pack.kinds[:12]] == [kind.pictures[0].file for kind in first.kinds]
    assert pack.settings == Settings("果", False, Shift.DOWN, 0.2)
    assert "contact-sheet.png" in files("fruit")
    assert run(["dry-run", "b.png", "--templates", "fruit", "--budget", "0"]) == 0
    assert run(["packs"]) == 0
    assert "window '果', no lane, shift down, pace 0.2 s" in capsys.readouterr().out


def test_another_game_leaves_the_pack_alone_unless_it_is_replaced(tmp_path, capsys):
    run(["calibrate", "a.png", "--out", "game"])
    before, other = files("game"), saved(tmp_path / "c.png", theme="ivory")
    assert run(["calibrate", other, "--out", "game"]) == 2
    assert run(["calibrate", other, "--out", "game", "--templates", "ivory"]) == 2
    assert "add --replace" in capsys.readouterr().err
    assert files("game") == before
    assert run(["calibrate", other, "--out", "game", "--replace"]) == 0
    assert files("game").keys() & before.keys() == {"pack.json", "contact-sheet.png"}


def test_with_no_board_nothing_is_saved(tmp_path, capsys):
    save_picture(tmp_path / "bare.png", bare_desktop())
    assert run(["calibrate", "bare.png", "--out", "game"]) == 3
    assert "--region" in capsys.readouterr().err
    assert find_pack("game") is None


def test_corrections_are_saved_together_or_not_at_all():
    run(["calibrate", "a.png", "--out", "game"])
    flags = "--rename 1 苹果 --merge 苹果,2 --group 3，4 --group 4,5 --obstacle 6 --empty 7"
    assert run(["packs", "edit", "game", *flags.split()]) == 0
    pack, before = load_pack("game"), files("game")
    assert [(kind.name, kind.value) for kind in pack.kinds[:6]] == [("苹果", 1)] + [("", v) for v in (3, 4, 5, -1, 0)]
    assert pack.groups == ((3, 4, 5),)
    assert run(["packs", "edit", "game", "--rename", "3", "pear", "--tile", "99"]) == 2
    assert files("game") == before


def test_a_pace_that_a_pack_cannot_hold_leaves_the_pack_alone(capsys):
    run(["calibrate", "a.png", "--out", "game"])
    before = files("game")
    assert run(["calibrate", "b.png", "--out", "game", "--pace", "5000"]) == 2
    assert "from 0 to 3600" in capsys.readouterr().err
    assert files("game") == before


def test_a_blank_window_title_is_not_remembered():
    assert run(["calibrate", "a.png", "--out", "game", "--window", " "]) == 0
    assert load_pack("game").settings.window is None


def test_a_damaged_pack_does_not_hide_the_others(capsys):
    run(["calibrate", "a.png", "--out", "game"])
    (find_pack("game") / "pack.json").write_text("{")
    assert run(["packs"]) == 2
    out, err = capsys.readouterr()
    assert "orchard" in out
    assert "not JSON" in err


@pytest.mark.live
def test_a_pack_is_made_from_the_live_screen():
    program = [sys.executable, "-m", "autoplayer"]
    with live_display((1024, 768), window_manager=True), running(*program, "practice", stdout=subprocess.DEVNULL):
        result = subprocess.run([*program, "calibrate", "--window", "practice", "--out", "live", "--wait", "30"])
    assert result.returncode == 0
    pack = load_pack("live")
    assert (pack.rows, pack.cols, pack.settings.window) == (8, 14, "practice")


@pytest.mark.live
def test_a_pack_is_made_from_a_box_dragged_around_the_game():
    require("xdotool")
    program = [sys.executable, "-m", "autoplayer"]
    with (
        live_display((1280, 960), window_manager=True),
        running(*program, "practice", "--seed", "1", stdout=subprocess.DEVNULL),
        open_screen() as screen,
    ):
        wait_for(lambda: read_board(screen.grab(Region(0, 0, 1280, 960)).frame), "the game to show")
        with running(*program, "calibrate", "--region", "drag", "--out", "dragged") as calibrating:
            wait_for(lambda: screen.grab(Region(0, 30, 1280, 20)).frame.any(), "the advice to show")
            gestures = "mousemove 150 120 mousedown 1 mousemove 1130 850 mouseup 1"
            subprocess.run(["xdotool", *gestures.split()], check=True)
            assert calibrating.wait(PATIENCE_SECONDS) == 0
    pack = load_pack("dragged")
    assert (pack.rows, pack.cols) == (8, 14)


def test_a_kind_keeps_the_number_of_the_sheet_through_a_merge_and_an_obstacle_joins_no_group():
    assert run(["calibrate", "a.png", "--out", "fruit"]) == 0
    kinds = len(load_pack("fruit").kinds)
    assert run(["packs", "edit", "fruit", "--merge", "1,2", "--merge", "2,3", "--obstacle", "4"]) == 0
    assert len(load_pack("fruit").kinds) == kinds - 2
    assert run(["packs", "edit", "fruit", "--group", "4,5"]) == 2


def test_a_tilde_that_the_shell_left_means_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert run(["calibrate", "a.png", "--out=~/fruit"]) == 0
    assert (tmp_path / "home" / "fruit" / "pack.json").is_file()
