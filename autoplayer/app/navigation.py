"""The window of `autoplayer app`: which page follows which."""

import subprocess
import tkinter
import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import filedialog

import tkinterdnd2

import autoplayer
from autoplayer import AutoplayerError, Controls, FoundBoard, PackEditor, Result, Screenshot, language
from autoplayer.app.button_page import ButtonPage
from autoplayer.app.choices import Choices, Length
from autoplayer.app.correcting import Correcting
from autoplayer.app.home import Home
from autoplayer.app.notices import findings_page, message_page, result_page
from autoplayer.app.plan_page import PlanPage
from autoplayer.app.playing import Playing
from autoplayer.app.shell import Shell
from autoplayer.app.widgets import as_sentence, without_flags
from autoplayer.demo.example import LEVELS, is_example, open_example
from autoplayer.files import data_folder
from autoplayer.language import _
from autoplayer.vision.pictures import FORMATS


class App:
    def __init__(self, root: tkinter.Tk) -> None:
        self.shell, self.choices = Shell(root, self._fail), Choices()
        self._examples: list[subprocess.Popen[str]] = []
        root.bind("<Escape>", lambda _event: self._escape())
        root.bind("<Control-z>", lambda _event: self._undo())
        with suppress(RuntimeError):  # Where its library does not load, the link still opens a screenshot.
            tkinterdnd2.TkinterDnD.require(root)
            root.tk.call("tkdnd::drop_target", "register", root, "DND_Files")
            root.tk.call("bind", root, "<<Drop>>", f"{root.register(self._dropped)} %D")
        self.home()

    def run(self) -> None:
        try:
            self.shell.run()
        finally:
            self._close_examples()

    def home(self) -> None:
        Home(self)

    def start(self) -> None:
        if self.choices.board:
            Playing(self, self.choices.board)

    def show_result(self, result: Result) -> None:
        result_page(self, result)
        self._step_aside()

    def tell(self, heading: str, text: str, *, may_go_on: bool = False) -> None:
        message_page(self, heading, text, may_go_on=may_go_on)
        self._step_aside()

    def correct(self, editor: PackEditor | None = None) -> None:
        def show(board: FoundBoard, editor: PackEditor) -> None:
            Correcting(self, board.screenshot.image, editor)
            self._step_aside()

        if board := self.choices.board:
            self.shell.in_background(self.shell.page, lambda: editor or PackEditor(board), partial(show, board))

    def show_a_button(self, editor: PackEditor | None = None) -> None:
        def look(board: FoundBoard) -> tuple[PackEditor, Screenshot]:
            shots = autoplayer.take_screenshots(device=board.screenshot.device)
            shot = next((each for each in shots if each.area.overlap(board.area)), shots[0])
            return editor or PackEditor(board), shot

        def show(board: FoundBoard, seen: tuple[PackEditor, Screenshot]) -> None:
            ButtonPage(self, board, *seen)
            self._step_aside()

        if board := self.choices.board:
            page = self.shell.page
            self.shell.while_hidden(
                page, partial(self.shell.in_background, page, partial(look, board), partial(show, board))
            )

    def ask_for_screenshot(self) -> None:
        kinds = [(_("Screenshots"), [*FORMATS, *map(str.upper, FORMATS)])]
        if name := filedialog.askopenfilename(parent=self.shell.root, title=_("Open a screenshot"), filetypes=kinds):
            self.open_screenshot(Path(name))

    def open_screenshot(self, path: Path) -> None:
        PlanPage(self, path)
        self.shell.step_aside(None)

    def doctor(self) -> None:
        def examine() -> None:
            phones = (finding for serial in autoplayer.phones() for finding in autoplayer.doctor(device=serial))
            findings_page(self, [*autoplayer.doctor(), *phones])
            self._step_aside()

        self.shell.while_hidden(self.shell.page, examine)  # It opens a window of its own, so it needs this thread.

    def demo(self) -> None:
        """Open the practice game, and play it as any other."""

        def play(boards: list[FoundBoard]) -> None:
            if board := next((each for each in boards if each.window and is_example(each.window.title)), None):
                self.choices.board, self.choices.length, self.choices.levels = board, Length.LEVELS, LEVELS
                self.choices.hints = False
                self.start()

        def open_game() -> None:
            self._examples.append(open_example())

        self._close_examples()
        self.choices.region = None
        self.tell(_("Demo"), _("Opening the practice game..."))
        self.shell.in_background(self.shell.page, open_game, lambda _nothing: Home(self, play))

    def speak(self, code: str) -> None:
        language.use(code)
        with suppress(OSError):  # The choice then holds until the window is closed.
            language.save_choice(data_folder(), code)
        self.home()

    def _step_aside(self) -> None:
        self.shell.step_aside(self.choices.board_area)

    def _escape(self) -> None:
        if isinstance(page := self.shell.page, Playing):
            page.stop()
        elif isinstance(page, ButtonPage):
            page.cancel()
        elif not isinstance(page, Home):
            self.home()

    def _undo(self) -> None:
        if isinstance(page := self.shell.page, Correcting):
            page.undo()

    def _dropped(self, names: str) -> str:
        if not isinstance(self.shell.page, Playing | Correcting | ButtonPage):
            self.shell.post(
                self.shell.root, partial(self.open_screenshot, Path(self.shell.root.tk.splitlist(names)[0]))
            )
        return "copy"

    def _close_examples(self) -> None:
        while self._examples:
            game = self._examples.pop()
            game.kill()
            game.communicate()

    def _fail(self, error: BaseException) -> None:
        self.shell.controls.stop()
        self.shell.controls = Controls()
        if isinstance(error, KeyboardInterrupt):
            self.shell.root.quit()
        elif isinstance(error, AutoplayerError):
            self.tell(_("That did not work"), as_sentence(without_flags(str(error))))
        else:
            traceback.print_exception(error)
            self.tell(_("That did not work"), _("This is a fault of autoplayer: {error!r}").format(error=error))
