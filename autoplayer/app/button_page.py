"""The page on which a person shows a button by clicking on a picture of it."""

import tkinter
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from autoplayer import BadInput, FoundBoard, PackEditor, Screenshot
from autoplayer.app.widgets import ARROWS, WIDE, Page, as_sentence, enable, fitted
from autoplayer.desktop.drag import OUTLINE
from autoplayer.devices import Frame, Shot
from autoplayer.geometry import Pixel, Region
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_PICTURE_HEIGHT = 360
_STEP_PIXELS = 12


class ButtonPage(Page):
    def __init__(self, app: "App", board: FoundBoard, editor: PackEditor, screenshot: Screenshot) -> None:
        super().__init__(app.shell, WIDE)
        self._app, self._board, self._editor = app, board, editor
        self._image = _game_in(screenshot, board)
        self._place: Pixel | None = None
        self.text(_("Click the game's button in this screenshot, then say what it does"), heading=True)
        self._note = self.text(_("The button must be on show in the game now."), style="secondary")
        self._picture = picture = self.picture(_PICTURE_HEIGHT)
        small = fitted(self._image, picture.room)
        self._scale = small.shape[1] / self._image.shape[1]
        picture.show(small)
        picture.configure(takefocus=True, cursor="crosshair")
        picture.bind("<Button-1>", lambda event: self._point_at(picture.pixel(event)))
        for key, step in ARROWS.items():
            picture.bind(key, partial(self._nudge, step))
        picture.focus_set()
        roles = {"next": _("Next level"), "start": _("Start"), "confirm": _("OK"), "retry": _("Retry")}
        roles |= {"shuffle": _("Shuffle"), "close": _("Close")}
        row = self.row()
        self._roles = [self.button(row, name, partial(self._save, role)) for role, name in roles.items()]
        for button in self._roles:
            enable(button, False)
        self.button(self.row(), _("Cancel"), self.cancel)

    def cancel(self) -> None:
        """Corrections that were made before must not be lost."""
        if self._editor.can_undo:
            self._app.correct(self._editor)
        else:
            self._app.home()

    def _nudge(self, step: tuple[int, int], _event: "tkinter.Event[tkinter.Misc]") -> None:
        x, y = self._place or (self._image.shape[1] * self._scale / 2, self._image.shape[0] * self._scale / 2)
        length = self.shell.px(_STEP_PIXELS)
        self._point_at(Pixel(x + step[1] * length, y + step[0] * length))

    def _point_at(self, place: Pixel) -> None:
        """The editor is asked at once, so that the user sees what would be kept."""
        self._place, picture, reach = place, self._picture, self.shell.px(3)
        picture.delete("mark")
        picture.create_oval(
            place.x - reach, place.y - reach, place.x + reach, place.y + reach, fill=OUTLINE, tags="mark"
        )
        try:
            x, y, width, height = (side * self._scale for side in self._add("next"))
            self._editor.undo()
            picture.create_rectangle(x, y, x + width, y + height, outline=OUTLINE, width=reach, tags="mark")
            problem = None
        except BadInput as error:
            problem = as_sentence(str(error))
        picture.move("mark", *picture.corner)
        self._note.configure(
            text=problem or _("What does this button do?"), bootstyle="danger" if problem else "secondary"
        )
        for button in self._roles:
            enable(button, not problem)

    def _add(self, role: str) -> Region:
        assert self._place  # The roles are offered only after a click.
        return self._editor.button(self._image, [side / self._scale for side in self._place], role)

    def _save(self, role: str) -> None:
        self._add(role)
        self._app.choices.board = replace(self._board, pack=self._editor.save())
        self._app.tell(_("The button is saved"), _("From now on it is pressed when the game needs it."), may_go_on=True)


def _game_in(screenshot: Screenshot, board: FoundBoard) -> Frame:
    """The game's window, or else all of the screenshot."""
    shown = (each.area for each in screenshot.windows if board.window and each.handle == board.window.handle)
    area = (next(shown, None) or screenshot.area).overlap(screenshot.area) or screenshot.area
    return Shot(screenshot.image, screenshot.area).part(area)
