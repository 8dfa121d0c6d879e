"""What the policy can ask the session to do, besides a `Click`."""

import math
from dataclasses import dataclass

from autoplayer.buttons.choosing import Need
from autoplayer.game.board import Cell, Move
from autoplayer.player.selection import Click


@dataclass(frozen=True)
class Wait:
    why: str
    """It follows the words "No pair for ten seconds:"."""
    seconds: float = 0.0
    """Until the next look. With none given, looks get fewer as the wait goes on."""
    due_at: float = -math.inf
    """When the answer should show. A look that would still be under way then is put off until then."""


@dataclass(frozen=True)
class Pause:
    """Let time pass with no look, since one would take longer."""

    seconds: float


@dataclass(frozen=True)
class Hover:
    cell: Cell | None
    """None parks the pointer beside the board."""
    move: Move | None = None


@dataclass(frozen=True)
class Search:
    """Read the screen from nothing, for the same board in another place or for a board that has replaced it."""


@dataclass(frozen=True)
class PressButton:
    """One that meets the need, if any shows."""

    need: Need
    since: float


@dataclass(frozen=True)
class Reconsider:
    """No pair is left, or the plan cannot win: take back the conclusions that may have been hasty."""

    lost: str | None = None
    """Why the board cannot be won, while there are still pairs."""


Action = Click | Wait | Pause | Hover | Search | PressButton | Reconsider
