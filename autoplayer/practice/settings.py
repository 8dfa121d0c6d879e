"""What makes one practice game differ from another."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from autoplayer.errors import BadInput
from autoplayer.game.shift import Shift
from autoplayer.language import _, marked

KINDS = 36
"""Pictures in each theme, besides those of the groups."""
GROUPS = ((37, 38, 39, 40), (41, 42, 43, 44))
"""Four flowers and four moons."""
PARTNERS = tuple((kind, kind + 1) for kind in range(1, KINDS, 2))
BACK = 45
"""The picture of a tile that lies face down."""
SIDES = range(2, 31)
TILE_SIZES = range(20, 201)
CELLS_PER_OBSTACLE = 9
"""Obstacles never touch, so that they wall nothing in. One in nine cells always fits."""


class Theme(StrEnum):
    ORCHARD = "orchard"
    """Bright pictures on rounded tiles."""
    IVORY = "ivory"
    """Tall tiles with look-alikes, which differ by one stroke or by colour alone."""
    MEADOW = "meadow"
    """Animals with no tile under them, over a landscape."""


class Selection(StrEnum):
    """What becomes of a selected tile when the next click makes no pair."""

    CLEARS = "clears"
    """Another picture, or the tile itself, clears it. After a twin with no link it stays."""
    FOLLOWS = "follows"
    """It moves to the tile that was clicked."""
    STICKS = "sticks"
    """It stays until a click of the secondary button."""


class OddSlide(StrEnum):
    """Ways of closing the gaps that are none of the nine shifts."""

    CORNER = "corner"
    CENTRE = "centre"
    ALTERNATE_ROWS = "alternate-rows"
    OPPOSITE_HALVES = "opposite-halves"
    SPIRAL = "spiral"


class Fault(StrEnum):
    """Something that real games and desktops do to a bot. docs/practice.md describes each."""

    DROPPED_CLICKS = "dropped-clicks"
    SAMPLED_POINTER = "sampled-pointer"
    SLOW_ANIMATION = "slow-animation"
    PHONE_MIRROR = "phone-mirror"
    LATE_REMOVAL = "late-removal"
    SPARKS = "sparks"
    HOVER = "hover"
    HINT = "hint"
    SELECTED_AT_START = "selected-at-start"
    ANIMATED_BACKGROUND = "animated-background"
    IMPOSTOR = "impostor"
    SHUFFLE_WHEN_STUCK = "shuffle-when-stuck"
    SHUFFLE = "shuffle"
    WINDOW_MOVED = "window-moved"
    WINDOW_RESIZED = "window-resized"
    PAUSE = "pause"
    DIALOG = "dialog"
    COVERED = "covered"
    IGNORED_CLICKS = "ignored-clicks"
    STUCK_POINTER = "stuck-pointer"
    PERSON = "person"
    SLOW_DEAL = "slow-deal"
    HOVER_LIKE_SELECTION = "hover-like-selection"
    TAKES_A_PAIR = "takes-a-pair"
    BLACK_FRAMES = "black-frames"
    DIMMED = "dimmed"
    ALERT = "alert"
    HANGS = "hangs"
    ICE = "ice"
    FACE_DOWN = "face-down"


DESKTOP_FAULTS = frozenset({Fault.STUCK_POINTER, Fault.PERSON, Fault.BLACK_FRAMES})
"""These act on the pointer or on the capture, which only the simulated desktop can do."""


@dataclass(frozen=True)
class Settings:
    """Callers may give the theme, the shift, the selection and the faults by name."""

    seed: int = 0
    theme: Theme = Theme.ORCHARD
    rows: int = 8
    cols: int = 14
    tile_size: int = 52
    """The width of a cell, in points."""

    lane: bool = True
    shift: Shift = Shift.NONE
    slide: OddSlide | None = None
    """It takes the place of the shift."""
    obstacles: int = 0
    groups: int = 0
    """How many sets of four different pictures, each shown once, match each other."""
    partners: bool = False
    """A picture matches one other picture and not itself, as a capital matches its small letter."""
    winnable: bool = True
    """False deals at random."""

    levels: int = 1
    changing_shift: bool = False
    """Each level takes the next of the nine shifts."""
    end_screen: bool = True
    """False deals the next level unasked."""
    campaign: bool = False
    """With a start screen, dialogs in several languages, an advert, a shop, lives and a time limit."""

    selection: Selection = Selection.CLEARS
    linger: bool = False
    """Taken tiles stay a while in grey, and the next click is taken at once. Otherwise clicks are
    dropped until the link has gone and the tiles have slid."""
    link_seconds: float = 0.25
    slide_seconds: float = 0.12

    faults: frozenset[Fault] = frozenset()

    def __post_init__(self) -> None:
        object.__setattr__(self, "theme", _named(Theme, self.theme))
        object.__setattr__(self, "shift", _named(Shift, self.shift))
        object.__setattr__(self, "slide", self.slide and _named(OddSlide, self.slide))
        object.__setattr__(self, "selection", _named(Selection, self.selection))
        object.__setattr__(self, "faults", frozenset(_named(Fault, fault) for fault in self.faults))
        _check(self.rows, SIDES, marked("this game cannot have {number} rows; give {least} to {most}"))
        _check(self.cols, SIDES, marked("this game cannot have {number} columns; give {least} to {most}"))
        _check(self.tile_size, TILE_SIZES, marked("a tile cannot be {number} points wide; give {least} to {most}"))
        cells = self.rows * self.cols
        obstacles = range(cells // CELLS_PER_OBSTACLE + 1)
        _check(self.obstacles, obstacles, marked("this game cannot have {number} obstacles; give {least} to {most}"))
        groups = range(min(len(GROUPS), (cells - self.obstacles) // len(GROUPS[0])) + 1)
        _check(self.groups, groups, marked("this game cannot have {number} groups; give {least} to {most}"))
        if self.partners and self.groups:
            raise BadInput(_("a game cannot have both partners and groups; leave one out"))
        if self.levels < 1:
            raise BadInput(_("a game cannot have {number} levels; give 1 or more").format(number=self.levels))
        if not all(0 <= seconds < math.inf for seconds in (self.link_seconds, self.slide_seconds)):
            raise BadInput(_("an animation's length is not a length of time; give seconds, 0 or more"))


Name = TypeVar("Name", bound=StrEnum)

_NO_SUCH_NAME: dict[type[StrEnum], str] = {
    Theme: marked("there is no theme {name!r}; use one of {names}"),
    Shift: marked("the practice game has no shift {name!r}; use one of {names}"),
    OddSlide: marked("there is no slide {name!r}; use one of {names}"),
    Selection: marked("there is no selection {name!r}; use one of {names}"),
    Fault: marked("there is no fault {name!r}; use one of {names}"),
}


def _named(names: type[Name], name: str) -> Name:
    try:
        return names(name)
    except ValueError:
        raise BadInput(_(_NO_SUCH_NAME[names]).format(name=name, names=", ".join(names))) from None


def _check(number: int, allowed: range, complaint: str) -> None:
    if number not in allowed:
        raise BadInput(_(complaint).format(number=number, least=allowed[0], most=allowed[-1]))
