"""The three functions that programs call. docs/api.md shows them at work."""

from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from autoplayer import solver
from autoplayer.errors import BadInput
from autoplayer.game.board import Board
from autoplayer.game.rules import Rules
from autoplayer.game.shift import shift_named
from autoplayer.game.text import parse_board
from autoplayer.geometry import Region
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.player.endings import Result
from autoplayer.solver import Plan
from autoplayer.vision.reading import Reading

if TYPE_CHECKING:
    from autoplayer.devices import Frame


def read(
    image: "str | PathLike[str] | Frame",
    *,
    templates: str | PathLike[str] | None = None,
    region: tuple[int, int, int, int] | None = None,
    rows: int | None = None,
    cols: int | None = None,
) -> Reading | None:
    """The board in a picture file or an OpenCV image, or None if it shows none."""
    from autoplayer.vision.pack import load_pack
    from autoplayer.vision.pictures import load_picture
    from autoplayer.vision.reader import read_board

    _require_at_least(1, rows=rows, cols=cols)
    frame = load_picture(Path(image)) if isinstance(image, str | PathLike) else image
    if getattr(frame, "shape", ())[2:] != (3,) or frame.dtype != "uint8" or not frame.size:
        raise BadInput("an image is a path, or a uint8 array of rows, columns and blue, green, red")
    pack = None if templates is None else load_pack(str(templates))
    return read_board(frame, pack=pack, region=_region(region), rows=rows, cols=cols)


def solve(
    board: Board | str | Sequence[Sequence[int]],
    rules: Rules | None = None,
    *,
    budget_seconds: float = solver.DEFAULT_BUDGET_SECONDS,
    seed: int = 0,
) -> Plan:
    """Plan a board, given as a Board, as text or as rows of numbers, under the usual rules or these."""
    _require_at_least(0, budget_seconds=budget_seconds)
    if isinstance(board, str):
        board = parse_board(board)
    board = Board.of(board.grid if isinstance(board, Board) else board)
    return solver.solve(board, rules or Rules(), budget_seconds=budget_seconds, seed=seed)


def play(
    *,
    window: str | None = None,
    region: tuple[int, int, int, int] | None = None,
    templates: str | PathLike[str] | None = None,
    lane: bool | None = None,
    shift: str | None = None,
    wait_seconds: float = DEFAULT_WAIT_SECONDS,
    pace_seconds: float | None = None,
    max_moves: int | None = None,
    timeout_seconds: float | None = None,
    record: str | PathLike[str] | None = None,
) -> Result:
    """Play one board on the screen with the real mouse, as `autoplayer play` does. It prints nothing."""
    from autoplayer.running import Request, run

    _require_at_least(0, wait_seconds=wait_seconds, pace_seconds=pace_seconds, timeout_seconds=timeout_seconds)
    _require_at_least(1, max_moves=max_moves)
    request = Request(
        window=window,
        region=_region(region),
        templates=templates,
        lane=lane,
        shift=None if shift is None else shift_named(shift),
        wait_seconds=wait_seconds,
        pace_seconds=pace_seconds,
        max_moves=max_moves,
        timeout_seconds=timeout_seconds,
        record=record,
    )
    return run(request).result


def _region(region: tuple[int, int, int, int] | None) -> Region | None:
    if region is None:
        return None
    if len(region) != len(Region._fields) or not all(isinstance(n, Integral) for n in region) or min(region[2:]) < 1:
        raise BadInput(f"the region {region} is not left, top, width and height")
    return Region(*map(int, region))


def _require_at_least(least: int, **numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not number >= least:
            raise BadInput(f"{name} is {number}; give {least} or more")
