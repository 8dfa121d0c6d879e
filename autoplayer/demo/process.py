"""Running one of our own commands in a second process."""

import os
import subprocess
import sys
from pathlib import Path

from autoplayer import language


def start_autoplayer(*arguments: str) -> subprocess.Popen[str]:
    """Its output comes through pipes, and on Windows no console opens for it."""
    # The Windows build has no Python. Its command line is a program that lies beside the window's.
    frozen = getattr(sys, "frozen", False)
    program = (
        [str(Path(sys.executable).with_name("autoplayer.exe"))] if frozen else [sys.executable, "-m", "autoplayer"]
    )
    return subprocess.Popen(
        [*program, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # The system's code page may lack the letters of our language.
        env=os.environ | {"AUTOPLAYER_LANGUAGE": language.current(), "PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        errors="replace",
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
