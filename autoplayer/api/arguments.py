"""Checking what a caller passes."""

from collections.abc import Sequence, Sized
from numbers import Integral, Real
from operator import index
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, TypeAlias

from autoplayer.errors import BadInput
from autoplayer.game.board import Board, Cell
from autoplayer.game.rules import Rules
from autoplayer.game.text import read_typed
from autoplayer.geometry import Region
from autoplayer.language import _

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from PIL.Image import Image

    from autoplayer.devices import Frame

FilePath: TypeAlias = str | PathLike[str]
AnyImage: TypeAlias = "FilePath | Image | ArrayLike"
AnyBoard: TypeAlias = Board | str | Sequence[Sequence[int]]


def as_frame(image: AnyImage) -> "Frame":
    import numpy as np
    from PIL.Image import Image

    from autoplayer.vision.pictures import from_image, load_picture

    if isinstance(image, str | PathLike):
        return load_picture(fspath(image))
    pixels = from_image(image) if isinstance(image, Image) else image
    # mss gives an object that numpy can view, with a fourth channel that means nothing.
    frame = np.asarray(pixels if hasattr(pixels, "__array_interface__") else ())
    if frame.shape[2:] not in ((3,), (4,)) or frame.dtype != np.uint8 or not frame.size:
        raise BadInput(_("an image is a path, a PIL image, or a uint8 array of rows, columns and BGR or BGRA"))
    return np.ascontiguousarray(frame[..., :3])


def as_game(board: AnyBoard, rules: Rules | None) -> tuple[Board, Rules]:
    """A text may state its own rules. Those that are given come first."""
    if isinstance(board, str):
        typed = read_typed(board)
        return typed.board, rules or typed.rules
    return Board.of(board.grid if isinstance(board, Board) else board), rules or Rules()


def as_region(region: Sequence[int] | None) -> Region | None:
    if region is None:
        return None
    four = isinstance(region, Sized) and len(region) == len(Region._fields)
    if not four or not all(isinstance(n, Integral) for n in region) or min(region[2:]) < 1:
        raise BadInput(_("the region {region} is not left, top, width and height").format(region=region))
    return Region(*map(int, region))


def as_serial(device: str | bool | None) -> str | None:
    """Empty for the only device, and None for the desktop."""
    return device if isinstance(device, str) else "" if device else None


def as_cells(cells: Sequence[Sequence[int]]) -> list[Cell]:
    try:
        return [Cell(*map(index, cell)) for cell in cells]
    except TypeError:
        raise BadInput(_("cells are given as a list, each a row and a column, as [(0, 0), (0, 2)]")) from None


def require_seconds(**times: float | None) -> None:
    for name, seconds in times.items():
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise BadInput(
                _("{name} is {value!r}; give a number of seconds, 0 or more").format(name=name, value=seconds)
            )


def require_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, Real) and count >= 1 and not count % 1 > 0):
            raise BadInput(_("{name} is {value!r}; give a whole number, 1 or more").format(name=name, value=count))


def require_type(wanted: Any, **values: object) -> None:
    for name, value in values.items():
        if value is not None and not isinstance(value, wanted):
            sentence = _("{name} is of the type {given}; give a {wanted}")
            raise BadInput(sentence.format(name=name, given=type(value).__name__, wanted=wanted.__name__))
