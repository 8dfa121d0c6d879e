"""Where things lie in the game's window, in its pixels."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel, Region
from autoplayer.practice.pages import Backdrop, Page
from autoplayer.practice.settings import Settings, Theme

# In points. Only the tiles change with the window's size, so a picture of a button always holds.
HEADER_HEIGHT = 52
MIN_WIDTH = 440
MIN_FIELD_HEIGHT = 220
BUTTON_SIZE = (124, 36)
PANEL_SIZE = (300, 170)
PANEL_PADDING = 22

MARGIN_CELLS = 0.8
"""Room around the board for links through the lane."""
TALL_TILES = {Theme.IVORY: 1.25}


class Button(StrEnum):
    SHUFFLE = "Shuffle"
    NEXT = "Next level"
    OK = "OK"


@dataclass(frozen=True)
class Layout:
    rows: int
    cols: int
    pitch_x: int
    pitch_y: int
    scale: float
    """Pixels to a point."""

    @classmethod
    def of(cls, settings: Settings, scale: float, zoom: float = 1) -> "Layout":
        width = settings.tile_size * zoom * scale
        return cls(settings.rows, settings.cols, round(width), round(width * TALL_TILES.get(settings.theme, 1)), scale)

    def pixels(self, points: float) -> int:
        return round(points * self.scale)

    @cached_property
    def field(self) -> Region:
        """All that lies below the header."""
        width = max(round((self.cols + 2 * MARGIN_CELLS) * self.pitch_x), self.pixels(MIN_WIDTH))
        height = max(round((self.rows + 2 * MARGIN_CELLS) * self.pitch_y), self.pixels(MIN_FIELD_HEIGHT))
        return Region(0, self.pixels(HEADER_HEIGHT), width, height)

    @property
    def window(self) -> Region:
        return Region(0, 0, self.field.width, self.field.bottom)

    @cached_property
    def board(self) -> Region:
        return _centred(self.field, self.cols * self.pitch_x, self.rows * self.pitch_y)

    @cached_property
    def cells(self) -> list[list[Cell]]:
        return [[Cell(row, col) for col in range(self.cols)] for row in range(self.rows)]

    @property
    def panel(self) -> Region:
        """A dialog, over the middle of the board."""
        return _centred(self.field, *map(self.pixels, PANEL_SIZE))

    @property
    def cover(self) -> Region:
        """Where another program's window comes to lie: over a corner of the board."""
        board = self.board
        return Region(board.x + board.width // 2, board.y + board.height * 2 // 5, *map(self.pixels, PANEL_SIZE))

    def button(self, button: Button) -> Region:
        width, height = map(self.pixels, BUTTON_SIZE)
        if button is Button.SHUFFLE:
            gap = (self.field.y - height) // 2
            return Region(self.field.width - width - gap, gap, width, height)
        panel = self.panel
        return _centred(
            panel._replace(y=panel.bottom - self.pixels(PANEL_PADDING) - height, height=height), width, height
        )

    def choices(self, page: Page) -> list[Region]:
        """Where a page's buttons lie, side by side."""
        if page.backdrop is Backdrop.DIMMED_BOARD:
            return [self.button(Button.SHUFFLE)]
        middle, count = self.button(Button.OK), len(page.choices)
        step = middle.width + self.pixels(PANEL_PADDING) // 2
        return [middle._replace(x=middle.x + round((index - (count - 1) / 2) * step)) for index in range(count)]

    def centre(self, cell: Cell) -> Pixel:
        return Pixel(self.board.x + (cell.col + 0.5) * self.pitch_x, self.board.y + (cell.row + 0.5) * self.pitch_y)

    def cell_at(self, pixel: Pixel) -> Cell | None:
        if not within(self.board, pixel):
            return None
        return Cell(int((pixel.y - self.board.y) // self.pitch_y), int((pixel.x - self.board.x) // self.pitch_x))


def within(region: Region, pixel: Pixel) -> bool:
    return region.x <= pixel.x < region.right and region.y <= pixel.y < region.bottom


def _centred(outer: Region, width: int, height: int) -> Region:
    return Region(outer.x + (outer.width - width) // 2, outer.y + (outer.height - height) // 2, width, height)
