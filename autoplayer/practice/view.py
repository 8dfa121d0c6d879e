"""The game's state as a frame."""

import math
from collections.abc import Iterator
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from autoplayer.devices import Frame, crop
from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.geometry import Pixel, Region
from autoplayer.practice.art import widgets
from autoplayer.practice.art.backdrops import backdrop
from autoplayer.practice.art.tiles import Look, tile
from autoplayer.practice.canvas import Canvas, Stamp, merged
from autoplayer.practice.engine import SPARK_SECONDS, Game, Taken
from autoplayer.practice.layout import Button
from autoplayer.practice.pages import ARROW, Backdrop, Page
from autoplayer.practice.settings import Fault

FRAME_SECONDS = 1 / 60
SPARK_FRAME_SECONDS = 1 / 30
"""Sparks are the dearest thing to draw."""
DRIFT_STEP_SECONDS = 1 / 12
DRIFT_POINTS = 60
BLINK_SECONDS = 0.4
PULSE_SHARE = 0.08
SHRINKING = (1, 1, 1, 1, 1, 0.85, 0.62, 0.35)
"""The size of a taken tile through the link's time."""
SPARKLING_PAIRS = 3
SPARKS_PER_TILE = 6
SPARK_REACH_CELLS = 1.8
VIDEO_BLOCK = 16
VIDEO_QUALITY = (50, 75)


