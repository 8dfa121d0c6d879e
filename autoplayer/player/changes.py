"""What the game may have done since the board was last confirmed, and which of those explains a view best.

Each hypothesis has a cost: a prior, and one for each tile that it expects but that is hidden. A cell that plainly shows
something else rules it out. The dearer a hypothesis, the longer it must stay the best before it is believed.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

import cv2
import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell, Move
from autoplayer.game.rules import Rules, odd_families
from autoplayer.player.evidence import compare, hidden_allowed, is_dimmed, is_lit, of_own_picture, pictures, tile_count
from autoplayer.player.learning.groups import as_pictures, picture_of
from autoplayer.player.learning.rule_beliefs import RuleBeliefs
from autoplayer.player.profile import Haste, Highlight
from autoplayer.vision.cells import Mask
from autoplayer.vision.labeller import COVERED
from autoplayer.vision.tracker import View

_UNEXPECTED_COST = 0.5
_COST_OF_A_VANISHED_TILE = 0.5
_COST_OF_AN_ODD_KIND = 2.0
_COST_OF_A_LATE_DEAL = 8.0  # It may hold kinds that we have not seen, so a read from nothing should come first.
_MOST_NEW_ODD_KINDS = 4
_SHARE_OF_SLID_TILES_UNDER_SPARKS = 0.25
_MOST_TILES_THAT_RETURN = 4

# How long a hypothesis must stay the best.
_AT_REST_SECONDS = 0.05
_BEFORE_A_SLIDE_SECONDS = 0.3
_END_SECONDS = 0.15
_UNEXPECTED_SECONDS, _SECONDS_FOR_A_COST = 0.2, 0.4


class Change(Enum):
    NONE = auto()
    """The board is as it was, and the clicked pairs may be on their way out."""
    TAKEN = auto()
    NOT_TAKEN = auto()
    REARRANGED = auto()
    """Anything else: a shuffle, a slide that we did not foresee, or tiles that came or went unasked."""


@dataclass(frozen=True, eq=False)
class Pair:
    """A pair that was clicked."""

    move: Move
    before: Board
    outcomes: Sequence[Board]
    """Under each shift that the game may have, the likeliest first."""
    clicked_at: float
    unlit: Mapping[Cell, View | None]
    """Looks at the tiles that were clicked on the way to it, from before that."""
    selected: View
    """The last look before the second click."""
    highlight: Highlight
    haste: Haste
    open_seconds: float
    """Since the pair was clicked that made way for this one."""

    @cached_property
    def changing(self) -> Mask:
        """The cells that this pair may change."""
        cells: Mask = np.any([pictures(self.before) != pictures(board) for board in self.outcomes], axis=0)
        cells[self.move.first] = cells[self.move.second] = True
        return cells

    def hold_seconds(self, board: Board, *, by_sight: bool) -> float:
        """For how long this outcome must show before it is believed. No time, if nothing else can follow the pair."""
        if board.cleared:
            return _END_SECONDS
        if len(self.outcomes) == 1 and not by_sight:
            return 0.0
        return _BEFORE_A_SLIDE_SECONDS if board == self.before.without(self.move) else _AT_REST_SECONDS

    def is_lit(self, view: View) -> bool:
        """Whether both tiles look touched, as those of a taken pair do before they go."""
        lit = all(is_lit(view, cell, self.unlit.get(cell)) for cell in self.move)
        return lit and view.changed(self.move.second, self.selected)  # The pointer alone may have lit it.

    def lingers(self, view: View, board: Board) -> bool:
        """Whether a tile of the pair can still be made out, though `board` has it no longer."""
        first, unlit = self.move.first, self.unlit.get(self.move.first)
        if unlit and board[first] == EMPTY and view.keeps_highlight(first, unlit, self.selected):
            return True
        return any(board[cell] == EMPTY and view.traces[cell][picture_of(self.before[cell])] for cell in self.move)

    def left_bare_ground(self, view: View, board: Board) -> bool:
        """Whether its cells plainly show what follows it. A link or a highlight can also hide a tile."""
        return all(view.kinds[cell] == EMPTY if board[cell] == EMPTY else view.plain[cell] for cell in self.move)

    def went_singly(self, view: View) -> bool:
        """A game takes both tiles at the second click. Did the first go at its own click, and not change since?"""
        cell = self.move.first
        return not (self.selected.traces[cell][picture_of(self.before[cell])] or view.changed(cell, self.selected))


@dataclass(frozen=True)
class Hypothesis:
    change: Change
    board: Board
    taken: int = 0
    """How many of the clicked pairs went, oldest first."""
    cost: float = field(default=0.0, compare=False)
    hold_seconds: float = field(default=0.0, compare=False)
    hidden: int = field(default=0, compare=False)


@dataclass(frozen=True, eq=False)
class Situation:
    """A view, with all that the hypotheses about it start from."""

    view: View
    board: Board
    pairs: Sequence[Pair]
    overdue: bool
    """The pairs have had their time to go."""
    due: int
    """So many of them have had the time that the quicker pairs take."""
    touched: Mask
    """Our clicks and our pointer can make these cells look like anything."""
    rules: RuleBeliefs
    others_play: bool


def likeliest(situation: Situation, *, dimmed_too: bool = False) -> Hypothesis | None:
    """None when nothing explains the view: the board is covered, paused, in motion or gone."""
    if ended := _ended(situation):
        return ended
    changing = _changing_from(situation.pairs, situation.touched)
    steady = (situation.view.kinds > EMPTY) & (pictures(situation.board) > EMPTY) & ~changing[0] & ~situation.touched
    if is_dimmed(situation.view, steady) and not dimmed_too:
        return None
    best = min(_expected(situation, changing), key=lambda each: each.cost, default=None)
    if best and best.cost <= 1:
        return best
    seen = _as_seen(situation)
    if best and seen and situation.pairs and not situation.overdue:  # Until then, only a slide may be unforeseen.
        expected = situation.pairs[-1].outcomes
        slid = tile_count(seen.board) == tile_count(expected[0]) and seen.cost == _UNEXPECTED_COST
        unforeseen = len(situation.pairs) == 1 and situation.rules.shifts.known is None and seen.board not in expected
        seen = seen if slid and unforeseen else None
    return min(filter(None, (best, seen)), key=lambda each: each.cost, default=None)


def _changing_from(pairs: Sequence[Pair], shaped: Mask) -> Mask:
    """For each number of pairs that went, the cells that the other pairs may change."""
    return np.logical_or.accumulate([np.zeros_like(shaped), *(pair.changing for pair in reversed(pairs))])[::-1]


def _ended(situation: Situation) -> Hypothesis | None:
    """The last pair is clicked, and it went, or an end screen or a new deal followed."""
    view, pairs = situation.view, situation.pairs
    if not (pairs and pairs[-1].outcomes[0].cleared):
        return None
    gone = not any(view.shows(cell, picture_of(pair.before[cell])) for pair in pairs for cell in pair.move)
    new_deal = (view.plain & (pictures(situation.board) == EMPTY)).sum() > 2
    # No selection lights several pairs at once, so these were taken, though the game has not erased them.
    all_lit = len(pairs) > 1 and all(pair.is_lit(view) for pair in pairs)
    ended = gone or new_deal or all_lit
    return Hypothesis(Change.TAKEN, pairs[-1].outcomes[0], len(pairs), 0, _END_SECONDS) if ended else None


def _expected(situation: Situation, changing: Mask) -> Iterator[Hypothesis]:
    """What our own clicks can have led to, the most pairs first."""
    view, pairs = situation.view, situation.pairs
    for taken in _counts_worth_testing(situation, changing):
        pair, ignored = pairs[taken - 1], changing[taken]
        for rank, board in enumerate(pair.outcomes):
            lingering = any(each.lingers(view, board) and not ignored[each.move.first] for each in pairs[:taken])
            early = taken > situation.due and not pair.left_bare_ground(view, board)
            if board.cleared or early or (lingering and not situation.overdue):
                continue
            hidden = _hidden(situation, board, ignored)
            # With no tile in sight, a screen may only have covered the pairs.
            if hidden is not None and of_own_picture(view.possible, board).any():
                hold = pair.hold_seconds(board, by_sight=situation.rules.shifts.by_sight)
                yield Hypothesis(Change.TAKEN, board, taken, hidden + lingering + rank / 100, hold, hidden)
    waiting = bool(pairs) and not situation.overdue
    # Our clicks can excuse each of the last tiles, so something else must show that no screen lies over the board.
    in_sight = situation.board.cleared or view.possible.any() or (view.kinds == EMPTY).any()
    if in_sight and (hidden := _hidden(situation, situation.board, changing[0 if waiting else -1])) is not None:
        prior = 0.5 + _SHARE_OF_SLID_TILES_UNDER_SPARKS * (pairs[0].changing.sum() - 2) if waiting else 0
        change = Change.NOT_TAKEN if pairs and not waiting else Change.NONE
        yield Hypothesis(change, situation.board, 0, hidden + prior, 0, hidden)


def _counts_worth_testing(situation: Situation, changing: Mask) -> list[int]:
    """Pairs go in order, and a pair shows that it went only in cells that later pairs leave alone."""
    count = len(situation.pairs)
    telling = [taken for taken in range(1, count + 1) if (changing[0] & ~changing[taken]).any()]
    return sorted({*telling[:3], *telling[8::8], *telling[-2:]}, reverse=True)


def _hidden(situation: Situation, board: Board, ignored: Mask) -> int | None:
    """How many tiles of this board are out of sight. None if the view rules it out."""
    wrong, hidden = compare(situation.view, board)
    excused = situation.touched & (pictures(board) > EMPTY)
    if (wrong & ~ignored & ~excused).any() or (hidden & ~ignored & ~excused).sum() > hidden_allowed(situation.board):
        return None
    return int(((wrong | hidden) & ~ignored).sum())


def _as_seen(situation: Situation) -> Hypothesis | None:
    """The board just as the view shows it."""
    view, before, rules = situation.view, situation.board, situation.rules
    board = _read(view, before, rules)
    had, has = pictures(before) > EMPTY, pictures(board) > EMPTY
    more = tile_count(board) - tile_count(before)
    only_added = not (had & (pictures(board) != pictures(before))).any()
    if board == before or (more > _MOST_TILES_THAT_RETURN and not only_added):
        return None  # A new deal may have other kinds and bounds, so it is read from nothing.
    lost = had & ~has & (view.kinds == COVERED)
    if board.cleared and not _only_these_changed(view, had, before):
        return None
    groups = Rules(groups=rules.groups.groups)
    expected = [before, *(pair.outcomes[0] for pair in situation.pairs[-1:])]
    odd = odd_families(as_pictures(board), groups) - max(odd_families(as_pictures(each), groups) for each in expected)
    vanished = min(max(-more - 2 * (len(situation.pairs) + situation.others_play), 0), int(lost.sum()))
    if odd > (_MOST_NEW_ODD_KINDS if vanished <= 2 else 0):
        return None
    cost = _UNEXPECTED_COST + _COST_OF_A_VANISHED_TILE * vanished + _COST_OF_AN_ODD_KIND * max(odd, 0)
    cost += _COST_OF_A_LATE_DEAL * (more > _MOST_TILES_THAT_RETURN)
    foreseen = rules.shifts.by_sight and more == -2 * len(situation.pairs) and odd <= 0
    hold = _AT_REST_SECONDS if foreseen else _UNEXPECTED_SECONDS + _SECONDS_FOR_A_COST * cost
    return Hypothesis(Change.REARRANGED, board, 0, cost, hold)


def _read(view: View, before: Board, rules: RuleBeliefs) -> Board:
    """Each cell keeps what it had while that can be made out."""
    grid = np.array(before.grid)
    walls = np.isin(view.kinds, list(rules.obstacles.pictures))
    faint = of_own_picture(view.possible, before) & (view.kinds <= EMPTY)
    kept = of_own_picture(view.fits, before) | faint | ((grid == OBSTACLE) & ~view.plain)
    grid = np.where(kept, grid, np.where(walls, OBSTACLE, np.maximum(view.kinds, EMPTY)))
    return Board(tuple(map(tuple, grid.tolist())))


def _only_these_changed(view: View, cells: Mask, before: Board) -> bool:
    """Whether the ground shows all around these cells, as it would not if a window lay over them."""
    around = cv2.dilate(cells.astype(np.uint8), np.ones((3, 3), np.uint8)).astype(bool) & (pictures(before) == EMPTY)
    return bool(around.any() and (view.kinds[around] == EMPTY).all())
