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
    from autoplayer.app import show_hints
    from autoplayer.cli.region import screen_region

    show_hints(click.echo, region=screen_region(region, flags["device"]), **flags)
    return Status.DONE
