"""Opening the practice game in a process of its own."""

import json
import subprocess

from autoplayer.demo.process import start_autoplayer
from autoplayer.errors import BadEnvironment
from autoplayer.language import _
from autoplayer.practice.art.widgets import TITLE

LEVELS = 2


def open_example() -> subprocess.Popen[str]:
    return open_practice("--rows=6", "--cols=8", f"--levels={LEVELS}", "--shift=changing")


def open_practice(*flags: str) -> subprocess.Popen[str]:
    """It returns once the game shows. The game's events follow on its standard output."""
    game = start_autoplayer("practice", "--json", *flags)
    if not any(json.loads(line)["event"] == "ready" for line in game.stdout or ()):
        cause = game.communicate()[1].strip().removeprefix("autoplayer: ")
        raise BadEnvironment(_("the practice game did not start: {cause}").format(cause=cause))
    return game


def is_example(title: str) -> bool:
    return title == TITLE
