"""`autoplayer demo`."""

from pathlib import Path

import click

from autoplayer.cli import options
from autoplayer.cli.play import status_of, summary
from autoplayer.cli.status import Status, complain
from autoplayer.game.shift import Shift
from autoplayer.language import _
from autoplayer.practice.settings import Settings, Theme

_ROWS, _COLS = 6, 10


@click.command(short_help="Open the practice game and win it.")
@click.option("--seed", default=1, show_default=True, help="Another number deals another board.")
@click.option("--theme", type=click.Choice([theme.value for theme in Theme]), default=Theme.ORCHARD.value)
@options.gif_out("Where to save the GIF.  [default: autoplayer-demo.gif, or the next free name]")
def command(seed: int, theme: str, out: Path | None) -> Status:
    """Open the practice game, win it through the real screen and mouse, and save a GIF of that.

    The bot is told nothing about the game, not even that its tiles fall. With no display, it plays on a private
    Xvfb, or failing that against the game's pixels in memory.
    """
    from autoplayer.cli.progress import watching
    from autoplayer.demo.show import run_demo

    settings = Settings(seed=seed, theme=Theme(theme), rows=_ROWS, cols=_COLS, shift=Shift.DOWN)
    with watching() as watcher:
        show = run_demo(settings, out, watcher)
    click.echo(summary(show.result))
    if show.result.reason:
        complain(show.result.reason)
    said = [_("The game says: won.") if show.won else _("The game says: not won.")]
    if show.gif:
        said.append(_("Saved {path}").format(path=show.gif))
    click.echo(" ".join(said))
    return Status.DONE if show.won else status_of(show.result, show.cause) or Status.UNFINISHED
