"""Failures of the machine, such as a full disk, as messages in place of tracebacks."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from autoplayer.errors import BadEnvironment
from autoplayer.files import NO_ROOM
from autoplayer.language import _
from autoplayer.toolkit import broken_opencv


@contextmanager
def explained() -> Iterator[None]:
    """Turn what the machine refuses into a BadEnvironment. Output that is still in its buffer counts too."""
    try:
        yield
        sys.stdout.flush()
    except Exception as error:
        if (problem := _problem(error)) is None:
            raise
        raise BadEnvironment(problem) from error


def flush_or_drop(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would then print the same failure and exit with 120."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _problem(error: Exception) -> object:
    if _is_out_of_memory(error):
        return _("there is not enough memory; close other programs, or give a smaller screenshot or board")
    if isinstance(error, ImportError):
        problem = _("cannot load a library ({cause}); install autoplayer again, in a new virtual environment")
        return broken_opencv(error) or problem.format(cause=str(error).strip().rpartition("\n")[2])
    if not isinstance(error, OSError):
        return None
    cause = error.strerror or error
    if _is_broken_pipe(error):
        return _("the program that reads the output has closed it; write the output to a file to keep all of it")
    if error.errno in NO_ROOM:
        return _("cannot write the output ({cause}); free some space, or write to another disk").format(cause=cause)
    if error.filename:
        problem = _("cannot use {path} ({cause}); check that it exists and that you may use it")
        return problem.format(path=error.filename, cause=cause)
    return _("the system refused an operation ({cause}); run `autoplayer doctor` to check this machine").format(
        cause=cause
    )


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, with no file and no error number of its own."""
    unexplained = sys.platform == "win32" and error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError) or (unexplained and error.errno == errno.EINVAL)


def _is_out_of_memory(error: Exception) -> bool:
    opencv = sys.modules.get("cv2")  # It has an error of its own, and commands that need no pictures never load it.
    if opencv and isinstance(error, opencv.error):
        return bool(error.code == opencv.Error.StsNoMem)
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
