"""A screen and a tap that a program brings with it."""

from collections.abc import Callable

from autoplayer.desktop.touch import TouchPointer
from autoplayer.devices import Frame, Shot, Window, bounds, crop
from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.geometry import Point, Region
from autoplayer.language import _


class SuppliedDevice(TouchPointer):
    """Both a `Screen` and a `Pointer`. Its points are the screenshot's pixels."""

    is_black = False

    def __init__(
        self, screenshot: Callable[[], Frame], tap: Callable[[int, int], object], region: Region | None
    ) -> None:
        self._screenshot, self._tap = screenshot, tap
        self._whole = bounds(screenshot())
        if (area := self._whole.overlap(region or self._whole)) is None:
            sentence = _("the region {region} is outside the screenshot; give one inside {whole}")
            raise BadInput(sentence.format(region=region, whole=self._whole))
        self._area = area

    def areas(self) -> list[Region]:
        return [self._area]

    def grab(self, area: Region) -> Shot:
        if bounds(frame := self._screenshot()) != self._whole:
            raise BadEnvironment(_("the screenshots have changed their size; keep it the same during a run"))
        return Shot(crop(frame, area).copy(), area)

    def windows(self) -> list[Window]:
        return []

    def describe(self) -> str:
        return _("in the screenshots")

    def tap(self, point: Point) -> None:
        self._tap(*point)
