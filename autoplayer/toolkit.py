"""Loading tkinter and OpenCV, which a fresh machine may lack a part of. Each failure becomes one sentence."""

import os
import re
from typing import TYPE_CHECKING

from autoplayer.errors import BadEnvironment
from autoplayer.language import _

if TYPE_CHECKING:
    import tkinter


def use_one_blas_thread() -> None:
    """Our products are small, and its idle threads spin. It counts only before numpy is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def open_root(title: str) -> "tkinter.Tk":
    """A new main window. Call this before anything else imports tkinter."""
    try:
        import tkinter
    except ImportError as error:
        raise BadEnvironment(
            _(
                "this Python has no tkinter, which draws our windows; install it"
                " (Debian, Ubuntu: apt install python3-tk;"
                " Fedora: dnf install python3-tkinter; macOS: brew install python-tk; Windows: tick tcl/tk in Setup)"
            )
        ) from error
    try:
        root = tkinter.Tk(className="autoplayer")
    except tkinter.TclError as error:
        if "display" in str(error).lower():
            raise no_display() from error
        cause = str(error).partition("\n")[0]
        raise BadEnvironment(
            _("tkinter cannot start ({cause}); reinstall Python's Tcl/Tk").format(cause=cause)
        ) from error
    root.title(title)
    return root


def no_display() -> BadEnvironment:
    """Why an X display could not be opened."""
    name = os.environ.get("DISPLAY")
    if not name:
        return BadEnvironment(
            _(
                "there is no display (DISPLAY is not set); run this from a terminal on your desktop,"
                " or use `autoplayer dry-run` on a screenshot"
            )
        )
    return BadEnvironment(
        _(
            "display {name} is not running, or wants a cookie that is not in {file};"
            " run this from a terminal on your desktop, or copy DISPLAY and XAUTHORITY from one"
        ).format(name=name, file=os.environ.get("XAUTHORITY") or "~/.Xauthority")
    )


def broken_opencv(error: ImportError) -> BadEnvironment | None:
    """What to tell the user if `error` came from importing OpenCV, and otherwise None."""
    if (error.name or "").partition(".")[0] != "cv2":
        return None
    if library := re.search(r"lib[\w.+-]+\.so[\d.]*", str(error)):
        return BadEnvironment(
            _(
                "OpenCV needs {library}, which this machine lacks; use the build that needs none:"
                " pip uninstall -y opencv-python && pip install --force-reinstall opencv-python-headless"
            ).format(library=library[0])
        )
    if "DLL load failed" in str(error):
        return BadEnvironment(
            _(
                "OpenCV cannot load a Windows library; install the Visual C++ Redistributable,"
                " and on an N edition of Windows the Media Feature Pack"
            )
        )
    return BadEnvironment(
        _("OpenCV cannot be loaded ({cause}); run: pip install --force-reinstall opencv-python-headless").format(
            cause=error
        )
    )
