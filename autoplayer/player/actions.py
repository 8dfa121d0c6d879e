"""What the policy can ask the loop to do, besides a `Click`."""

import math
from dataclasses import dataclass
from enum import Enum

from autoplayer.buttons.choosing import Need
from autoplayer.game.board import Cell, Move
from autoplayer.language import marked
from autoplayer.player.selection import Click


class Why(Enum):
    """Each with what the user is told when the wait grows long."""

    CHANGING = marked("No pair for {seconds} s: the board keeps changing.")
    COVERED = marked("No pair for {seconds} s: the board is covered, paused or out of sight.")
    HIDDEN_TILE = marked("No pair for {seconds} s: something hides a tile of the next pair.")
    UNCLEAR_SELECTION = marked("No pair for {seconds} s: it is unclear which tile is selected.")
    UNANSWERED_CLICK = marked("No pair for {seconds} s: the game has not answered a click.")
    IGNORED_CLICKS = marked("No pair for {seconds} s: the game ignores clicks.")
    PAIR_STILL_SHOWS = marked("No pair for {seconds} s: the last pair is still on the board.")
    PACE = marked("No pair for {seconds} s: waiting for as long as --pace asks.")
    PROBATION = marked("No pair for {seconds} s: checking that this is the game.")
    NO_FREE_PAIR = marked("No pair for {seconds} s: no two tiles can be linked, so waiting for a shuffle.")


@dataclass(frozen=True)
class Wait:
    why: Why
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
