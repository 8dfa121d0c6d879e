"""The `autoplayer` command."""

import importlib
import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from autoplayer import __version__
from autoplayer.cli.failures import explained, flush_or_drop
from autoplayer.cli.status import Status, complain
from autoplayer.cli.translating import language_option, speak_users_language
from autoplayer.errors import AutoplayerError
from autoplayer.toolkit import use_one_blas_thread

COMMANDS = ("app", "play", "dry-run", "calibrate", "solve", "demo", "practice", "hint", "replay", "packs", "doctor")


class Commands(click.Group):
    """Each command is the `command` of the module with its name, and returns a Status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"autoplayer.cli.{cmd_name.replace('-', '_')}").command
        return command

    # Around these two, click would turn a broken pipe into status 1, which means "unsolvable".
    def make_context(self, *arguments: Any, **named: Any) -> click.Context:
        with explained():
            return super().make_context(*arguments, **named)

    def invoke(self, ctx: click.Context) -> Any:
        with explained():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="autoplayer")
@language_option
def autoplayer() -> None:
    """Play Lianliankan (Shisen-Sho, Onet) by looking at the screen. Start with `autoplayer demo`.

    \b
    Exit status: 0 done; 1 stuck, unsolvable, undecided or doubtful;
    2 bad usage, input or environment; 3 no board found; 130 stopped by you.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run one command line, and give its exit status."""
    speak_users_language()
    try:
        # click would take game[1].png for a wildcard on Windows, so `screenshots` expands those itself.
        status = autoplayer.main(arguments, prog_name="autoplayer", standalone_mode=False, windows_expand_args=False)
        return int(status or Status.DONE)
    except click.Abort:
        return Status.STOPPED
    except click.ClickException as error:
        error.show()
    except AutoplayerError as error:
        complain(error)
    return Status.BAD_INPUT


def main() -> NoReturn:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the caller, or started by pythonw.
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A legacy code page cannot show every name.
    use_one_blas_thread()
    for name in ("SIGTERM", "SIGHUP"):  # Stop as for Ctrl-C, with the button released. Under nohup, go on.
        if hasattr(signal, name) and signal.getsignal(number := getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    status: int = Status.BAD_INPUT
    with suppress(OSError):  # Standard error has failed too, so only the status can tell.
        status = run()
    for stream in (sys.stdout, sys.stderr):
        flush_or_drop(stream)
    sys.exit(status)
