"""A display of our own, for a machine that has none."""

import secrets
import select
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from autoplayer.desktop.system import System, environment, this_system
from autoplayer.desktop.xauthority import cookie_entry
from autoplayer.desktop.xconnection import XConnection
from autoplayer.errors import BadEnvironment
from autoplayer.language import _

START_SECONDS = 20
STOP_SECONDS = 5
COOKIE_BYTES = 16


def available() -> bool:
    return this_system() in (System.X11, System.WAYLAND) and shutil.which("Xvfb") is not None


@contextmanager
def private_display(size: tuple[int, int] = (1280, 800)) -> Iterator[dict[str, str]]:
    """Run an Xvfb that only we can reach, and give the environment variables that lead to it."""
    if not available():
        raise BadEnvironment(_("Xvfb is not installed; install it (Debian, Ubuntu: apt install xvfb)"))
    with tempfile.TemporaryDirectory(prefix="autoplayer-") as folder:
        cookies, log = Path(folder, "Xauthority"), Path(folder, "log")
        cookie = secrets.token_bytes(COOKIE_BYTES)
        cookies.write_bytes(cookie_entry("0", cookie))  # The server takes the cookie whatever its number.
        with _server(size, cookies, log) as number:
            cookies.write_bytes(cookie_entry(number, cookie))
            variables = {
                "DISPLAY": f":{number}",
                "XAUTHORITY": str(cookies),
                "XDG_SESSION_TYPE": "x11",
                "WAYLAND_DISPLAY": "",
            }
            with _kept_open(variables):
                yield variables


@contextmanager
def _kept_open(variables: dict[str, str]) -> Iterator[None]:
    """The server ends with its last client. With this one, that is when we end, even if we are killed."""
    with closing(XConnection()) as connection:
        with environment(variables), connection.use():
            pass
        yield


@contextmanager
def _server(size: tuple[int, int], cookies: Path, log: Path) -> Iterator[str]:
    """Gives the number of the free display that the server chose."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size[0]}x{size[1]}x24", "-auth", str(cookies)]
    command += ["-nolisten", "tcp", "-terminate"]
    with (
        log.open("wb") as errors,
        # In its own session, or Ctrl-C would close the display before the button is released.
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
        ) as server,
    ):
        try:
            assert server.stdout
            ready = select.select([server.stdout], [], [], START_SECONDS)[0]
            number = server.stdout.readline().decode().strip() if ready else ""
            if not number:
                said = " ".join(log.read_text(errors="replace").replace("(EE)", "").split())[-200:]
                raise BadEnvironment(
                    _("Xvfb did not start ({cause}); reinstall it").format(cause=said or _("it gave no reason"))
                )
            yield number
        finally:
            server.terminate()
            try:
                server.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.kill()
