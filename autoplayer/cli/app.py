"""`autoplayer app`."""

import click

from autoplayer.cli.status import Status


@click.command(short_help="Open the window: pick a board and press Start.")
def command() -> Status:
    """Open a small window that shows the boards in sight, plays the one that you pick, and takes corrections."""
    from autoplayer.app import open_app

    open_app().run()
    return Status.DONE
