"""Writing files so that an interruption loses nothing."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from autoplayer.errors import BadInput

ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]

_RENAME_PAUSES = (0.05, 0.1, 0.25, 0.6, 1.0)


def data_folder() -> Path:
    """Where the user's packs, words and reports are kept."""
    home = os.environ.get("AUTOPLAYER_HOME") or platformdirs.user_data_dir("autoplayer", appauthor=False)
    return Path(os.path.expanduser(home))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def read_text(path: Path) -> str:
    import charset_normalizer

    try:
        text = charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=ENCODINGS, threshold=1).best()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}; check its permissions") from error
    if text is None:
        raise BadInput(f"{path} is not text that can be read; save it as UTF-8")
    return str(text)


def rename(old: Path, new: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment, and nobody can rename it meanwhile."""
    for seconds in _RENAME_PAUSES:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(seconds)
    old.replace(new)


def write_atomically(path: Path, data: bytes) -> None:
    """Leave either the old file or the whole new one at `path`."""
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}; choose another place") from error
    finally:
        with suppress(OSError):
            draft.unlink()
