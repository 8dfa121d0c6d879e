"""What the user asked of a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from autoplayer.buttons.words import Words, load_words
from autoplayer.devices import Shot, Window
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.player.controls import Controls
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.vision.pack import KnownButton, Pack
from autoplayer.vision.reading import Reading

PRESS_EVERY_SECONDS = 1.0

_LEAST_ENDURANCE_SECONDS = 10.0
_OVERNIGHT_SECONDS = 180.0


class Chosen(NamedTuple):
    """A board that the user has seen and picked, as it was then."""

    shot: Shot
    reading: Reading
    area: Region
    window: Window | None


@dataclass(frozen=True, eq=False)
class Options:
    pack: Pack | None = None
    rows: int | None = None
    cols: int | None = None
    lane: bool | None = None
    """None: find out by playing. Likewise `shift`."""
    shift: Shift | None = None
    wait_seconds: float = DEFAULT_WAIT_SECONDS
    pace_seconds: float = 0.0
    buttons: Sequence[KnownButton] = ()
    auto: bool = False
    """Read the game's buttons, and press them."""
    teach: bool = False
    place_given: bool = False
    """The user has said where the game is."""
    chosen: Chosen | None = None
    """The run starts on no other game."""
    overnight: bool = False
    """Wait out adverts and loading screens."""
    games: int | None = 1
    """None: for as long as new boards come."""
    max_moves: int | None = None
    timeout_seconds: float | None = None
    controls: Controls = field(default_factory=Controls)

    @property
    def least_pair_seconds(self) -> float:
        changed = self.controls.pace_seconds
        return self.pace_seconds if changed is None else changed

    @cached_property
    def words(self) -> Words:
        return load_words()

    @property
    def likely(self) -> Rules:
        """The rules to start from: those that the pack remembers, or else the usual ones."""
        return self.pack.settings.rules() if self.pack else Rules()

    @property
    def endurance_seconds(self) -> float:
        """How long a game in progress may ignore clicks. A short wait for the first board does not cut it."""
        return max(self.wait_seconds, _LEAST_ENDURANCE_SECONDS)

    @property
    def patience_seconds(self) -> float:
        """How long the next board may take to come."""
        return _OVERNIGHT_SECONDS if self.overnight else self.wait_seconds

    @property
    def presses_buttons(self) -> bool:
        return self.auto or bool(self.buttons)
