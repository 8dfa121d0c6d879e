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
from autoplayer.language import _, ngettext
from autoplayer.render.wording import pictures_in_words, size_in_words

if TYPE_CHECKING:
    from autoplayer.vision.reading import Reading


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
        raise click.UsageError(
            _("--region {value} works on the live screen; for a screenshot, give X,Y,W,H in its pixels").format(
                value=value
            )
        )
    return value


def no_board_in(image: str, pack: str | None, *, outlined: bool) -> str:
    """`outlined` says that the user gave the board's region and size already."""
    if pack is not None:
        text = _("{image}: no board found with the pack {pack}. If it shows another game, leave the pack out.")
    elif outlined:
        text = _("{image}: no board found. Check that --region outlines the tiles, and that --rows and --cols fit.")
    else:
        text = _("{image}: no board found. If there is one, point to it with --region X,Y,W,H --rows N --cols N.")
    return text.format(image=image, pack=pack)


def complain_of(image: str, error: BadInput) -> None:
    complain(error if str(Path(image)) in str(error) else f"{image}: {error}")


def show_reading(source: str, reading: "Reading") -> None:
    from autoplayer.render.terminal import print_board

    board, counts = reading.board, reading.board.counts()
    tiles = ngettext("{count} tile", "{count} tiles", counts.total()).format(count=counts.total())
    size, pictures = size_in_words(board.rows, board.cols), pictures_in_words(len(counts))
    click.echo(
        _("{source}: {size}, {tiles} of {pictures}").format(source=source, size=size, tiles=tiles, pictures=pictures)
    )
    print_board(board, doubtful=reading.doubtful)
    for doubt in reading.doubts:
        click.echo(_("In doubt: {doubt}").format(doubt=_(doubt)))
