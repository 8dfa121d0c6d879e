"""X cookie files: the secret that a display asks of each program."""

import os
import socket
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from autoplayer.desktop.system import environment

LOCAL, ANY_HOST = 256, 65535
SCHEME = b"MIT-MAGIC-COOKIE-1"


def cookie_entry(display_number: str, cookie: bytes) -> bytes:
    fields = (socket.gethostname().encode(), display_number.encode(), SCHEME, cookie)
    return struct.pack(">H", LOCAL) + b"".join(struct.pack(">H", len(field)) + field for field in fields)


@contextmanager
def cookies_for_xlib() -> Iterator[None]:
    """Let Python's Xlib connect wherever the C library would.

    It fails on a missing file even when the display wants no cookie, warns on standard output of an empty one, and
    passes over an entry for any host or any display, which Docker and GDM write. So it gets a plain copy.
    """
    number = os.environ.get("DISPLAY", "").rpartition(":")[2].partition(".")[0]
    try:
        data = Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").read_bytes()
    except (OSError, RuntimeError):
        data = b""
    cookie = _local_cookie(data, number)
    # A remote display's entry is in `data`. An entry for no display at all keeps the copy from being empty.
    plain = cookie_entry(number, cookie) if cookie else cookie_entry("none", b"") + data
    with tempfile.TemporaryDirectory(prefix="autoplayer-") as folder:
        copy = Path(folder, "Xauthority")
        copy.write_bytes(plain)
        with environment({"XAUTHORITY": str(copy)}):
            yield


def _local_cookie(data: bytes, display_number: str) -> bytes | None:
    for family, (host, number, scheme, cookie) in _entries(data):
        here = family == ANY_HOST or (family == LOCAL and host == socket.gethostname().encode())
        if here and number in (b"", display_number.encode()) and scheme == SCHEME:
            return cookie
    return None


def _entries(data: bytes) -> Iterator[tuple[int, list[bytes]]]:
    at = 0
    with suppress(struct.error):  # The file ends, perhaps in the middle of an entry.
        while True:
            (family,) = struct.unpack_from(">H", data, at)
            at += 2
            fields: list[bytes] = []
            for _ in range(4):
                (length,) = struct.unpack_from(">H", data, at)
                fields += struct.unpack_from(f"{length}s", data, at + 2)
                at += 2 + length
            yield family, fields
