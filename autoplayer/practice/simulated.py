"""The practice game on a desktop in memory: a screen, a pointer and a clock in one, on virtual time."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from autoplayer.devices import IN_A_CORNER, Frame, Shot, Window, crop
from autoplayer.errors import BadInput
from autoplayer.game.board import Board, Cell
from autoplayer.game.rules import Rules
from autoplayer.geometry import Pixel, Point, Region
from autoplayer.language import _
from autoplayer.practice.art import furniture, widgets
from autoplayer.practice.campaign import new_game
from autoplayer.practice.layout import within
from autoplayer.practice.settings import Fault, Settings
from autoplayer.practice.view import View

GRAB_SECONDS = 0.002
POINTER_SECONDS = 0.0004
FORGIVEN_SECONDS = 0.1
"""No player can see a change and hold back a click in less."""
BLACK_SHARE = 0.05
HAND_RADIUS_POINTS = 90
HAND_RADIANS_PER_SECOND = 3


class SimulatedDesktop:
    """Sizes and places are in points, and frames have `scale` pixels to a point.

    A player uses the methods of Screen, Pointer and Clock alone. The rest is the truth, for tests.
    """

    is_touch = False

    def __init__(self, settings: Settings, *, size: tuple[int, int] = (1280, 800), scale: float = 1) -> None:
        self.game = new_game(settings, scale)
        self.stray_clicks = 0
        """Presses on anything but a cell or a button in plain sight."""
        self.clicks = 0
        self.button_down = False
        self._scale = scale
        self._desktop = Region(0, 0, *size)
        self._view = View(self.game)
        self._wallpaper = furniture.wallpaper(*self._in_pixels(self._desktop)[2:], scale)
        self._random = Random(f"desktop {settings.seed}")
        self._position = Point(size[0] // 2, size[1] - furniture.TASKBAR_HEIGHT // 2)
        self._hand: tuple[float, Point] | None = None
        self._moves = 0
        self._full_size = self.game.layout.window
        self._place_window()

    # Screen

    def areas(self) -> Sequence[Region]:
        return [self._desktop]

    def grab(self, area: Region) -> Shot:
        self.sleep(GRAB_SECONDS)
        self._view.refresh()
        wanted = self._in_pixels(area)
        black = self.game.has(Fault.BLACK_FRAMES) and self._random.random() < BLACK_SHARE
        layers = [] if black else self._layers(wanted)
        if len(layers) == 1:  # The area lies inside the window.
            picture, place = layers[0]
            return Shot(crop(picture, _moved(wanted, -place.x, -place.y)).copy(), area)
        frame = np.zeros((wanted.height, wanted.width, 3), np.uint8)
        for picture, place in layers:
            if part := place.overlap(wanted):
                crop(frame, _moved(part, -wanted.x, -wanted.y))[:] = crop(picture, _moved(part, -place.x, -place.y))
        return Shot(frame, area)

    def windows(self) -> list[Window]:
        return [Window(1, widgets.TITLE, self.window)]

    # Pointer

    def position(self) -> Point:
        """Takes no time, so another thread may watch the pointer without changing the game."""
        return self._position

    def move(self, point: Point) -> None:
        if not self.game.has(Fault.STUCK_POINTER):
            self._put_pointer(point)
        self.sleep(POINTER_SECONDS)

    def press(self, *, secondary: bool = False) -> None:
        if not self.button_down:
            self.button_down = True
            self.clicks += 1
            pixel = self._in_window(self._position)
            covered = Fault.COVERED in self.game.ongoing and within(self.game.layout.cover, pixel)
            if (covered or not self.game.is_target(pixel)) and self.now() - self.game.disturbed_at > FORGIVEN_SECONDS:
                self.stray_clicks += 1
            if not covered and within(self.game.layout.window, pixel):
                self.game.press(secondary=secondary)
        self.sleep(POINTER_SECONDS)

    def release(self) -> None:
        self.button_down = False
        self.sleep(POINTER_SECONDS)

    def scroll(self, notches: int) -> None:
        """The game has nothing to scroll."""
        self.sleep(POINTER_SECONDS * abs(notches))

    def wish_to_stop(self, position: Point) -> str | None:
        in_corner = position.x in (0, self._desktop.width - 1) and position.y in (0, self._desktop.height - 1)
        return IN_A_CORNER if in_corner else None

    # Clock

    def now(self) -> float:
        return self.game.timeline.now

    def sleep(self, seconds: float) -> None:
        timeline = self.game.timeline
        end = timeline.now + max(seconds, 0)
        while True:
            timeline.advance(min(end, timeline.next_time))
            self._follow_game()
            if timeline.now >= end:
                return

    # The truth

    @property
    def board(self) -> Board:
        """As it stands under the rules, which is ahead of the picture while a link shows."""
        return self.game.level.board

    @property
    def rules(self) -> Rules:
        return self.game.level.rules

    @property
    def stuck(self) -> bool:
        return self.game.level.stuck

    @property
    def levels_won(self) -> int:
        return self.game.levels_won

    @property
    def pairs(self) -> int:
        """Taken in all levels together."""
        return self.game.pairs

    @property
    def refused(self) -> int:
        return self.game.refused

    @property
    def window(self) -> Region:
        """The game's window, without its title bar."""
        _, _, width, height = self.game.layout.window
        return Region(*self._origin, int(width / self._scale), int(height / self._scale))

    def centre(self, cell: Cell) -> Pixel:
        """Where a cell's centre lies in a frame of the whole desktop."""
        x, y = self.game.layout.centre(cell)
        left, top, _, _ = self._in_pixels(self.window)
        return Pixel(left + x, top + y)

    def _place_window(self) -> None:
        width, height = (math.ceil(pixels / self._scale) for pixels in self._full_size[2:])
        spare_x = self._desktop.width - width
        spare_y = self._desktop.height - height - furniture.TITLE_HEIGHT
        if spare_x < 0 or spare_y < 0:
            message = _("a window of {width}×{height} does not fit on the desktop; use smaller or fewer tiles")
            raise BadInput(message.format(width=width, height=height))
        self._origin = Point(
            self._random.randint(0, spare_x), furniture.TITLE_HEIGHT + self._random.randint(0, spare_y)
        )
        self.game.move(self._in_window(self._position))

    def _follow_game(self) -> None:
        """Act out the surprises that belong to the desktop."""
        game = self.game
        if self._moves < game.struck[Fault.WINDOW_MOVED]:
            self._moves += 1
            self._place_window()
        if Fault.PERSON not in game.ongoing:
            self._hand = None
            return
        since, start = self._hand = self._hand or (self.now(), self._position)
        angle = (self.now() - since) * HAND_RADIANS_PER_SECOND
        right, down = HAND_RADIUS_POINTS * math.sin(angle), HAND_RADIUS_POINTS * (1 - math.cos(angle))
        # A hand that goes about its business keeps out of the corners, which would stop the bot.
        x = min(max(start.x + round(right), 1), self._desktop.width - 2)
        self._put_pointer(Point(x, start.y + round(down)))

    def _put_pointer(self, point: Point) -> None:
        point = Point(min(max(point.x, 0), self._desktop.width - 1), min(max(point.y, 0), self._desktop.height - 1))
        if point != self._position:
            self._position = point
            self.game.move(self._in_window(point))

    def _layers(self, wanted: Region) -> list[tuple[Frame, Region]]:
        """The pictures that may show in `wanted`, lowest first, each with its place in the desktop's pixels."""
        layout = self.game.layout
        left, top, _, _ = self._in_pixels(self.window)
        window = _moved(layout.window, left, top)
        layers = [(self._view.frame, window)]
        if window.overlap(wanted) != wanted:
            bar = furniture.title_bar(widgets.TITLE, window.width, self._scale)
            title = Region(left, top - len(bar), window.width, len(bar))
            layers[:0] = [(self._wallpaper, self._in_pixels(self._desktop)), (bar, title)]
        if Fault.COVERED in self.game.ongoing:
            layers.append((furniture.notes(*layout.cover[2:], self._scale), _moved(layout.cover, left, top)))
        return layers

    def _in_pixels(self, region: Region) -> Region:
        return Region(*(round(points * self._scale) for points in region))

    def _in_window(self, point: Point) -> Pixel:
        return Pixel((point.x - self._origin.x) * self._scale, (point.y - self._origin.y) * self._scale)


def _moved(region: Region, right: int, down: int) -> Region:
    return Region(region.x + right, region.y + down, region.width, region.height)
