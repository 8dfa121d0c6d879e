"""Choosing a device, and running commands on it."""

import socket
import subprocess
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BufferedRWPair

import adbutils

from autoplayer.errors import BadEnvironment
from autoplayer.language import _, marked

INPUT_DONE = "input-done"
INPUT_LOOP = f"while read -r event; do input $event 2>&1; echo {INPUT_DONE}; done"
"""A shell command that sends each event as its line arrives, so that a batch can be cut short after any tap."""

_TIMEOUT_SECONDS, _LISTING_SECONDS = 20, 0.5
_FAILURES = (adbutils.AdbError, OSError, RuntimeError, subprocess.SubprocessError)
_NOT_READY = {
    "unauthorized": marked(
        "the device {serial} does not trust this computer yet; "
        "unlock it, and accept 'Allow USB debugging?' on its screen"
    ),
    "offline": marked("the device {serial} is offline; unplug it and plug it in again, or restart the emulator"),
    "no": marked(  # adbutils keeps the first word of "no permissions".
        "Linux does not let you use the device {serial}; "
        "install the udev rules for Android (on Debian, android-sdk-platform-tools-common), and plug it in again"
    ),
}


def ready_serials() -> list[str]:
    """The devices that can be played on. With no adb server running there are none, and no server is started."""
    client = adbutils.AdbClient(socket_timeout=_LISTING_SECONDS)
    try:
        socket.create_connection((client.host, client.port), _LISTING_SECONDS).close()  # adbutils would start one.
        return [each.serial for each in client.list() if each.state == "device"]
    except _FAILURES:
        return []


class Adb:
    def __init__(self, serial: str | None) -> None:
        """With no serial, the only device. adbutils starts an adb server if none runs."""
        self._client = client = adbutils.AdbClient(socket_timeout=_TIMEOUT_SECONDS)
        try:
            states = {each.serial: each.state for each in client.list()}
        except _FAILURES as error:
            message = _(
                "adb does not answer ({error}); install Android's platform tools, and check that `adb devices` works"
            )
            raise BadEnvironment(message.format(error=error)) from error
        self.serial = _chosen(states, serial)
        self._open = ExitStack()
        weakref.finalize(self, self._open.close)
        self._batch: BufferedRWPair | None = None

    def run(self, command: str) -> bytes:
        self._hang_up()
        with self._watching_the_connection():
            output = self._start(command).read()
        self._hang_up()
        return output

    def input(self, event: str) -> bytes:
        """Send a tap or a key, and give what `input` said of it. Events in a row share one shell call."""
        with self._watching_the_connection():
            self._batch = batch = self._batch or self._start(INPUT_LOOP)
            batch.write(f"{event}\n".encode())
            batch.flush()
            output = b""
            for line in batch:
                if line.strip().endswith(INPUT_DONE.encode()):
                    return output
                output += line
            raise ConnectionResetError

    def _start(self, command: str) -> BufferedRWPair:
        connection = self._open.enter_context(self._client.make_connection())
        for request in (f"host:transport:{self.serial}", f"exec:{command}"):  # `shell:` may alter line ends.
            connection.send_command(request)
            connection.check_okay()
        stream: BufferedRWPair = connection.conn.makefile("rwb")  # adbutils' own reader takes quadratic time.
        return self._open.enter_context(stream)

    def _hang_up(self) -> None:
        self._batch = None
        with suppress(OSError):  # A line that could not be sent is tried once more.
            self._open.close()

    @contextmanager
    def _watching_the_connection(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            self._hang_up()
            message = _("the device {serial} no longer answers; check its cable or its emulator, and start again")
            raise BadEnvironment(message.format(serial=self.serial)) from error


def _chosen(states: dict[str, str], serial: str | None) -> str:
    if not states:
        raise BadEnvironment(
            _(
                "adb finds no device; connect the phone by USB with USB debugging on, "
                "or run `adb connect HOST:PORT` for an emulator"
            )
        )
    ready = [each for each, state in states.items() if state == "device"] or list(states)
    if serial and serial not in states:
        message = _("adb finds no device {serial!r}; give --device one of {serials}")
        raise BadEnvironment(message.format(serial=serial, serials=", ".join(states)))
    if not serial and len(ready) > 1:
        message = _("adb finds several devices; give --device one of {serials}")
        raise BadEnvironment(message.format(serials=", ".join(ready)))
    serial = serial or ready[0]
    if (state := states[serial]) != "device":
        other = marked("the device {serial} is not ready (adb says {state!r}); see what `adb devices` says of it")
        raise BadEnvironment(_(_NOT_READY.get(state, other)).format(serial=serial, state=state))
    return serial
