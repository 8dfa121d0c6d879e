"""A board as text for a person. It is ASCII, so that any code page shows it."""

import os
import sys
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from autoplayer.game.board import EMPTY, SIGNS, Board, Cell
from autoplayer.render.palette import kind_colour

if TYPE_CHECKING:
    from rich.text import Text


def board_text(board: Board, *, doubtful: Collection[Cell] = ()) -> str:
    """Kinds by number, `.` for an empty cell, `#` for an obstacle, and `?` after a cell in doubt."""
    return "\n".join("".join(label for _, label in row).rstrip() for row in _labels(board, doubtful))


def coloured_board(
    board: Board, *, doubtful: Collection[Cell] = (), marked: Collection[Cell] = (), width: int = 0
) -> "Text":
    """The same text for rich, with a colour for each kind. `marked` cells stand out, as the pair in play."""
    from rich.text import Text

    lines = []
    for row in _labels(board, doubtful, width):
        line = Text()
        for cell, label in row:
            if cell in doubtful:
                line.append(label, "bold white on red")
            elif cell in marked:
                line.append(label, "bold reverse")
            elif board[cell] > EMPTY:
                line.append(label, "black on rgb({},{},{})".format(*kind_colour(board[cell])))
            else:
                line.append(label, "dim" if board[cell] == EMPTY else "bold")
        lines.append(line)
    return Text("\n", no_wrap=True).join(lines)


def print_board(board: Board, *, doubtful: Collection[Cell] = ()) -> None:
    """In colour when a person is watching, and as plain text into a pipe or under NO_COLOR."""
    if _wants_colour():
        _print_in_colour(coloured_board(board, doubtful=doubtful))
    else:
        print(board_text(board, doubtful=doubtful), flush=True)


def print_numbered_board(board: Board, first: int, *, doubtful: Collection[Cell] = ()) -> None:
    """With a heading for each row and column, counted from `first`."""
    from rich.text import Text

    rows = [f"r{row + first}" for row in range(board.rows)]
    cols = [f"c{col + first}" for col in range(board.cols)]
    margin, width = max(map(len, rows)), max(_width(board), *map(len, cols))
    lines = [Text(" " * margin + "".join(f" {col:>{width}}" for col in cols))]
    for row, line in zip(rows, coloured_board(board, doubtful=doubtful, width=width).split(), strict=True):
        lines.append(Text(f"{row:>{margin}} ") + line)
    if _wants_colour():
        _print_in_colour(Text("\n", no_wrap=True).join(lines))
    else:
        print("\n".join(line.plain.rstrip() for line in lines), flush=True)


def _wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _print_in_colour(text: "Text") -> None:
    from rich.console import Console

    Console().print(text, soft_wrap=True)


def _width(board: Board) -> int:
    return max(2, len(str(max(map(max, board.grid)))))


def _labels(board: Board, doubtful: Collection[Cell], width: int = 0) -> Iterator[list[tuple[Cell, str]]]:
    width = width or _width(board)
    for row, values in enumerate(board.grid):
        yield [
            (Cell(row, col), f"{SIGNS.get(value, value):>{width}}{'?' if (row, col) in doubtful else ' '}")
            for col, value in enumerate(values)
        ]
