import subprocess
import sys

from autoplayer import language
from autoplayer.demo.process import start_autoplayer


def test_a_command_answers_in_our_language_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setattr(language, "current", lambda: "zh_CN")
    with start_autoplayer("solve", "--help") as process:
        assert "用法" in process.communicate()[0]


def test_the_window_of_the_windows_build_starts_the_command_line_beside_it(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "Start autoplayer.exe"))
    monkeypatch.setattr(subprocess, "Popen", lambda command, **how: command)
    assert start_autoplayer("practice") == [str(tmp_path / "autoplayer.exe"), "practice"]
