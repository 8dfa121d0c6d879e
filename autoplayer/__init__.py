"""A bot that plays Lianliankan by looking at the screen.

The names in `__all__` are the public interface. The modules behind them may change in any release.
"""

from autoplayer.api import play, read, solve
from autoplayer.errors import AutoplayerError, BadEnvironment, BadInput
from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.player.endings import Outcome, Result
from autoplayer.solver import Plan, Verdict
from autoplayer.vision.reading import Reading

__version__ = "0.1.0"

__all__ = [
    "AutoplayerError",
    "BadEnvironment",
    "BadInput",
    "Board",
    "Cell",
    "Move",
    "Outcome",
    "Plan",
    "Reading",
    "Result",
    "Rules",
    "Shift",
    "Verdict",
    "play",
    "read",
    "solve",
]
