"""How this game takes clicks and answers them. It is learned in play, and lasts from level to level."""

import math
from collections import Counter, deque
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

from autoplayer.player.busy_time import BusyTime
from autoplayer.player.press_length import LONG_PRESS_SECONDS, PressLength

LONGEST_REMOVAL_SECONDS = 3.0
LONGEST_BLOCKING_SECONDS = 1.2
LONGEST_BUSY_SECONDS = 1.2
"""So soon after a pair, right or wrong, it may be the whole game that ignores clicks."""
FRAME_SECONDS = 0.04
"""Longer than a frame of any game that is playable."""

_FIRST_ANSWER_SECONDS = 0.7
_UNSEEN_SECONDS = 0.4  # A tile that shrinks or fades is out of sight before it is gone.
_LONGEST_FADE_SECONDS = 0.3
_UNLIT_SELECTIONS = 2
_MOST_PAIRS_AHEAD = 6
_SLOW_LOOK_SECONDS, _MOST_PAIRS_FOR_A_SLOW_LOOK = 0.25, 8
_MEMORY = 12
_NOTABLE_DROP_RATE = 0.01
_FORGETTING = 0.996  # A dropped click can pass for a delay.


class Purpose(Enum):
    SELECT = auto()
    """It is also a way to deselect: in many games the selection moves to the tile that is clicked."""
    PAIR = auto()
    DESELECT = auto()
    DESELECT_BY_RIGHT_BUTTON = auto()


class Highlight(Enum):
    """How a tile showed that it was selected."""

    BOLD = auto()
    FAINT = auto()
    """It changed, but would still pass for a plain tile."""
    UNLIT = auto()
    UNSEEN = auto()
    """We did not wait to see."""


@dataclass(frozen=True)
class Haste:
    """How much a pair was hurried."""

    after_seconds: float = math.inf
    """From the pair before to its first click."""
    pipelined: bool = False
    """The pair before was still on the screen."""
    trusted: bool = False
    """Its second click followed without a look at whether the first had worked."""


@dataclass
class Shortcut:
    """A way to save time. Each time that it fails, it is left alone for several times as many pairs."""

    pairs_to_wait: int = 0
    penalty: float = 6

    def __bool__(self) -> bool:
        return not self.pairs_to_wait

    def fail(self, *, dearly: bool = False) -> None:
        if self:
            self.pairs_to_wait = round(self.penalty * (5 if dearly else 1))
            self.penalty = 5 * self.pairs_to_wait

    def pair_went(self) -> None:
        self.penalty = max(self.penalty * 0.95, 6) if self else self.penalty
        self.pairs_to_wait = max(self.pairs_to_wait - 1, 0)


