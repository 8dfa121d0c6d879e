"""`autoplayer practice`."""

import json
import random
import textwrap
from typing import TYPE_CHECKING, Any

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status
from autoplayer.game.shift import Shift
from autoplayer.language import _, marked
from autoplayer.practice.settings import DESKTOP_FAULTS, Fault, OddSlide, Selection, Settings, Theme

if TYPE_CHECKING:
    from autoplayer.practice.engine import Event
    from autoplayer.practice.level import Level

DEFAULT = Settings()
SEEDS = 100_000
CHANGING = "changing"
FAULTS = [fault.value for fault in Fault if fault not in DESKTOP_FAULTS]
_FAULT_LIST = textwrap.fill(", ".join(FAULTS), 76, break_on_hyphens=False)
_NEWS = {
    "deal": marked("Level {level} of seed {seed}: {size} pairs to take."),
    "won": marked("Won after {pairs} pairs, with {refused} refused."),
    "stuck": marked("Stuck after {pairs} pairs, with {refused} refused."),
}


@click.command(context_settings={"show_default": True}, epilog="The faults are:\n\n\b\n" + _FAULT_LIST)
@click.option("--seed", type=int, help="The same seed gives the same deals.  [default: a new one]")
@click.option("--theme", type=click.Choice([theme.value for theme in Theme]), default=DEFAULT.theme.value)
@click.option("--rows", default=DEFAULT.rows, help="Rows of tiles.")
@click.option("--cols", default=DEFAULT.cols, help="Columns of tiles.")
@click.option("--tile-size", default=DEFAULT.tile_size, help="A tile's width in pixels.")
@click.option("--lane/--no-lane", default=DEFAULT.lane, help="Whether a link may run outside the board.")
@click.option(
    "--slide",
    type=click.Choice([each.value for each in OddSlide]),
    help="A rarer way to close the gaps than those of --shift.",
)
@click.option(
    "--shift",
    type=click.Choice([*(shift.value for shift in Shift), CHANGING]),
    default=DEFAULT.shift.value,
    help=f"How tiles close the gaps after each pair; '{CHANGING}' takes another way in each level.",
)
@click.option("--obstacles", default=DEFAULT.obstacles, help="Cells that block links and never clear.")
@click.option("--groups", default=DEFAULT.groups, help="1 adds four flowers that match each other, 2 also four moons.")
@click.option("--partners", is_flag=True, help="Each picture matches one other picture, and not itself.")
@click.option("--levels", default=DEFAULT.levels, help="Levels to win.")
@click.option(
    "--campaign", is_flag=True, help="Add a start screen, dialogs, an advert, a shop, lives and a time limit."
)
@click.option("--winnable/--any-deal", default=DEFAULT.winnable, help="Deal only boards that can be won, or any.")
@click.option("--linger", is_flag=True, help="Take the next click at once, while taken tiles linger in grey.")
@click.option(
    "--selection",
    type=click.Choice([selection.value for selection in Selection]),
    default=DEFAULT.selection.value,
    help="What a selection does after a refused pair. A right click drops one that sticks.",
)
@click.option(
    "--link-seconds", type=options.Seconds(), default=DEFAULT.link_seconds, help="How long a pair's link shows."
)
@click.option(
    "--fault",
    "faults",
    type=click.Choice(FAULTS),
    metavar="NAME",
    multiple=True,
    help="Misbehave in this way. Repeatable.",
)
@click.option("--quit-after", type=options.Seconds(), help="Close this long after the last level is won.")
@options.as_json
def command(seed: int | None, shift: str, quit_after: float | None, as_json: bool, **fields: Any) -> Status:
    """Open the practice game, for you or for `autoplayer play`.

    Click two equal tiles that a line of at most two turns can join. The exit status is 0 when every level was won.
    """
    changing = shift == CHANGING
    settings = Settings(
        seed=random.randrange(SEEDS) if seed is None else seed,
        shift=Shift.NONE if changing else Shift(shift),
        changing_shift=changing,
        **fields,
    )
    from autoplayer.practice.window import Window

    def report(event: "Event", level: "Level") -> None:
        if as_json:
            facts = {"seed": settings.seed, "level": level.number, "pairs": level.pairs, "refused": level.refused}
            click.echo(json.dumps({"event": event, **facts}))
        elif event in _NEWS:
            counts = {"size": level.size, "pairs": level.pairs, "refused": level.refused}
            click.echo(_(_NEWS[event]).format(level=level.number, seed=settings.seed, **counts))

    window = Window(settings, report, quit_after)
    window.run()
    return Status.DONE if window.game.levels_won == settings.levels else Status.UNFINISHED
