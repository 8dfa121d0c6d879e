"""`autoplayer doctor`."""

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status


@click.command("doctor")
@options.device
def command(device: str | None) -> Status:
    """Try capture, clicks and scaling on this machine.

    Shows a small window on each monitor, finds it in a capture and clicks it, and nothing else. Reports the scale,
    how far off the clicks land and how soon they show, and says how to mend whatever fails. With --device it
    tries a phone instead, and touches nothing on it.
    """
    from autoplayer.desktop.doctor import examine, examine_phone

    status = Status.DONE
    for subject, passed, detail in examine() if device is None else examine_phone(device):
        click.echo(f"{'ok' if passed else 'FAIL':<5} {subject:<10} {detail}", err=not passed)
        if not passed:
            status = Status.BAD_INPUT
    if status is Status.DONE:
        click.echo(f"This {'machine' if device is None else 'device'} is ready to play.")
    return status
