"""What the user asked of a run."""

from collections.abc import Sequence
from dataclasses import dataclass

from autoplayer.devices import Frame
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.vision.pack import Pack

_LEAST_ENDURANCE_SECONDS = 10.0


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
    controls: Sequence[Frame] = ()
    games: int | None = 1
    """None: for as long as new boards come."""
    max_moves: int | None = None
    timeout_seconds: float | None = None

    @property
    def likely(self) -> Rules:
        """The rules to start from: those that the pack remembers, or else the usual ones."""
        return self.pack.settings.rules() if self.pack else Rules()

    @property
    def endurance_seconds(self) -> float:
        """How long a game in progress may be hidden or deaf. A short wait for the first board does not cut it."""
        return max(self.wait_seconds, _LEAST_ENDURANCE_SECONDS)
