"""Writing files so that an interruption loses nothing."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from autoplayer.errors import BadInput


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one at `path`."""
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}; choose another place") from error
    finally:
        with suppress(OSError):
            draft.unlink()
