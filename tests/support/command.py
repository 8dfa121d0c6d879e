"""The installed command, in a process of its own."""

import json
import subprocess
import sys
from contextlib import contextmanager

from tests.support.display import running

AUTOPLAYER = (sys.executable, "-m", "autoplayer")


def autoplayer(*arguments, **how):
    return subprocess.run([*AUTOPLAYER, *map(str, arguments)], capture_output=True, text=True, timeout=150, **how)


@contextmanager
def practice_window(*flags):
    """Open the practice game, and give a function that closes it and lists the events that it reported."""
    with running(*AUTOPLAYER, "practice", "--json", *map(str, flags), stdout=subprocess.PIPE, text=True) as game:
        assert any(json.loads(line)["event"] == "ready" for line in game.stdout), "the practice game did not start"

        def events():
            game.terminate()
            return [json.loads(line)["event"] for line in game.stdout]

        yield events