class View:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._random = Random(f"video {game.settings.seed}")
        self._state: object = None
        self._fit()

    def _fit(self) -> None:
        self._layout = layout = self._game.layout
        _, _, width, height = layout.window
        self._canvas = Canvas(width, height)
        self._scenery = backdrop(self._game.settings.theme, width + layout.pixels(DRIFT_POINTS), height)
        self._drift = -1
        self._placed: dict[tuple[Cell, int, Look], Stamp] = {}
        self.frame: Frame = self._canvas.frame.copy() if self._game.has(Fault.PHONE_MIRROR) else self._canvas.frame
        """Painted over in place by `refresh`."""

    @property
    def moving(self) -> bool:
        """Whether the picture changes with time alone."""
        return bool(
            self._game.animations
            or self._game.page
            or self._game.settings.faults & {Fault.ANIMATED_BACKGROUND, Fault.HINT}
        )

    def refresh(self) -> list[Region]:
        """Bring `frame` up to date, and give the parts of it that changed."""
        game, level = self._game, self._game.level
        if game.layout is not self._layout:
            self._fit()
        now, looks, drift = game.timeline.now, self._looks(), self._drift_now()
        moment = [(taken.start, now < taken.link_end, now < taken.slide_end) for taken in game.animations]
        tick = moment and now // (SPARK_FRAME_SECONDS if game.has(Fault.SPARKS) else FRAME_SECONDS)
        state = (
            game.layout,
            level.board,
            level.frozen,
            looks,
            drift,
            moment,
            tick,
            game.button,
            set(game.ongoing),
            game.page,
            self._pulse(),
        )
        if state == self._state:
            return []
        self._state = state
        if drift != self._drift:
            self._drift, self._backdrop = drift, crop(self._scenery, self._canvas.bounds._replace(x=drift))
        still, flying = [*self._header(), *self._field(looks)], [*self._effects(), *self._controls()]
        changed = self._canvas.paint(self._backdrop, still, flying)
        return list(map(self._compress, merged(changed))) if game.has(Fault.PHONE_MIRROR) else changed

    def _pulse(self) -> float:
        """The size of a button that is only a picture."""
        page = self._game.page
        pulses = page is not None and any(choice.label == ARROW for choice in page.choices)
        return 1 + round(PULSE_SHARE * math.sin(4 * self._game.timeline.now), 2) if pulses else 1

    def _drift_now(self) -> int:
        if not self._game.has(Fault.ANIMATED_BACKGROUND):
            return 0
        seconds = self._game.timeline.now // DRIFT_STEP_SECONDS * DRIFT_STEP_SECONDS
        return int(self._layout.pixels(DRIFT_POINTS) * (1 + math.sin(seconds)) / 2)

    def _looks(self) -> dict[Cell, Look]:
        game, level = self._game, self._game.level
        looks: dict[Cell, Look] = {}
        if game.has(Fault.HOVER) and (hovered := self._layout.cell_at(game.pointer)):
            looks[hovered] = Look.HOVERED
        if game.has(Fault.HOVER_LIKE_SELECTION) and (hovered := self._layout.cell_at(game.pointer)):
            looks[hovered] = Look.SELECTED
        if game.has(Fault.HINT) and level.free_pair and game.timeline.now // BLINK_SECONDS % 2 == 0:
            looks.update(dict.fromkeys(level.free_pair, Look.HINTED))
        if level.selected:
            looks[level.selected] = Look.SELECTED
        return looks

    def _header(self) -> Iterator[Stamp]:
        game, layout = self._game, self._layout
        level, height = game.level, layout.field.y
        yield widgets.header(layout.window.width, height, layout.scale).at(0, 0)
        # While a link shows, its pair still counts as on the board.
        left = level.size - level.pairs + (self._held() is not None)
        status = f"Level {level.number}     Pairs {left}"
        if game.button is Button.SHUFFLE:
            status = "No move left" if level.stuck else f"Level {level.number}"
        text = widgets.label(status, layout.pixels(16))
        right = layout.button(Button.SHUFFLE).x if game.button is Button.SHUFFLE else layout.window.width
        yield text.around(right - layout.pixels(18) - text.colour.shape[1] / 2, height / 2)

    def _held(self) -> Taken | None:
        """The pair whose link holds up the game."""
        animations = self._game.animations
        return animations[-1] if animations and self._game.timeline.now < animations[-1].slide_start else None

    def _field(self, looks: dict[Cell, Look]) -> Iterator[Stamp]:
        game, layout = self._game, self._layout
        if Fault.PAUSE in game.ongoing or (game.page and game.page.backdrop is Backdrop.CURTAIN):
            yield widgets.curtain(
                "" if game.page else "Paused", layout.field.width, layout.field.height, layout.scale
            ).at(0, layout.field.y)
            return
        if self._alert_shows and game.last_pair:
            before, link = game.last_pair
            yield from self._tiles(before, {link.start: Look.SELECTED}, {})
            return
        for taken in self._linking():
            yield from self._leaving(taken)
        if held := self._held():
            yield from self._tiles(held.before.without((held.link.start, held.link.end)), {}, {})
        else:
            yield from self._tiles(game.level.board, looks, self._sliding())

    @property
    def _alert_shows(self) -> bool:
        return self._game.has(Fault.ALERT) and self._game.level.won

    def _linking(self) -> list[Taken]:
        return [taken for taken in self._game.animations if self._game.timeline.now < taken.link_end]

    def _effects(self) -> Iterator[Stamp]:
        game = self._game
        if Fault.PAUSE in game.ongoing or self._alert_shows:
            return
        sparks = game.animations[-SPARKLING_PAIRS:] if game.has(Fault.SPARKS) else []
        for taken in sparks or self._linking():
            yield from self._link(taken)
        for taken in sparks:
            yield from self._sparks(taken)

    def _tiles(self, board: Board, looks: dict[Cell, Look], sliding: dict[Cell, Pixel]) -> Iterator[Stamp]:
        if len(self._placed) > 4 * board.rows * board.cols:
            self._placed.clear()
        picture, placed = self._game.level.picture, self._placed
        for row, kinds in zip(self._layout.cells, board.grid, strict=True):
            for cell, kind in zip(row, kinds, strict=True):
                if kind == EMPTY or (Fault.SLOW_DEAL in self._game.ongoing and kind % 2):
                    continue
                key = (cell, picture(kind), looks.get(cell, Look.PLAIN))
                stamp = placed.get(key) or placed.setdefault(key, self._tile(*key))
                yield stamp.sprite.around(*sliding[cell]) if cell in sliding else stamp

    def _tile(self, cell: Cell, kind: int, look: Look, size: float = 1) -> Stamp:
        width, height = round(self._layout.pitch_x * size), round(self._layout.pitch_y * size)
        return tile(self._game.settings.theme, kind, look, width, height).around(*self._layout.centre(cell))

    def _sliding(self) -> dict[Cell, Pixel]:
        now, animations = self._game.timeline.now, self._game.animations
        if not animations or now >= (last := animations[-1]).slide_end:
            return {}
        done = ((now - last.slide_start) / (last.slide_end - last.slide_start)) ** 2
        ways = {cell: (self._layout.centre(origin), self._layout.centre(cell)) for cell, origin in last.slid.items()}
        return {cell: Pixel(a.x + (b.x - a.x) * done, a.y + (b.y - a.y) * done) for cell, (a, b) in ways.items()}

    def _leaving(self, taken: Taken) -> Iterator[Stamp]:
        game = self._game
        done = (game.timeline.now - taken.start) / (taken.link_end - taken.start)
        size = SHRINKING[min(int(done * len(SHRINKING)), len(SHRINKING) - 1)]
        for cell in (taken.link.start, taken.link.end):
            kind = game.level.picture(taken.before[cell])
            yield self._tile(cell, kind, *((Look.GREY, 1) if game.settings.linger else (Look.SELECTED, size)))

    def _link(self, taken: Taken) -> Iterator[Stamp]:
        points = [self._layout.centre(cell) for cell in taken.link.points]
        for glow in (True, False):
            for a, b in pairwise(points):
                beam = widgets.beam(int(abs(a.x - b.x)), int(abs(a.y - b.y)), self._layout.pitch_x, glow)
                yield beam.around((a.x + b.x) / 2, (a.y + b.y) / 2)

    def _sparks(self, taken: Taken) -> Iterator[Stamp]:
        layout = self._layout
        done = (self._game.timeline.now - taken.start) / (taken.link_end - taken.start + SPARK_SECONDS)
        if done >= 1:
            return
        reach = layout.pitch_x * SPARK_REACH_CELLS * math.sqrt(done)
        size = round(layout.pitch_x * (0.5 - 0.1 * int(4 * done)))
        for x, y in map(layout.centre, (taken.link.start, taken.link.end)):
            for number in range(SPARKS_PER_TILE):
                angle = taken.combo + number * math.tau / SPARKS_PER_TILE
                yield widgets.spark(size, number).around(x + reach * math.cos(angle), y + reach * math.sin(angle))
        x, y = layout.centre(taken.link.end)
        yield widgets.shout(f"Combo x{taken.combo}", layout.pitch_x // 2).around(x, y - layout.pitch_y * done)

    def _controls(self) -> Iterator[Stamp]:
        game, layout = self._game, self._layout
        if Fault.DIMMED in game.ongoing or self._alert_shows:
            yield widgets.shade(*layout.window[2:]).at(0, 0)
        if game.panel_shows:
            if Fault.DIALOG in game.ongoing:
                lines = ("Did you know?", "A link turns twice at most.")
            else:
                lines = ("Cleared!", f"Level {game.level.number} of {game.settings.levels}")
            yield widgets.panel(*lines, layout.scale).at(*layout.panel[:2])
        if game.button:
            yield widgets.button(game.button, layout.scale).at(*layout.button(game.button)[:2])
        if game.page:
            yield from self._page(game.page)

    def _page(self, page: Page) -> Iterator[Stamp]:
        layout = self._layout
        yield widgets.shade(*layout.field[2:]).at(*layout.field[:2])
        if page.backdrop is not Backdrop.DIMMED_BOARD:
            yield widgets.panel(page.heading, page.detail, layout.scale).at(*layout.panel[:2])
        for choice, place in zip(page.choices, layout.choices(page), strict=True):
            yield widgets.button(choice.label, layout.scale * self._pulse()).around(*place.centre)

    def _compress(self, changed: Region) -> Region:
        """Pass the blocks that changed through a lossy codec, at a quality that wavers as a video's does."""
        x, y = changed.x // VIDEO_BLOCK * VIDEO_BLOCK, changed.y // VIDEO_BLOCK * VIDEO_BLOCK
        right = min(math.ceil(changed.right / VIDEO_BLOCK) * VIDEO_BLOCK, self._canvas.bounds.right)
        bottom = min(math.ceil(changed.bottom / VIDEO_BLOCK) * VIDEO_BLOCK, self._canvas.bounds.bottom)
        blocks = Region(x, y, right - x, bottom - y)
        quality = (cv2.IMWRITE_JPEG_QUALITY, self._random.randint(*VIDEO_QUALITY))
        _, data = cv2.imencode(".jpg", crop(self._canvas.frame, blocks), quality)
        np.copyto(crop(self.frame, blocks), np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR)))
        return blocks
