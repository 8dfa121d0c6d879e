"""The page that shows the plan for a screenshot, a pair at a time."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np

import autoplayer
from autoplayer import BadInput, Plan, Reading, Rules, Verdict
from autoplayer.app.widgets import WIDE, Page, enable, fitted
from autoplayer.devices import Frame
from autoplayer.language import _
from autoplayer.render.film import plan_frames
from autoplayer.vision.pictures import load_picture

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_PICTURE_HEIGHT = 360


class Planned(NamedTuple):
    reading: Reading
    plan: Plan
    steps: list[Frame]
    """As JPEG, since a large board has hundreds."""


def planned(path: Path, size: tuple[int, int]) -> Planned:
    image = load_picture(path)
    if (reading := autoplayer.read(image)) is None:
        raise BadInput(_("{name} shows no board; give a screenshot with the whole board in it").format(name=path.name))
    rules = Rules(groups=reading.groups)
    plan = autoplayer.solve(reading.board, rules)
    frames = plan_frames(image, reading, rules, plan.moves)
    return Planned(reading, plan, [cv2.imencode(".jpg", fitted(frame, size))[1] for frame in frames])


class PlanPage(Page):
    def __init__(self, app: "App", path: Path) -> None:
        super().__init__(app.shell, WIDE)
        self._planned: Planned | None = None
        self._step = 0
        self._heading, self._note = (
            self.text(_("Reading the screenshot..."), heading=True),
            self.text(style="secondary"),
        )
        self._picture = self.picture(_PICTURE_HEIGHT)
        row = self.row()
        self.button(row, _("Back"), app.home)
        self._previous = self.button(row, _("Previous pair"), partial(self._turn, -1))
        self._next = self.button(row, _("Next pair"), partial(self._turn, 1), "primary")
        for button in (self._previous, self._next):
            enable(button, False)
            button.bind("<Left>", lambda _event: self._turn(-1))
            button.bind("<Right>", lambda _event: self._turn(1))
        self.shell.in_background(self, partial(planned, path, self._picture.room), self._begin)

    def _begin(self, result: Planned) -> None:
        self._planned = result
        self._heading.configure(text=_verdict(result))
        self._turn(0)
        self._next.focus_set()

    def _turn(self, by: int) -> None:
        if self._planned is None:
            return
        moves = self._planned.plan.moves
        self._step = step = min(max(self._step + by, 0), len(moves))
        self._picture.show(np.asarray(cv2.imdecode(self._planned.steps[step], cv2.IMREAD_COLOR), np.uint8))
        note = (
            _("Pair {step} of {pairs}")
            if step
            else _("The board as it was read. The plan is for tiles that do not slide.")
        )
        self._note.configure(text=note.format(step=step, pairs=len(moves)))
        enable(self._previous, step > 0)
        enable(self._next, step < len(moves))


def _verdict(result: Planned) -> str:
    if not result.reading.confident:
        return _("Some tiles are in doubt, so this plan may be wrong")
    return {
        Verdict.SOLVED: _("This board can be won"),
        Verdict.UNSOLVABLE: _("As it was read, this board cannot be won without a shuffle"),
        Verdict.UNKNOWN: _("No win was found in time; this is the longest sequence found"),
    }[result.plan.verdict]
