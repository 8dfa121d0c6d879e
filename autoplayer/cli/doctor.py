"""`autoplayer doctor`."""

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status
from autoplayer.language import _


@click.command("doctor")
@options.device
def command(device: str | None) -> Status:
    """Try capture, clicks and scaling on this machine.

    Shows a small window on each monitor, finds it in a capture and clicks it, and nothing else. Reports the scale,
    how far off the clicks land and how soon they show, and says how to mend whatever fails. With --device it
    tries a phone instead, and touches nothing on it.
    """
    from rich.cells import set_cell_size

    from autoplayer.desktop.doctor import findings

    status = Status.DONE
    for subject, passed, detail in findings(device):
        verdict = _("ok") if passed else _("FAIL")
        click.echo(f"{set_cell_size(verdict, 5)} {set_cell_size(subject, 10)} {detail}", err=not passed)
        if not passed:
            status = Status.BAD_INPUT
    if status is Status.DONE:
        click.echo(_("This machine is ready to play.") if device is None else _("This device is ready to play."))
    return status
