"""Choosing a device, and running commands on it."""

import socket
import subprocess

import adbutils

from autoplayer.errors import BadEnvironment

_TIMEOUT_SECONDS, _LISTING_SECONDS = 20, 0.5
_NO_DEVICE = "connect the phone by USB with USB debugging on, or run `adb connect HOST:PORT` for an emulator"
_REMEDIES = {
    "unauthorized": "unlock it, and accept 'Allow USB debugging?' on its screen",
    "offline": "unplug it and plug it in again, or restart the emulator",
}


def ready_serials() -> list[str]:
    """The devices that can be played on. With no adb server running there are none, and no server is started."""
    client = adbutils.AdbClient(socket_timeout=_LISTING_SECONDS)
    try:
        socket.create_connection((client.host, client.port), _LISTING_SECONDS).close()  # adbutils would start one.
        return [each.serial for each in client.list() if each.state == "device"]
    except (adbutils.AdbError, OSError):
        return []


class Adb:
    def __init__(self, serial: str | None) -> None:
        """With no serial, the only device. adbutils starts an adb server if none runs."""
        self._client = client = adbutils.AdbClient(socket_timeout=_TIMEOUT_SECONDS)
        try:
            states = {each.serial: each.state for each in client.list()}
        except (adbutils.AdbError, OSError, RuntimeError, subprocess.SubprocessError) as error:
            raise BadEnvironment(
                f"adb does not answer ({error}); install Android's platform tools, and check that `adb devices` works"
            ) from error
        self.serial = _chosen(states, serial)

    def run(self, command: str) -> bytes:
        try:
            with self._client.make_connection() as connection:
                for request in (f"host:transport:{self.serial}", f"exec:{command}"):  # A shell may alter line ends.
                    connection.send_command(request)
                    connection.check_okay()
                with connection.conn.makefile("rb") as output:  # adbutils' own reader takes quadratic time.
                    return bytes(output.read())
        except (adbutils.AdbError, OSError) as error:
            raise BadEnvironment(
                f"{self.serial} no longer answers ({error}); check its cable, and start again"
            ) from error


def _chosen(states: dict[str, str], serial: str | None) -> str:
    if not states:
        raise BadEnvironment(f"adb finds no device; {_NO_DEVICE}")
    ready = [each for each, state in states.items() if state == "device"] or list(states)
    if serial and serial not in states:
        raise BadEnvironment(f"adb finds no device {serial!r}; give one of {', '.join(states)}")
    if not serial and len(ready) > 1:
        raise BadEnvironment(f"adb finds several devices; give --device one of {', '.join(ready)}")
    serial = serial or ready[0]
    if (state := states[serial]) != "device":
        raise BadEnvironment(f"{serial} is {state}; {_REMEDIES.get(state, 'see what `adb devices` says of it')}")
    return serial
