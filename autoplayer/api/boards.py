"""Reading, linking and solving a board, with no screen."""

from collections.abc import Sequence
from os import fspath

from autoplayer import solver
from autoplayer.api.arguments import (
    AnyBoard,
    AnyImage,
    FilePath,
    as_cells,
    as_frame,
    as_game,
    as_region,
    require_counts,
    require_seconds,
)
from autoplayer.errors import BadInput
from autoplayer.game.board import Board, Move
from autoplayer.game.link import Link, find_link
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.language import _
from autoplayer.solver import Plan
from autoplayer.vision.reading import Reading


def read(
    image: AnyImage,
    *,
    templates: FilePath | None = None,
    region: tuple[int, int, int, int] | None = None,
    rows: int | None = None,
    cols: int | None = None,
) -> Reading | None:
    """The board in a picture, or None if it shows none."""
    from autoplayer.vision.pack import load_pack
    from autoplayer.vision.reader import read_board

    require_counts(rows=rows, cols=cols)
    frame = as_frame(image)
    pack = None if templates is None else load_pack(fspath(templates))
    return read_board(frame, pack=pack, region=as_region(region), rows=rows, cols=cols)


def solve(
    board: AnyBoard,
    rules: Rules | None = None,
    *,
    budget_seconds: float = solver.DEFAULT_BUDGET_SECONDS,
    seed: int = 0,
) -> Plan:
    """Plan a board, given as a Board, as text or as rows of numbers, under the usual rules or these."""
    require_seconds(budget_seconds=budget_seconds)
    return solver.solve(*as_game(board, rules), budget_seconds=budget_seconds, seed=seed)


def link(board: AnyBoard, move: Sequence[Sequence[int]], rules: Rules | None = None) -> Link | None:
    """The path by which this pair clears, or None if the two do not match or no path joins them."""
    (board, rules), pair = as_game(board, rules), _as_move(move)
    return find_link(board, *pair, lane=rules.lane) if is_legal(board, pair, rules) else None


def apply(board: AnyBoard, move: Sequence[Sequence[int]], rules: Rules | None = None) -> Board:
    """The board once this pair has gone and the tiles have shifted."""
    (board, rules), pair = as_game(board, rules), _as_move(move)
    if not is_legal(board, pair, rules):
        sentence = _("the cells {first} and {second} are no pair that clears; ask link() first")
        raise BadInput(sentence.format(first=tuple(pair.first), second=tuple(pair.second)))
    return after(board, pair, rules)


def _as_move(move: Sequence[Sequence[int]]) -> Move:
    if len(cells := as_cells(move)) != len(Move._fields):
        raise BadInput(_("a move is two cells, each a row and a column, as ((0, 0), (0, 2))"))
    return Move(*cells)
