import subprocess
import sys

import pytest

from autoplayer.cli.main import run


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_gives_the_remedy_and_no_result(monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    assert run(["practice", "--json"]) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert "there is no display" in errors


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--rows", "99"], "99 rows; give 2 to 30"), (["--fault", "person"], "'person' is not one of")],
)
def test_a_game_that_cannot_be_is_refused_before_a_window_opens(flags, message, capsys):
    assert run(["practice", *flags]) == 2
    assert message in capsys.readouterr().err


def test_its_flags_load_no_heavy_library():
    code = "import sys, autoplayer.cli.practice; sys.exit(bool({'cv2', 'numpy', 'tkinter'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
