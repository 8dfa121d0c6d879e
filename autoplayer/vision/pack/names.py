"""What a person calls a cell of the stored board (r2c5) and a picture of a kind (7b)."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase

from autoplayer.errors import BadInput
from autoplayer.game.board import Cell
from autoplayer.language import _
from autoplayer.vision.pack.model import Kind, Picture, StoredBoard


def cell_name(cell: Cell) -> str:
    return f"r{cell.row}c{cell.col}"


def cell_names(cells: Iterable[Cell]) -> str:
    """As `packs edit` takes them."""
    return ",".join(map(cell_name, sorted(cells)))


def parse_cell(word: str) -> Cell | None:
    match = re.fullmatch(r"r(-?[0-9]{1,9})c(-?[0-9]{1,9})", word.strip().lower())
    return Cell(int(match[1]), int(match[2])) if match else None


def cells_named(board: StoredBoard, word: str) -> list[Cell]:
    """One cell (r2c5), or the block between two corners (r0c0:r0c9)."""
    parsed = [parse_cell(corner) for corner in word.split(":", 1)]
    corners = [cell for cell in parsed if cell is not None]
    if len(corners) < len(parsed):
        raise BadInput(
            _(
                "'{word}' is not a cell; write its row and column as the contact sheet heads them, such as r2c5, "
                "or r0c0:r0c9 for a block of cells"
            ).format(word=word)
        )
    if outside := [cell for cell in corners if cell not in board.labels]:
        raise BadInput(
            _(
                "the pack's board has no cell {cell}; with the ring around it, it has rows r-1 to r{rows} and "
                "columns c-1 to c{cols}, as `autoplayer packs show` prints them"
            ).format(cell=cell_name(outside[0]), rows=board.rows, cols=board.cols)
        )
    rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return [Cell(row, col) for row in rows for col in cols]


def lettered(kind: Kind) -> dict[str, Picture]:
    """A kind's pictures as a to z, then aa, ab and so on."""
    return dict(zip(_letters(), kind.pictures, strict=False))


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
