"""Keeping the screen on while the bot waits between levels."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_awake() -> Iterator[None]:
    """A desktop with no way to ask for it is left as it is."""
    from wakepy import keep

    with keep.presenting(on_fail="pass"):
        yield
