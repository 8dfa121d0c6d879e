import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from rich.cells import cell_len

from autoplayer.calibration import learned, publish
from autoplayer.cli.main import run
from autoplayer.game.board import Cell
from autoplayer.vision import reader
from autoplayer.vision.pack import find_pack, load_pack
from autoplayer.vision.pack.names import cell_names
from autoplayer.vision.reading import Reading
from tests.support.packs import saved, screenshot, truth

SAMPLES = Path(__file__).parents[1] / "vision" / "pack"


@pytest.fixture(autouse=True)
def shot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path / "a.png")


def test_two_tiles_that_were_read_as_one_are_read_apart_once_their_cells_are_named(capsys):
    scene = screenshot()
    a, b, *_ = scene.board.counts()
    cells = [cell for cell, kind in scene.board.tiles().items() if kind == b]
    as_one = Reading(scene.board.with_cells(dict.fromkeys(cells, a)), scene.lattice)
    new = publish(learned(None, scene.frame, as_one), "game").pack.next_number

    assert run(["packs", "edit", "game", "--cell", cell_names(cells), "new"]) == 0
    assert f"{cell_names(cells)}: was picture {a}, now picture {new}" in capsys.readouterr().out
    assert run(["dry-run", "a.png", "--templates", "game", "--budget", "0", "--json"]) == 0
    expected = scene.board.with_cells(dict.fromkeys(cells, new))
    assert json.loads(capsys.readouterr().out)["grid"] == list(map(list, expected.grid))


def test_a_doubtful_calibration_names_commands_that_work(capsys, monkeypatch):
    doubtful = replace(truth(screenshot()), doubtful=frozenset({Cell(2, 5)}), doubts=("unsure",))
    monkeypatch.setattr(reader, "read_board", lambda *_, **__: doubtful)
    assert run(["calibrate", saved(Path("b.png")), "a.png", "--out", "game"]) == 1
    out = capsys.readouterr().out
    first, show, edit, _ = (
        shlex.split(line.split(": autoplayer ")[1]) for line in out.splitlines() if ": auto" in line
    )
    assert first == ["calibrate", "b.png", "--out", "game"]
    assert run(show) == 0
    assert "Cells in doubt: r2c5\nIn doubt: unsure" in capsys.readouterr().out
    assert run([*edit[:-1], "same"]) == 0
    assert load_pack("game").board.doubts == ()


def test_a_pack_keeps_one_board_and_a_refused_correction_changes_nothing():
    run(["calibrate", "a.png", "--out", "game"])
    run(["calibrate", saved(Path("b.png"), seed=3), "--out", "game"])
    assert len(list(find_pack("game").glob("board-*.png"))) == 1
    before = (find_pack("game") / "pack.json").read_bytes()
    assert run(["packs", "edit", "game", "--cell", "r0c0", "new", "--cell", "r99c0", "empty"]) == 2
    assert (find_pack("game") / "pack.json").read_bytes() == before


def test_show_prints_the_settings_the_groups_and_the_numbered_board(capsys):
    assert run(["packs", "show", str(SAMPLES / "version-2")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert {"Window         连连看", "Shift          down", "Groups         1+2"} <= set(lines)
    assert lines[-7:] == [
        "    c-1  c0  c1  c2  c3",
        "r-1   .   .   .   .   .",
        " r0   .   1   2   #   .",
        " r1   .   .   1   2?  .",
        " r2   .   .   .   .   .",
        "Cells in doubt: r1c2",
        "In doubt: two kinds look alike",
    ]


def test_show_prints_names_as_text_in_straight_columns(capsys):
    publish(load_pack(SAMPLES / "version-1"), "game")
    assert run(["packs", "edit", "game", "--rename", "2", "[/bold]\x1b[2J"]) == 0
    assert run(["packs", "show", "game"]) == 0
    out = capsys.readouterr().out
    assert "[/bold]\\x1b[2J" in out
    assert "No board is stored" in out
    first, second = (cell_len(line.split("tile")[0]) for line in out.splitlines() if " tile " in line)
    assert first == second
