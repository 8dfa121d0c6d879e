"""Exit statuses, and how a command reports trouble."""

from enum import IntEnum

import click


class Status(IntEnum):
    DONE = 0
    UNFINISHED = 1
    BAD_INPUT = 2
    NO_BOARD = 3
    STOPPED = 130


def complain(problem: object) -> None:
    click.echo(f"autoplayer: {problem}", err=True)
