"""What the commands that read screenshots share."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autoplayer.cli.status import complain
from autoplayer.errors import BadInput
from autoplayer.geometry import Region

if TYPE_CHECKING:
    from autoplayer.vision.reading import Reading

NO_BOARD_REMEDY = "If there is one, point to it with --region X,Y,W,H --rows N --cols N."


def screenshots(arguments: Iterable[str]) -> list[tuple[str, BadInput | None]]:
    """Each picture as it was named, with a folder's pictures in its place. A folder with none comes with its fault."""
    from autoplayer.vision.pictures import pictures_in

    found: list[tuple[str, BadInput | None]] = []
    for argument in (each for typed in arguments for each in _expanded(typed)):
        try:
            names = map(str, pictures_in(Path(argument))) if os.path.isdir(argument) else [argument]  # noqa: PTH112
            found += [(name, None) for name in names]
        except BadInput as error:
            found.append((argument, error))
    return found


def _expanded(argument: str) -> list[str]:
    """The shells of Windows leave wildcards to the program. A file's own name is never one."""
    literal = os.path.exists(argument)  # noqa: PTH110
    return sorted(() if literal else glob.glob(os.path.expanduser(argument).replace("[", "[[]"))) or [argument]  # noqa: PTH111, PTH207


def picture_region(value: Region | str | None) -> Region | None:
    if isinstance(value, str):
        raise click.UsageError(f"--region {value} works on the live screen; for a picture, give X,Y,W,H in its pixels")
    return value


def complain_of(image: str, error: BadInput) -> None:
    complain(error if str(Path(image)) in str(error) else f"{image}: {error}")


def show_reading(source: str, reading: "Reading") -> None:
    from autoplayer.render.terminal import print_board

    board, counts = reading.board, reading.board.counts()
    click.echo(f"{source}: {board.rows} rows, {board.cols} columns, {counts.total()} tiles of {len(counts)} kinds")
    print_board(board, doubtful=reading.doubtful)
    for doubt in reading.doubts:
        click.echo(f"In doubt: {doubt}")
