"""What a pack knows of one game."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Cell
from autoplayer.game.button import ButtonRole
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


def named_picture(stem: str, pixels: Frame) -> Picture:
    """Named for its content, so that it never needs another picture's file."""
    return Picture(f"{stem}-{zlib.crc32(pixels.tobytes()):08x}.png", pixels)


@dataclass(frozen=True, eq=False)
class KnownButton:
    role: ButtonRole | None
    """None for one that is pressed whenever a button is needed."""
    name: str
    picture: Picture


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
class StoredBoard:
    """The board that was last calibrated, with a ring of cells around it, kept so that a person can correct it.

    Cells are counted as in the reading, so the ring is row -1, row `rows`, column -1 and column `cols`.
    """

    picture: Picture
    """Every cell at one size, side by side."""
    rows: int
    cols: int
    labels: Mapping[Cell, int]
    """The number of the kind that each cell shows, whatever its role, or else EMPTY or OBSTACLE."""
    doubtful: frozenset[Cell] = frozenset()
    doubts: tuple[str, ...] = ()

    def cut(self, cell: Cell) -> Frame:
        pixels = self.picture.pixels
        height, width = pixels.shape[0] // (self.rows + 2), pixels.shape[1] // (self.cols + 2)
        top, left = (cell.row + 1) * height, (cell.col + 1) * width
        return pixels[top : top + height, left : left + width].copy()

    def cells_of(self, numbers: Collection[int]) -> list[Cell]:
        return sorted(cell for cell, label in self.labels.items() if label in numbers)

    def relabelled(self, labels: Mapping[Cell, int]) -> "StoredBoard":
        return replace(self, labels={**self.labels, **labels})

    def settled(self, cells: Collection[Cell]) -> "StoredBoard":
        """With no doubt left on these cells. The reasons go with the last cell in doubt."""
        doubtful = self.doubtful.difference(cells)
        return replace(self, doubtful=doubtful, doubts=() if self.doubtful and not doubtful else self.doubts)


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
    board: StoredBoard | None = None
    buttons: tuple[KnownButton, ...] = ()

    @property
    def pictures(self) -> list[Picture]:
        return [picture for kind in self.kinds for picture in kind.pictures]

    @property
    def next_number(self) -> int:
        return max((kind.number for kind in self.kinds), default=0) + 1

    @property
    def board_values(self) -> dict[Cell, int]:
        """What each cell of the stored board holds, now that its kind has the role that it has."""
        values = {kind.number: kind.value for kind in self.kinds}
        return {cell: values.get(label, label) for cell, label in self.board.labels.items()} if self.board else {}
