"""The practice game as a state machine. Time and the pointer go in; it reads no clock and draws nothing."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from random import Random

from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.link import Link, find_link
from autoplayer.geometry import Pixel
from autoplayer.practice.layout import Button, Layout, within
from autoplayer.practice.level import Level
from autoplayer.practice.pages import Page
from autoplayer.practice.settings import Fault, Settings
from autoplayer.practice.timeline import Timeline
from autoplayer.solver import solve

DROPPED_SHARE = 0.1
SAMPLE_SECONDS = 1 / 30
MIRROR_LAG_SECONDS = 0.2
SLOWDOWN = (1.5, 5.0)
SPARK_SECONDS = 0.8
STUCK_SHUFFLE_SECONDS = 1.0
SLOW_DEAL_SECONDS = 2.5
ICE_SECONDS = 6.0
RESIZED_ZOOM = 0.8
SURPRISE_DELAY_SECONDS = 0.05
SURPRISE_SECONDS = {
    Fault.SHUFFLE: 0.0,
    Fault.WINDOW_MOVED: 0.0,
    Fault.WINDOW_RESIZED: 0.0,
    Fault.PAUSE: 3.0,
    Fault.DIALOG: 3.0,
    Fault.COVERED: 3.0,
    Fault.PERSON: 1.5,
    Fault.TAKES_A_PAIR: 0.0,
    Fault.DIMMED: 3.0,
    Fault.HANGS: 3.0,
}
"""The faults that strike once in each level, and how long each lasts."""


class Event(StrEnum):
    READY = "ready"
    """The first deal is on the screen. Only a window can tell."""
    DEAL = "deal"
    WON = "won"
    STUCK = "stuck"


@dataclass(frozen=True)
class Taken:
    """A pair on its way out, with the moments of its animation."""

    link: Link
    before: Board
    slid: dict[Cell, Cell]
    combo: int
    start: float
    link_end: float
    slide_start: float
    slide_end: float


class Game:
    def __init__(
        self, settings: Settings, scale: float = 1, listener: Callable[[Event, Level], None] | None = None
    ) -> None:
        self.settings = settings
        self.layout = Layout.of(settings, scale)
        self.timeline = Timeline()
        self.pointer = Pixel(-1, -1)
        self.button: Button | None = None
        self.page: Page | None = None
        """Only a campaign has pages."""
        self.animations: list[Taken] = []
        self.ongoing: set[Fault] = set()
        self.struck: Counter[Fault] = Counter()
        """How often each surprise has come."""
        self.disturbed_at = -math.inf
        """When the board last moved, something came over it, or a person took the mouse."""
        self.levels_won = self.pairs = self.refused = 0
        self.last_pair: tuple[Board, Link] | None = None
        self.closed = False
        self._listener = listener
        self._random = Random(f"faults {settings.seed}")
        self._busy_until = 0.0
        self._deal(1)

    def has(self, fault: Fault) -> bool:
        return fault in self.settings.faults

    @property
    def panel_shows(self) -> bool:
        return self.button in (Button.NEXT, Button.OK) or Fault.DIALOG in self.ongoing

    def is_target(self, pixel: Pixel) -> bool:
        """Whether a cell or a button is in plain sight there."""
        if self.button and within(self.layout.button(self.button), pixel):
            return True
        hidden = bool(self.ongoing & {Fault.PAUSE, Fault.DIMMED}) or (
            self.panel_shows and within(self.layout.panel, pixel)
        )
        return within(self.layout.board, pixel) and not hidden

    def move(self, pixel: Pixel) -> None:
        arrival = self.timeline.now + self._lag
        if self.has(Fault.SAMPLED_POINTER):
            # The very same number for all moves within one sample, or rounding could change their order.
            arrival = (arrival // SAMPLE_SECONDS + 1) * SAMPLE_SECONDS
        self.timeline.at(arrival, partial(setattr, self, "pointer", pixel))

    def press(self, *, secondary: bool = False) -> None:
        dropped = self.has(Fault.DROPPED_CLICKS) and self._random.random() < DROPPED_SHARE
        if not dropped and not self.has(Fault.IGNORED_CLICKS):
            self.timeline.after(self._lag, partial(self._click, secondary))

    @property
    def _lag(self) -> float:
        # From outside, late input and a late picture are the same thing, and this way no old frames are kept.
        return MIRROR_LAG_SECONDS if self.has(Fault.PHONE_MIRROR) else 0

    def _deal(self, number: int) -> None:
        self.level = Level(self.settings, number)
        self.animations = []
        # Not among the first or last few pairs, so that play is under way and goes on afterwards.
        spare = self.level.size // 5
        self._surprises = {
            fault: self._random.randint(spare + 1, max(self.level.size - 2 * spare, spare + 1))
            for fault in SURPRISE_SECONDS
            if self.has(fault)
        }
        if self.has(Fault.SLOW_DEAL):
            self.ongoing.add(Fault.SLOW_DEAL)
            self.timeline.after(SLOW_DEAL_SECONDS, partial(self.ongoing.discard, Fault.SLOW_DEAL))
        if self.level.frozen:
            self.timeline.after(ICE_SECONDS, partial(setattr, self.level, "frozen", None))
        self._report(Event.DEAL)
        self._review(0)

    def _click(self, secondary: bool) -> None:
        if self.timeline.now < self._busy_until or self.ongoing & {
            Fault.PAUSE,
            Fault.DIALOG,
            Fault.DIMMED,
            Fault.HANGS,
        }:
            return
        if secondary:
            if self.layout.cell_at(self.pointer):
                self.level.cancel()
        elif self.button and within(self.layout.button(self.button), self.pointer):
            self._go_on()
        elif cell := self.layout.cell_at(self.pointer):
            refused = self.level.refused
            if link := self.level.choose(cell, self._leftovers()):
                self._take(link)
            self.refused += self.level.refused - refused

    def _leftovers(self) -> list[Cell]:
        late = self.animations if self.has(Fault.LATE_REMOVAL) else []
        return [cell for each in late if self.timeline.now < each.link_end for cell in (each.link.start, each.link.end)]

    def _take(self, link: Link) -> None:
        now, settings, before = self.timeline.now, self.settings, self.level.board
        slid = self.level.take(Move(link.start, link.end))
        self.pairs += 1
        if self.level.pairs >= self.level.size / 2:
            self.level.frozen = None
        self.last_pair = (before, link)
        slowdown = self._random.uniform(*SLOWDOWN) if self.has(Fault.SLOW_ANIMATION) else 1
        link_end = now + settings.link_seconds * slowdown
        slide_start = now if settings.linger else link_end
        slide_end = slide_start + (settings.slide_seconds * slowdown if slid else 0)
        taken = Taken(link, before, slid, self.level.pairs, now, link_end, slide_start, slide_end)
        self.animations.append(taken)
        seconds = max(link_end, slide_end) - now
        self.timeline.after(seconds + SPARK_SECONDS * self.has(Fault.SPARKS), partial(self._forget, taken))
        self._busy_until = now if settings.linger else slide_end
        for fault, pairs in self._surprises.items():
            if pairs == self.level.pairs:
                delay = self._busy_until - now + self._random.uniform(0, SURPRISE_DELAY_SECONDS)
                self.timeline.after(delay, partial(self._strike, fault))
        self._review(seconds)

    def _forget(self, taken: Taken) -> None:
        self.animations = [other for other in self.animations if other is not taken]

    def _review(self, animation_seconds: float) -> None:
        """Report a board that is won or stuck at once, and show the way on when the animation has ended."""
        if self.level.won or self.level.stuck:
            self.levels_won += self.level.won
            self._report(Event.WON if self.level.won else Event.STUCK)
            self.timeline.after(animation_seconds, self._offer)

    def _offer(self) -> None:
        if self.level.won:
            self.button = Button.NEXT if self.level.number < self.settings.levels else Button.OK
            self.disturbed_at = self.timeline.now
            if not self.settings.end_screen and self.button is Button.NEXT:
                self._go_on()
        elif self.level.stuck and self.has(Fault.SHUFFLE_WHEN_STUCK):
            self.timeline.after(STUCK_SHUFFLE_SECONDS, partial(self._strike, Fault.SHUFFLE_WHEN_STUCK))
        elif self.level.stuck:
            self.button = Button.SHUFFLE

    def _go_on(self) -> None:
        button, self.button = self.button, None
        if button is Button.SHUFFLE:
            self._shuffle()
        elif button is Button.NEXT:
            self._deal(self.level.number + 1)
        else:
            self.closed = True

    def _shuffle(self) -> None:
        self.level.shuffle()
        self.animations = []
        self.button = None
        self._review(0)

    def _strike(self, fault: Fault) -> None:
        if self.level.won or self.page:
            return
        self.struck[fault] += 1
        if fault in (Fault.SHUFFLE, Fault.SHUFFLE_WHEN_STUCK):
            self._shuffle()
            return
        if fault is Fault.TAKES_A_PAIR:
            self._take_unasked()
            return
        self.disturbed_at = self.timeline.now
        if fault is Fault.WINDOW_RESIZED:
            self.layout = Layout.of(self.settings, self.layout.scale, RESIZED_ZOOM if self.struck[fault] % 2 else 1)
        elif seconds := SURPRISE_SECONDS[fault]:
            self.ongoing.add(fault)
            self.timeline.after(seconds, partial(self.ongoing.discard, fault))

    def _take_unasked(self) -> None:
        """A pair that keeps the board winnable."""
        level = self.level
        for move in solve(level.board, level.rules).moves[:1]:
            if link := find_link(level.board, *move, lane=level.rules.lane):
                self._take(link)

    def _report(self, event: Event) -> None:
        if self._listener:
            self.timeline.after(0, partial(self._listener, event, self.level))
