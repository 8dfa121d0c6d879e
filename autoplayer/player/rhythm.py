"""How fast this game takes clicks and answers them, as learned from play."""

import math
from collections import Counter, deque
from collections.abc import Sequence

_FRAME_SECONDS = 0.04  # Longer than a frame of any game that is playable.
_LEAST_GAP_SECONDS = 0.005
_HITS_BEFORE_SPEEDING_UP = 24
_FIRST_ANSWER_SECONDS = 0.7
_LONGEST_REMOVAL_SECONDS = 3.0
_UNLIT_SELECTIONS = 3
_BOLD_HIGHLIGHTS = 4
_SURE_OF_SILENCE = 0.003
_FIRST_PAIRS_AHEAD, _MOST_PAIRS_AHEAD = 2, 16
_LONGEST_STREAK_NEEDED = 64
_MEMORY = 12


class Rhythm:
    def __init__(self) -> None:
        self.gap_seconds = _FRAME_SECONDS
        """Between arriving and pressing: some games sample the pointer once a frame."""
        self.rest_seconds = 0.0
        """From a pair to the next click, in a game that stays deaf for a while after the tiles seem gone."""
        self.shows_pair = False
        """The second tile of a good pair changes at once, so one that does not change was not taken."""
        self.hovers = False
        self.may_hover = False
        """A pair has failed since the pointer last lingered on a tile to see whether that lights it."""
        self.hover_deceives = False
        """A pair has failed, so a highlight that was still growing under the pointer may have passed for a click."""
        self._answers: deque[float] = deque(maxlen=_MEMORY)
        self._removals: deque[float] = deque(maxlen=_MEMORY)
        self._clicks = self._dropped = self._hits_owed = self._pairs = 0
        self._hasty_failures = self._pairs_to_wait_out = 0
        self._streak, self._streak_needed = 0, 1
        self._saw_selection = False
        self._taken: Counter[str] = Counter()
        self._began_with_a_miss = False

    @property
    def hold_seconds(self) -> float:
        return min(self.gap_seconds, _FRAME_SECONDS)

    @property
    def rest_before_approach_seconds(self) -> float:
        return self.rest_seconds - self.gap_seconds - self.hold_seconds

    @property
    def answer_seconds(self) -> float:
        """How long to wait for a click to show."""
        return 0.15 + 2 * max(self._answers) if self._answers else _FIRST_ANSWER_SECONDS

    @property
    def selection_seconds(self) -> float:
        return self.answer_seconds if self.shows_selection or self._pairs < _UNLIT_SELECTIONS else 0.0

    @property
    def removal_seconds(self) -> float:
        """How long to wait for a taken pair to go."""
        removals = sorted(self._removals)  # The slowest may have included a pause screen.
        return 0.5 + 2 * removals[len(removals) * 3 // 4] if removals else _LONGEST_REMOVAL_SECONDS

    @property
    def quickest_removal_seconds(self) -> float:
        return min(self._removals, default=0.0)

    @property
    def bold(self) -> bool:
        """Whether a selected tile never passes for a plain one."""
        return self._taken["bold"] >= _BOLD_HIGHLIGHTS + 10 * self._taken["faint"]

    @property
    def shows_selection(self) -> bool:
        """A tile that changes by chance can pass for a selection, so the pairs that were taken have the last word."""
        lit = self._taken["bold"] + self._taken["faint"]
        return self._saw_selection and self._taken["unlit"] < _UNLIT_SELECTIONS + 2 * lit

    @property
    def hasty(self) -> bool:
        """Whether to click the next pair while the last is still on the screen."""
        return self.shows_selection and self.shows_pair and not self._pairs_to_wait_out

    @property
    def pairs_ahead(self) -> int:
        """How many pairs may be clicked before the game has answered. It grows for as long as none is missed."""
        if self.hovers or not self.hasty or self._streak < self._streak_needed:
            return 0
        return min(_FIRST_PAIRS_AHEAD + 2 * (self._streak - self._streak_needed), _MOST_PAIRS_AHEAD)

    @property
    def tries_to_select(self) -> int:
        return self.tries_to_be_sure(_SURE_OF_SILENCE)

    def tries_to_be_sure(self, chance: float) -> int:
        """How many clicks in a row must fail before dropped clicks explain it with less than this chance."""
        drop_rate = min((self._dropped + 0.5) / (self._clicks + 10), 0.25)
        return math.ceil(math.log(chance) / math.log(drop_rate))

    def answered(self, seconds: float) -> None:
        self._answers.append(seconds)
        self._clicks += 1
        if self._hits_owed:
            self._hits_owed -= 1
        else:
            self.gap_seconds = self.gap_seconds / 2 if self.gap_seconds > _LEAST_GAP_SECONDS else 0.0

    def pair_answered(self, seconds: float, *, hasty: bool) -> None:
        self.answered(seconds)
        self.shows_pair = True
        if hasty:
            self._hasty_failures = max(self._hasty_failures - 1, 0)
            self._streak += 1

    def saw_selection(self) -> None:
        self._saw_selection = True

    def taken(self, *, lit: bool, bold: bool) -> None:
        """How the first tile of a pair that went had looked before the second click."""
        self._taken["unlit" if not lit else "bold" if bold else "faint"] += 1

    def selection_missed(self) -> None:
        self._slow_down(up_to=max(self.gap_seconds, _FRAME_SECONDS))

    def pair_missed(self) -> None:
        self._slow_down(up_to=2 * _FRAME_SECONDS)

    def suspect_hover(self) -> None:
        self.may_hover = self.hover_deceives = True

    def selected(self, seconds_after_pair: float, misses: Sequence[float]) -> None:
        """A tile lit up at last. `misses` are the times after the last pair at which it did not."""
        if not misses:
            self.rest_seconds *= 0.99
        elif self._began_with_a_miss and seconds_after_pair < _LONGEST_REMOVAL_SECONDS:  # Once may be chance.
            self.rest_seconds = misses[-1] + (seconds_after_pair - misses[-1]) / 3
            self._hits_owed = 0  # The gap was not to blame.
        else:
            self.dropped(len(misses))
        self._began_with_a_miss = bool(misses)

    def dropped(self, clicks: int) -> None:
        """These clicks failed, and then the same click worked."""
        self._dropped += clicks
        self._clicks += clicks

    def removed(self, seconds: float) -> None:
        self._removals.append(min(seconds, _LONGEST_REMOVAL_SECONDS))

    def clicked_pair(self) -> None:
        self._pairs += 1
        self._pairs_to_wait_out = max(self._pairs_to_wait_out - 1, 0)

    def haste_failed(self) -> None:
        if self._pairs_to_wait_out:
            return  # One failure can show in several ways.
        self._break_streak()
        self._hasty_failures += 1
        self._pairs_to_wait_out = 3**self._hasty_failures

    def _break_streak(self) -> None:
        self._streak, self._streak_needed = 0, min(4 * self._streak_needed, _LONGEST_STREAK_NEEDED)

    def _slow_down(self, *, up_to: float) -> None:
        self._break_streak()
        self.gap_seconds = min(max(2 * self.gap_seconds, _FRAME_SECONDS / 2), up_to)
        self._hits_owed = _HITS_BEFORE_SPEEDING_UP
