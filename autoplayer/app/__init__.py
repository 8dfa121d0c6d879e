"""The windows for people who use no terminal. They hold no logic of their own: they call the public API.

tkinter is imported only after `open_root`, which explains a Python that lacks it.
"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn

from autoplayer import language
from autoplayer.desktop.system import unscaled_coordinates
from autoplayer.errors import AutoplayerError
from autoplayer.files import data_folder
from autoplayer.toolkit import open_root, use_one_blas_thread

if TYPE_CHECKING:
    from autoplayer.app.navigation import App


def open_app() -> "App":
    with unscaled_coordinates():  # Or Windows would stretch the window, and blur it.
        root = open_root("autoplayer")
    from autoplayer.app.navigation import App

    return App(root)


def show_hints(on_text: Callable[[str], object], **where: Any) -> None:
    """Until the window is closed. `where` goes to `autoplayer.hint`."""
    with unscaled_coordinates():
        root = open_root("autoplayer hint")
    from autoplayer.app.hint_window import HintWindow

    HintWindow(root, on_text, where).run()


def main() -> NoReturn:
    """The entry point that opens no console."""
    use_one_blas_thread()
    language.use(language.preferred(data_folder()))
    try:
        open_app().run()
    except AutoplayerError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    sys.exit(0)
