"""`autoplayer hint`."""

from typing import Any

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status
from autoplayer.geometry import Region


@click.command(short_help="Show the next pair while you play. Never clicks.")
@options.window
@options.looking
@options.planning
def command(region: Region | str | None, **flags: Any) -> Status:
    """Watch you play, and show the next pair of a winning plan in a small window. It never clicks.

    It warns you when the board can no longer be won. Close its window to stop.
    """
    from autoplayer.cli.region import screen_region
    from autoplayer.desktop.opening import screen_of
    from autoplayer.hint.window import HintWindow
    from autoplayer.running import Request, load_options, window_to_watch

    request = Request(region=screen_region(region, flags["device"]), **flags)
    how = load_options(request)
    with screen_of(request.device, window_to_watch(request, how), request.region) as screen:
        HintWindow(screen, how, lambda advice: click.echo(advice.text), on_this_screen=request.device is None).run()
    return Status.DONE
