"""What the player tells those who watch it: the terminal, a recording, the demo's GIF."""

from collections.abc import Callable
from dataclasses import dataclass

from autoplayer.game.board import Board, Move
from autoplayer.game.rules import Rules
from autoplayer.geometry import Point, Region
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.tracker import View


@dataclass(frozen=True)
class Found:
    """A board was read from nothing, or found again in another place."""

    view: View
    lattice: Lattice
    board: Board
    afresh: bool
    """The kinds are numbered anew."""
    area: Region
    """Where on the desktop the view was captured."""


@dataclass(frozen=True)
class Chose:
    """This pair is about to be clicked, on the strength of `view`."""

    view: View
    board: Board
    move: Move
    rules: Rules


@dataclass(frozen=True)
class Clicked:
    point: Point


@dataclass(frozen=True)
class Progressed:
    """The board that the player believes in has changed."""

    view: View
    board: Board
    pairs: int
    pending: bool
    """Later pairs are clicked already."""


@dataclass(frozen=True)
class Pressed:
    label: str


@dataclass(frozen=True)
class Finished:
    """The play of one board is over."""

    cleared: bool
    pairs: int
    refused: int
    seconds: float
    rules: str


@dataclass(frozen=True)
class Said:
    text: str


Event = Found | Chose | Clicked | Progressed | Pressed | Finished | Said
Observer = Callable[[Event], None]
