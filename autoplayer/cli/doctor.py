"""`autoplayer doctor`."""

import click

from autoplayer.cli.status import Status


@click.command("doctor")
def command() -> Status:
    """Try capture, clicks and scaling on this machine.

    Shows a small window on each monitor, finds it in a capture and clicks it, and nothing else. Reports the scale,
    how far off the clicks land and how soon they show, and says how to mend whatever fails.
    """
    from autoplayer.desktop.doctor import examine

    status = Status.DONE
    for subject, passed, detail in examine():
        click.echo(f"{'ok' if passed else 'FAIL':<5} {subject:<10} {detail}", err=not passed)
        if not passed:
            status = Status.BAD_INPUT
    if status is Status.DONE:
        click.echo("This machine is ready to play.")
    return status