class Profile:
    def __init__(self, *, others_play: bool = False, is_touch: bool = False) -> None:
        self.is_touch = is_touch
        self._looks = deque[float](maxlen=_MEMORY)
        self.others_play = others_play
        """A person takes pairs, so one that goes unasked is no surprise."""
        self.busy, self._presses = BusyTime(), PressLength()
        self.blocking_seconds: float | None = None
        """For how long a taken pair blocks other links. None until a link has been tried through one."""
        self.hovers: bool | None = False if is_touch else None
        """Whether the pointer lights the tile under it. It is taken not to, once a pair has gone with no sign of it."""
        self.fade_seconds = 0.0
        """For how long a tile may stay lit after the pointer has left it."""
        self.refused_hunches = 0
        """Pairs of two different pictures that the game has refused, before it took any."""
        self.deselects_by = Purpose.DESELECT
        self.second_click_has_failed = False
        """A tile has stayed selected after another click on it."""
        self.right_click_deselects = False
        self.right_click_opens: bool | None = None
        """Whether it opens something, as a browser's menu. None until it has been tried."""
        self.quickest_pair_seconds = math.inf
        self._no_gap, self._trusting = Shortcut(pairs_to_wait=1), Shortcut()
        self._at_once, self._by_the_clock = Shortcut(), Shortcut()
        self._answers, self._reactions, self._removals, self._taps = (deque[float](maxlen=_MEMORY) for _ in range(4))
        self._highlights: Counter[Highlight] = Counter()
        self._clicks = self._dropped = self._worked_with_no_gap = 0
        self._streak = self._pipelined_streak = 0

    @property
    def gap_seconds(self) -> float:
        """Between arriving and pressing: some games sample the pointer once a frame."""
        return 0.0 if (self._no_gap and not self._presses.is_long) or self.is_touch else FRAME_SECONDS

    def press_seconds(self, *, again: bool) -> float:
        """How long to hold the button down. `again` is for a click after one that the game may have missed."""
        return LONG_PRESS_SECONDS if (again or self._presses.is_long) and not self.is_touch else self.gap_seconds / 2

    @property
    def answer_seconds(self) -> float:
        """How long to wait for a click to show."""
        return 0.12 + 1.5 * _quantile(self._answers, 0.75) if self._answers else _FIRST_ANSWER_SECONDS

    @property
    def reaction_seconds(self) -> float:
        """How long to wait for a pair to light up or to go."""
        return 0.2 + 1.5 * max(self._reactions) if len(self._reactions) > 1 else self.removal_seconds

    @property
    def removal_seconds(self) -> float:
        """How long to wait for a pair to go, unless both its tiles are lit. The slowest may have included a pause."""
        return 0.3 + 1.5 * self.usual_removal_seconds if self._removals else LONGEST_REMOVAL_SECONDS / 2

    @property
    def usual_removal_seconds(self) -> float:
        """By then most pairs have gone. Infinite until one has."""
        return _quantile(self._removals, 0.75) if self._removals else math.inf

    @property
    def quick_removal_seconds(self) -> float:
        return _quantile(self._removals, 0.25)

    @property
    def shows_selection(self) -> bool | None:
        """None until it is known. A tile can change by chance, so the pairs that were taken have the last word."""
        lit = self._highlights[Highlight.BOLD] + self._highlights[Highlight.FAINT]
        if self._highlights[Highlight.UNLIT] >= _UNLIT_SELECTIONS + 2 * lit:
            return False
        return True if lit > self._highlights[Highlight.UNLIT] else None

    @property
    def bold(self) -> bool:
        """Whether a selected tile never passes for a plain one."""
        return self._highlights[Highlight.BOLD] > 10 * self._highlights[Highlight.FAINT]

    def pipeline_seconds(self, *, slides: bool) -> float:
        """How soon after a pair the next may begin, though the first is still on the screen.

        Where one look serves many pairs, a click that is lost in a slide costs more than waiting for every slide.
        """
        if not (self.shows_selection and self._removals):
            return math.inf
        if self._at_once and not self.busy.seconds and not (slides and self.is_slow_to_show):
            return 0.0
        return max(_quantile(self._removals, 0.5), self.busy.seconds) if self._by_the_clock else math.inf

    def pairs_ahead(self, *, pipelined: bool) -> int:
        """How many pairs may await the game's answer: as many as can be tapped in the time that an answer takes."""
        if not (self._trusting and self._answers and self._streak > 1 and self.busy.is_settled):
            return 0
        if self.is_slow_to_show:
            return min(3 * self._streak, _MOST_PAIRS_FOR_A_SLOW_LOOK)
        if pipelined and (self.hovers or self._pipelined_streak < 2):
            return int(self._pipelined_streak >= 2)
        pair_seconds = 2 * (_quantile(self._taps, 0.5) + self.gap_seconds) + 1e-3
        return min(math.ceil(_quantile(self._answers, 0.5) / pair_seconds) + 1, _MOST_PAIRS_AHEAD)

    @property
    def look_seconds(self) -> float:
        return _quantile(self._looks, 0.5)

    @property
    def is_slow_to_show(self) -> bool:
        """A look costs about as much as a pair, so one must serve many."""
        return self.look_seconds > _SLOW_LOOK_SECONDS

    @property
    def unseen_seconds(self) -> float:
        """For how long clicks may follow each other with no look."""
        return self.look_seconds * (_MOST_PAIRS_FOR_A_SLOW_LOOK + 1 if self.is_slow_to_show else 2)

    def tries_to_be_sure(self, chance: float) -> int:
        """How many clicks in a row must fail before dropped clicks explain it with less than this chance."""
        drop_rate = min((self._dropped + 0.5) / (self._clicks + 10), 0.25)
        return math.ceil(math.log(chance) / math.log(drop_rate))

    def looked(self, seconds: float) -> None:
        self._looks.append(seconds)

    def tapped(self, seconds: float) -> None:
        self._taps.append(seconds)

    def selected(self, seconds: float) -> None:
        """A tile lit up so long after the click."""
        self._answers.append(seconds)
        self._clicks += 1

    def reacted(self, seconds: float, haste: Haste, open_seconds: float) -> None:
        """A pair lit up or went, so long after its second click. Its link had been open for `open_seconds`."""
        self._reactions.append(seconds)
        self._streak += 1
        self._worked_with_no_gap += bool(self._no_gap) and haste.trusted
        self._pipelined_streak += haste.pipelined
        if self.blocking_seconds is None and open_seconds < self.quick_removal_seconds / 2:
            self.blocking_seconds = 0.0

    def taken(self, seconds: float | None, highlight: Highlight, haste: Haste) -> None:
        """A pair went, so long after its click if that was seen."""
        if seconds is not None:
            self._removals.append(min(seconds, LONGEST_REMOVAL_SECONDS))
        if not self._is_at_once(haste):
            self.busy.heard(haste.after_seconds)
        self._highlights[highlight] += 1
        self._clicks += 1
        self.hovers = bool(self.hovers)
        self.fade_seconds *= 0.95
        self.blocking_seconds = self.blocking_seconds and self.blocking_seconds * _FORGETTING
        self._presses.pair_went()
        for shortcut in (self._no_gap, self._trusting, self._at_once, self._by_the_clock):
            shortcut.pair_went()

    def blames_the_link(self, open_seconds: float) -> bool:
        """A pair stayed, whose link had been open for so long. Can the pair before it have been in the way?"""
        removal = _quantile(self._removals, 0.5)
        if open_seconds >= min(removal + _UNSEEN_SECONDS, LONGEST_BLOCKING_SECONDS):
            return False
        self.blocking_seconds = min(max(open_seconds, removal) + 0.1, LONGEST_BLOCKING_SECONDS)
        return True

    def blames_haste(self, haste: Haste, *, refused: bool = False) -> bool:
        """A click or a pair did nothing. Gives up the shortcut that is likeliest to be the cause, if one was taken."""
        proven, self._streak, self._pipelined_streak = self._pipelined_streak > 1, 0, 0
        if haste.trusted:
            self._trusting.fail()
        if haste.pipelined:
            (self._at_once if self._is_at_once(haste) else self._by_the_clock).fail(dearly=refused and not proven)
            if not proven:
                return True
        elif self.busy.ignored(haste.after_seconds, _quantile(self._removals, 0.75), drops_clicks=self._drops_clicks):
            if not self._worked_with_no_gap:
                self._no_gap.fail()
            return True
        self._no_gap.fail()
        return haste.pipelined or haste.trusted

    def missed_a_second_click(self) -> bool:
        """Says whether presses will be long from now on. The clicks missed so far may have passed for a busy game."""
        was_long = self._presses.is_long
        if self.gap_seconds:  # Otherwise the press had no length at all.
            self._presses.missed()
        if lengthened := self._presses.is_long and not was_long:
            self.busy = BusyTime()
        return lengthened

    def only_hovered(self) -> None:
        """What passed for a selection went away with the pointer."""
        self.hovers, self.fade_seconds = True, min(2 * self.fade_seconds + FRAME_SECONDS, _LONGEST_FADE_SECONDS)

    def dropped(self, clicks: int) -> None:
        """These clicks failed, and then the same click worked."""
        self._dropped += clicks
        self._clicks += clicks

    @property
    def _drops_clicks(self) -> bool:
        return self._dropped > 1 + _NOTABLE_DROP_RATE * self._clicks

    def _is_at_once(self, haste: Haste) -> bool:
        return haste.pipelined and haste.after_seconds < self.quick_removal_seconds - FRAME_SECONDS


def _quantile(seconds: Collection[float], share: float) -> float:
    return sorted(seconds)[int(share * len(seconds))] if seconds else 0.0
