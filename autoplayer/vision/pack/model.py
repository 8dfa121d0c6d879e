"""What a pack knows of one game."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE
from autoplayer.game.rules import Groups, Rules
from autoplayer.game.shift import Shift


class WrongPack(BadInput):
    """The picture shows a board, but of another game than the pack's."""


class Role(StrEnum):
    TILE = "tile"
    OBSTACLE = "obstacle"
    EMPTY = "empty"


@dataclass(frozen=True)
class Settings:
    """How the game is found and played. None means not known."""

    window: str | None = None
    lane: bool | None = None
    shift: Shift | None = None
    pace_seconds: float | None = None

    def updated(self, newer: "Settings") -> "Settings":
        """These settings, overridden by each that `newer` knows."""
        known = {field.name: value for field in fields(newer) if (value := getattr(newer, field.name)) is not None}
        return replace(self, **known)

    def rules(self, groups: Groups = ()) -> Rules:
        """The usual rules, but for what is known."""
        return Rules(self.lane is not False, self.shift or Shift.NONE, groups)


@dataclass(frozen=True, eq=False)
class Picture:
    file: str
    """Its path inside the pack's folder, with forward slashes."""
    pixels: Frame


@dataclass(frozen=True, eq=False)
class Kind:
    number: int
    pictures: tuple[Picture, ...]
    """Whole cells that show it. There are several when it does not always look the same."""
    name: str = ""
    role: Role = Role.TILE
    count: int = 0
    """The most that one board has shown."""

    @property
    def value(self) -> int:
        """What a board holds where this kind shows."""
        return {Role.TILE: self.number, Role.OBSTACLE: OBSTACLE, Role.EMPTY: EMPTY}[self.role]


@dataclass(frozen=True, eq=False)
class Pack:
    kinds: tuple[Kind, ...]
    pitch: tuple[float, float]
    """A cell's width and height in pixels, when the pack was made."""
    rows: int
    cols: int
    surroundings: Picture | None = None
    """A thumbnail of what lies around the board, which shows its bounds when the outer tiles are gone."""
    groups: Groups = ()
    settings: Settings = Settings()
    name: str = "new"

    @property
    def pictures(self) -> list[Picture]:
        return [picture for kind in self.kinds for picture in kind.pictures]

    @property
    def next_number(self) -> int:
        return max((kind.number for kind in self.kinds), default=0) + 1
