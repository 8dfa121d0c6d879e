"""How a run ends, and what cuts a step of it short."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path

from autoplayer.language import _


class Outcome(StrEnum):
    CLEARED = "cleared"
    STUCK = "stuck"
    STOPPED = "stopped"
    NO_BOARD = "no-board"


class Cause(Enum):
    GAME = auto()
    USER = auto()
    MACHINE = auto()
    """Clicks do not arrive."""
    DEVICE = auto()
    """The screen or the phone has failed."""


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    pairs: int
    refused: int
    """Pairs that the game did not take."""
    games: int
    """Boards cleared."""
    first_click_seconds: float | None
    seconds: float
    reason: str | None
    """Why the run ended, when it was not by clearing the board."""
    game_ended: bool = False
    """The game itself said or showed that its last level was won."""
    report: Path | None = None
    """The page that tells of the run."""


class Stop(Exception):
    """The run is over."""

    def __init__(self, outcome: Outcome, reason: str | None, cause: Cause = Cause.GAME) -> None:
        super().__init__(reason)
        self.outcome, self.reason, self.cause = outcome, reason, cause


class GameEnded(Stop):
    def __init__(self) -> None:
        super().__init__(Outcome.CLEARED, _("the game has ended: its last level is won"))


class NoBoard(Stop):
    def __init__(self, seconds: float, in_sight: str) -> None:
        """`in_sight` is a clause on what shows instead, or empty."""
        waited = _("no board showed within {seconds:g} s").format(seconds=seconds)
        super().__init__(Outcome.NO_BOARD, _("; ").join(filter(None, (waited, in_sight))))
        self.seconds, self.in_sight = seconds, in_sight

    def reason_in(self, place: str) -> str:
        waited = _("no board showed within {seconds:g} s {place}").format(seconds=self.seconds, place=place)
        return _("; ").join(filter(None, (waited, self.in_sight)))

    def after_a_loss(self) -> Stop:
        return Stop(Outcome.STUCK, _("the level was lost, and {reason}").format(reason=self.reason))

    def after_a_win(self) -> Stop:
        sentence = _("could not go on, though the game may have more levels: {reason}")
        return Stop(Outcome.CLEARED, sentence.format(reason=self.reason))


class Hindered(Stop):
    """A button might have helped."""

    def __init__(self, cause: str, remedy: str, *, no_pair: bool = False) -> None:
        super().__init__(Outcome.STUCK, _("; ").join((cause, remedy)))
        self.no_pair = no_pair


class NotTheGame(Stop):
    """What looked like a board did not answer as a game does."""

    def __init__(self, evidence: str, cause: Cause = Cause.GAME, *, harmless: bool = True) -> None:
        """Unless the clicks were `harmless`, they removed or opened something, and nothing else is tried."""
        super().__init__(Outcome.STUCK, evidence, cause)
        self.harmless = harmless


class Interrupted(Exception):
    """A person had the mouse, and may have played."""
