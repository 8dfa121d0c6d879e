"""A board as text for a person. It is ASCII, so that any code page shows it."""

import os
import sys
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell
from autoplayer.render.palette import kind_colour

if TYPE_CHECKING:
    from rich.text import Text

SIGNS = {EMPTY: ".", OBSTACLE: "#"}


def board_text(board: Board, *, doubtful: Collection[Cell] = ()) -> str:
    """Kinds by number, `.` for an empty cell, `#` for an obstacle, and `?` after a cell in doubt."""
    return "\n".join("".join(label for _, label in row).rstrip() for row in _labels(board, doubtful))


def coloured_board(board: Board, *, doubtful: Collection[Cell] = (), marked: Collection[Cell] = ()) -> "Text":
    """The same text for rich, with a colour for each kind. `marked` cells stand out, as the pair in play."""
    from rich.text import Text

    lines = []
    for row in _labels(board, doubtful):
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
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.console import Console

        Console().print(coloured_board(board, doubtful=doubtful), soft_wrap=True)
    else:
        print(board_text(board, doubtful=doubtful), flush=True)


def _labels(board: Board, doubtful: Collection[Cell]) -> Iterator[list[tuple[Cell, str]]]:
    width = max(2, len(str(max(map(max, board.grid)))))
    for row, values in enumerate(board.grid):
        yield [
            (Cell(row, col), f"{SIGNS.get(value, value):>{width}}{'?' if (row, col) in doubtful else ' '}")
            for col, value in enumerate(values)
        ]
