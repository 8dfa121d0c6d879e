import errno
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest

from autoplayer.cli.main import run
from tests.support.command import AUTOPLAYER

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")


@needs_linux
@pytest.mark.parametrize(
    ("tail", "message"),
    [
        ("solve - >/dev/full", "free some space"),
        ("--help >/dev/full", "free some space"),
        ("solve - <&-", "standard input is closed"),
        ("solve - >/dev/full 2>&1", ""),
    ],
)
def test_a_stream_that_fails_gives_one_line_and_status_2(tail, message):
    shell = ["sh", "-c", f'"$@" {tail}', "sh", *AUTOPLAYER]
    result = subprocess.run(shell, input="A A", capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, bool(message))
    assert message in result.stderr


def test_a_broken_pipe_is_not_taken_for_a_lost_board():
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*AUTOPLAYER, "solve", "-"], input="A A", stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "has closed it" in result.stderr


def raising(error):
    def fail():
        raise error

    return fail


@pytest.mark.parametrize(
    ("fail", "message"),
    [
        (raising(MemoryError()), "not enough memory"),
        (lambda: cv2.resize(np.zeros((1, 1), np.uint8), (2**30, 2**30)), "not enough memory"),
        (raising(PermissionError(errno.EACCES, "Permission denied", "packs")), "cannot use packs (Permission denied)"),
        (raising(OSError(errno.EMFILE, "Too many open files")), "(Too many open files)"),
        (raising(ImportError("No module named 'rich'")), "install autoplayer again"),
    ],
)
def test_what_the_machine_refuses_is_named(monkeypatch, tmp_path, capsys, fail, message):
    monkeypatch.setattr("autoplayer.cli.solve.solve", lambda *_, **__: fail())
    (tmp_path / "board.txt").write_text("A A")
    assert run(["solve", str(tmp_path / "board.txt")]) == 2
    assert message in capsys.readouterr().err
