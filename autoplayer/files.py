"""Reading text in any usual encoding, and writing files so that an interruption loses nothing."""

import codecs
import errno
import math
import os
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from autoplayer.errors import BadInput
from autoplayer.language import _

ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

_RENAME_PAUSES = (0.05, 0.1, 0.25, 0.6, 1.0)


def data_folder() -> Path:
    """Where the user's packs, words and reports are kept."""
    home = os.environ.get("AUTOPLAYER_HOME") or platformdirs.user_data_dir("autoplayer", appauthor=False)
    return Path(os.path.expanduser(home))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def decoded(data: bytes) -> str | None:
    """The text in the first of ENCODINGS that fits. A board is no language, so how natural it looks says nothing."""
    import charset_normalizer

    # Windows-1252 fits nearly any bytes, and would make three letters of the mark.
    allowed = ["utf_8"] if data.startswith(codecs.BOM_UTF8) else ENCODINGS
    fitting = charset_normalizer.from_bytes(data, cp_isolation=allowed, threshold=math.inf)
    text = min(fitting, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    return None if text is None else str(text)


def read_text(path: Path) -> str:
    try:
        text = decoded(path.read_bytes())
    except OSError as error:
        problem = _("cannot read {path}: {cause}; check its permissions")
        raise BadInput(problem.format(path=path, cause=error.strerror)) from error
    if text is None:
        raise BadInput(_("{path} is not text that can be read; save it as UTF-8").format(path=path))
    return text


def rename(old: Path, new: Path) -> None:
    """On Windows a virus scanner holds a new file for a moment, and nobody can rename it meanwhile."""
    for seconds in _RENAME_PAUSES:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(seconds)
    old.replace(new)


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Leave either the old file or the whole new one at `path`. Pieces are written as they come."""
    draft = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, path)
    except OSError as error:
        if error.errno in NO_ROOM:
            problem = _("cannot write {path}: {cause}; free some space, or write to another disk")
        else:
            problem = _("cannot write {path}: {cause}; choose another place")
        raise BadInput(problem.format(path=path, cause=error.strerror)) from error
    finally:
        with suppress(OSError):
            draft.unlink()
