"""The value of `--region`, for the commands that look at the live screen."""

import click

from autoplayer.geometry import Region
from autoplayer.language import _


def screen_region(value: Region | str | None, device: str | None) -> Region | None:
    """The region as typed, or as the user now drags it out."""
    if not isinstance(value, str):
        return value
    if device is not None:
        raise click.UsageError(_("a region of a phone's screen cannot be dragged; give it as numbers"))
    from autoplayer.desktop.drag import drag_region

    region = drag_region()
    click.echo(_("To skip the dragging next time: --region {region}").format(region=region), err=True)
    return region
