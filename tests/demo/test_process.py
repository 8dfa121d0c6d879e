import subprocess
import sys

from autoplayer import __version__
from autoplayer.demo.process import start_autoplayer


def test_a_command_runs_in_this_python():
    with start_autoplayer("--version") as process:
        assert __version__ in process.communicate()[0]


def test_the_window_of_the_windows_build_starts_the_command_line_beside_it(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "Start autoplayer.exe"))
    monkeypatch.setattr(subprocess, "Popen", lambda command, **how: command)
    assert start_autoplayer("practice") == [str(tmp_path / "autoplayer.exe"), "practice"]
