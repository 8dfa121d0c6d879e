"""Options that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.solver import DEFAULT_BUDGET_SECONDS

Command = TypeVar("Command", bound=Callable[..., Any])

DRAG = "drag"


class RegionType(click.ParamType[Region | str]):
    """X,Y,W,H as a Region, or the word that asks to drag one out."""

    name = "X,Y,W,H"

    def convert(self, value: Region | str, param: click.Parameter | None, ctx: click.Context | None) -> Region | str:
        if isinstance(value, Region) or value == DRAG:
            return value
        try:
            x, y, width, height = (int(part) for part in value.replace("，", ",").split(","))
        except ValueError:
            self.fail(
                _("{value!r} is not four whole numbers; write left,top,width,height, as 100,80,900,500").format(
                    value=value
                )
            )
        if width < 1 or height < 1:
            self.fail(_("{value!r} has no area; the last two numbers are a width and a height").format(value=value))
        return Region(x, y, width, height)


class Seconds(click.ParamType[float]):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds: float = click.FLOAT.convert(value, param, ctx)
        if not 0 <= seconds < math.inf:
            self.fail(_("{value!r} is not a length of time; give seconds, 0 or more").format(value=value))
        return seconds


def stacked(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def budget(purpose: str) -> Callable[[Command], Command]:
    return click.option(
        "--budget", "budget_seconds", type=Seconds(), default=DEFAULT_BUDGET_SECONDS, show_default=True, help=purpose
    )


def gif_out(purpose: str) -> Callable[[Command], Command]:
    def check(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() != ".gif":
            raise click.BadParameter(_("its name must end in .gif"))
        return path

    return click.option("--out", metavar="NAME.gif", type=click.Path(path_type=Path), callback=check, help=purpose)


looking = stacked(
    click.option("--templates", metavar="PACK", help="Read with this pack. Give its name or its folder."),
    click.option("--region", type=RegionType(), help=f"Look only here. '{DRAG}' lets you drag it out on the screen."),
    click.option("--rows", type=click.IntRange(min=1), help="The number of rows, for a board that is not found."),
    click.option("--cols", type=click.IntRange(min=1), help="The number of columns, for a board that is not found."),
)
planning = stacked(
    click.option("--lane/--no-lane", default=None, help="Whether a link may run outside the board."),
    click.option(
        "--shift",
        type=click.Choice([shift.value for shift in Shift]),
        callback=lambda _context, _option, name: name and Shift(name),
        help="How tiles close the gaps after each pair.",
    ),
)
device = click.option(
    "--device", metavar="[SERIAL]", is_flag=False, flag_value="", help="An Android phone or emulator, through adb."
)
window = stacked(
    click.option("--window", metavar="TITLE", help="Look only at the window whose title holds this text."), device
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON lines, and nothing else, on stdout.")
