"""A bot that plays Lianliankan by looking at the screen.

The names in `__all__` are the public interface. The modules behind them may change in any release.
"""

from typing import TYPE_CHECKING

from autoplayer.api.boards import apply, link, read, solve
from autoplayer.api.events import Event, EventKind
from autoplayer.api.finding import FoundBoard, Screenshot, doctor, find_boards, phones, take_screenshots
from autoplayer.api.playing import hint, play
from autoplayer.errors import AutoplayerError, BadEnvironment, BadInput
from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.link import Link
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.player.controls import Controls
from autoplayer.player.endings import Outcome, Result
from autoplayer.solver import Plan, Verdict
from autoplayer.vision.reading import Reading

if TYPE_CHECKING:
    from autoplayer.api.editing import PackEditor

__version__ = "0.1.0"

__all__ = [
    "AutoplayerError",
    "BadEnvironment",
    "BadInput",
    "Board",
    "Cell",
    "Controls",
    "Event",
    "EventKind",
    "FoundBoard",
    "Link",
    "Move",
    "Outcome",
    "PackEditor",
    "Plan",
    "Reading",
    "Result",
    "Rules",
    "Screenshot",
    "Shift",
    "Verdict",
    "apply",
    "doctor",
    "find_boards",
    "hint",
    "link",
    "phones",
    "play",
    "read",
    "solve",
    "take_screenshots",
]


def __getattr__(name: str) -> object:
    """The editor needs OpenCV, which is slow to import."""
    if name != "PackEditor":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from autoplayer.api.editing import PackEditor

    return PackEditor
