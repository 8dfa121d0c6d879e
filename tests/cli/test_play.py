import io
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from autoplayer.cli.main import COMMANDS, run
from autoplayer.cli.progress import watching
from autoplayer.demo import stages
from autoplayer.player.events import Said
from autoplayer.vision.pictures import save_picture
from tests.support.games import assert_won, play, small_game


class Terminal(io.TextIOWrapper):
    def __init__(self, encoding):
        super().__init__(io.BytesIO(), encoding=encoding, write_through=True)

    def isatty(self):
        return True


@pytest.fixture
def no_display(monkeypatch):
    monkeypatch.setattr(stages, "display_problem", lambda: "there is no display; use a desktop")
    monkeypatch.setattr(stages.xvfb, "available", lambda: False)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--games", "2", "--forever"], "either --games or --forever"),
        (["--wait", "nan"], "not a length of time"),
        (["--region", "1,2,3"], "four whole numbers"),
        (["--templates", "no such pack"], "no such pack"),
        (["--next", "missing.png"], "missing.png"),
        (["--next", "plain.png"], "too small or too plain"),
    ],
)
def test_bad_flags_are_refused_before_the_screen_is_touched(flags, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_picture(tmp_path / "plain.png", np.zeros((20, 40, 3), np.uint8))
    assert run(["play", *flags]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("command", ["play", "hint"])
def test_with_no_display_one_sentence_gives_the_remedy(command, monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    assert run([command]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "no display" in line


def test_help_lists_every_command_without_loading_opencv():
    script = (
        "import sys; from autoplayer.cli.main import run; run(['--help']); print({'cv2', 'numpy'} & set(sys.modules))"
    )
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert all(f"  {command} " in shown for command in COMMANDS)
    assert shown.endswith("set()\n")


@pytest.mark.usefixtures("no_display")
def test_with_no_display_the_demo_wins_in_memory_and_keeps_an_older_film(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "autoplayer-demo.gif").write_text("mine")
    assert run(["demo"]) == 0
    printed = capsys.readouterr()
    assert "in memory" in printed.err
    assert "The game says: won. Saved autoplayer-demo-2.gif" in printed.out
    assert (tmp_path / "autoplayer-demo.gif").read_text() == "mine"
    with Image.open(tmp_path / "autoplayer-demo-2.gif") as film:
        assert film.n_frames > 30


def test_a_pipe_gets_a_few_plain_lines(capsys):
    desktop = small_game()
    with watching() as watcher:
        assert_won(desktop, play(desktop, watcher))
    printed = capsys.readouterr()
    assert "Found a board of 6 rows by 8 columns: 48 tiles with 12 pictures.\n" in printed.err
    assert "12 of 24 pairs" in printed.err
    assert ("\x1b" in printed.err, printed.out) == (False, "")


@pytest.mark.skipif(os.name == "nt", reason="rich colours an old Windows console through calls, not codes")
@pytest.mark.parametrize("colour", [True, False])
def test_a_terminal_shows_the_board_in_any_code_page_and_in_colour_unless_asked_not_to(colour, monkeypatch):
    terminal, desktop = Terminal("cp437"), small_game()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
    monkeypatch.setenv("NO_COLOR", "" if colour else "1")
    with watching() as watcher:
        play(desktop, watcher, max_moves=6)
        watcher(Said("[bold]a title[/bold]"))
    shown = terminal.buffer.getvalue().decode("ascii")
    assert "] 6 of 24 pairs" in shown
    assert "[bold]a title[/bold]" in shown
    assert ("48;5;" in shown) == colour
