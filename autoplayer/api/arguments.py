"""Checking what a caller passes."""

from collections.abc import Sequence
from numbers import Integral
from os import PathLike, fspath
from typing import TYPE_CHECKING, TypeAlias

from autoplayer.errors import BadInput
from autoplayer.game.board import Board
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
    if len(region) != len(Region._fields) or not all(isinstance(n, Integral) for n in region) or min(region[2:]) < 1:
        raise BadInput(_("the region {region} is not left, top, width and height").format(region=region))
    return Region(*map(int, region))


def as_serial(device: str | bool | None) -> str | None:
    """Empty for the only device, and None for the desktop."""
    return device if isinstance(device, str) else "" if device else None


def require_at_least(least: int, **numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not number >= least:
            raise BadInput(_("{name} is {number}; give {least} or more").format(name=name, number=number, least=least))
