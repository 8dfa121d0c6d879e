"""Record whole games of the practice game under Xvfb, for the tests to replay: python -m tests.screenshots.capture

A recording that exists is kept. format-1 is the frozen sample of that version, and must never be made again.
"""

from pathlib import Path

from tests.support.command import autoplayer, practice_window
from tests.support.display import live_display

GAMES = {
    "format-1": ("--theme=orchard", "--rows=4", "--cols=6", "--shift=down"),
    "look-alikes": ("--theme=ivory", "--rows=4", "--cols=8", "--fault=hover"),
    "bare-sprites": ("--theme=meadow", "--rows=4", "--cols=7", "--shift=left"),
}

if __name__ == "__main__":
    for name, flags in GAMES.items():
        if not (folder := Path(__file__).parent / name).exists():
            with live_display(), practice_window("--seed=1", "--tile-size=32", *flags) as events:
                played = autoplayer("play", "--record", folder)
                assert "won" in events(), played.stderr
