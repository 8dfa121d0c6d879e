"""What the player believes of one board. It is a value: a look or a click gives a new one, and nothing else happens."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell, Move
from autoplayer.game.link import is_linked
from autoplayer.player.changes import Change, Hypothesis, Pair, Situation, likeliest
from autoplayer.player.evidence import cells_of, of_own_picture, pictures
from autoplayer.player.learning.rule_beliefs import RuleBeliefs
from autoplayer.player.profile import LONGEST_BLOCKING_SECONDS, LONGEST_REMOVAL_SECONDS, Highlight, Profile, Purpose
from autoplayer.player.selection import Answer, Click, Selection
from autoplayer.vision.cells import Mask
from autoplayer.vision.tracker import View

_MOST_SECONDS_FOR_A_LOOK = 0.5  # Two looks that are further apart prove no more.
_RECENT_PAIRS = 16
_DUE_SHARE = 0.9


class Update(NamedTuple):
    belief: "Belief"
    confirmed: Hypothesis | None = None
    answer: Answer | None = None
    reacted: tuple[Pair, ...] = ()
    """The pairs that have just lit up, or gone without doing so."""
    changed_at: float = math.nan
    """When the confirmed change happened."""


@dataclass(frozen=True, eq=False)
class Belief:
    board: Board
    """As the screen last confirmed it."""
    view: View
    seen_at: float
    pairs: tuple[Pair, ...] = ()
    """Clicked, and not yet seen to go or to stay. The oldest is first."""
    answered: int = 0
    """How many of those have lit up."""
    recent: tuple[Pair, ...] = ()
    """The latest pairs that were clicked, whatever came of them."""
    selection: Selection = field(default_factory=lambda: Selection(unsure=True))
    best: Hypothesis | None = None
    """What explains `view` best."""
    support: Mapping[Hypothesis, float] = field(default_factory=dict)
    """For how many seconds each hypothesis has been the best, less those for which another was."""

    @property
    def expected(self) -> Board:
        """Once the clicked pairs have gone."""
        return self.pairs[-1].outcomes[0] if self.pairs else self.board

    @property
    def last_pair_at(self) -> float:
        return self.recent[-1].clicked_at if self.recent else -math.inf

    @property
    def is_settled(self) -> bool:
        """Whether the screen shows what we believe, so that a click is no guess."""
        return self.best is not None and self.best.change is Change.NONE

    @property
    def is_in_full_view(self) -> bool:
        disguised = self.selection.cell is not None
        return self.best is not None and self.is_settled and self.best.hidden <= disguised and not self.pairs

    def unknown_pictures(self, earlier: View, obstacles: Collection[int]) -> Mask:
        """The tiles and learned obstacles that show something new, and have not changed since an `earlier` look."""
        view, board = self.view, pictures(self.board)
        tiles = (board > EMPTY) & ~of_own_picture(view.possible, self.board)
        walls = (board == OBSTACLE) & ~view.possible[..., list(obstacles)].any(axis=2) & bool(obstacles)
        cells = (tiles | walls) & ~view.plain & (view.kinds != EMPTY) & (board == pictures(self.expected))
        for cell in cells_of(cells):
            cells[cell] = cell not in self.selection.unlit and not view.changed(cell, earlier)
        return np.asarray(cells)

    def after_look(self, view: View, now: float, profile: Profile, rules: RuleBeliefs) -> Update:
        best = likeliest(self.situation(view, now, profile, rules))
        if best is None:  # A black frame or a flash is evidence of nothing.
            return Update(replace(self, view=view, seen_at=now, best=None))
        seconds = min(now - self.seen_at, _MOST_SECONDS_FOR_A_LOOK)
        support = {other: held - seconds for other, held in self.support.items() if held > seconds}
        best_since, earlier_support = self._best_since(best, now, profile), self.support.get(best, 0)
        support[best] = earlier_support + min(now - best_since, seconds)
        answered = self.answered
        while answered < len(self.pairs) and self.pairs[answered].is_lit(view):
            answered += 1
        belief = replace(self, view=view, seen_at=now, best=best, support=support, answered=answered)
        confirmed = best if best.change is not Change.NONE and support[best] >= best.hold_seconds else None
        reacted = self.pairs[self.answered : max(answered, confirmed.taken if confirmed else 0)]
        if confirmed:
            belief = belief._with(confirmed)
        if not belief.is_settled:
            return Update(belief, reacted=reacted)
        selection, answer = belief.selection.after_look(view, belief.expected, profile, now)
        return Update(replace(belief, selection=selection), confirmed, answer, reacted, best_since - earlier_support)

    def after_pointing(self, cell: Cell | None, now: float) -> "Belief":
        return replace(self, selection=self.selection.after_pointing(cell, self.view, now))

    def after_click(self, click: Click, now: float, rules: RuleBeliefs) -> "Belief":
        before = self.selection
        selection = before.after_click(click, now)
        if click.purpose is not Purpose.PAIR or click.move is None:
            return replace(self, selection=selection)
        first, board = next(cell for cell in click.move if cell != click.cell), self.expected
        move = Move(first, click.cell)
        highlight = Highlight.FAINT if self.view.plain[first] else Highlight.BOLD
        if before.awaited or before.lit_at == -math.inf:
            highlight = Highlight.UNSEEN if before.awaited else Highlight.UNLIT
        pair = Pair(
            move,
            board,
            rules.shifts.outcomes(board, move),
            now,
            selection.unlit,
            self.view,
            highlight,
            before.haste,
            self.open_seconds(move, now, lane=rules.lane is not False),
        )
        recent = (*self.recent[1 - _RECENT_PAIRS :], pair)
        return replace(self, pairs=(*self.pairs, pair), recent=recent, selection=selection.reset())

    def corrected(self, board: Board) -> "Belief":
        """The same picture, understood better: some tiles are obstacles, or are not twins after all."""
        return replace(self, board=board, support={})

    def open_seconds(self, move: Move, now: float, *, lane: bool) -> float:
        """How long ago the pair was clicked that opened this link. Infinite if that was long ago, or never."""
        board = self.expected
        for earlier in reversed(self.recent):
            if now - earlier.clicked_at > LONGEST_BLOCKING_SECONDS:
                break
            board = board.with_cells({cell: OBSTACLE for cell in earlier.move if board[cell] == EMPTY})
            if not is_linked(board, *move, lane=lane):
                return now - earlier.clicked_at
        return math.inf

    def is_late(self, pair: Pair, view: View, now: float, profile: Profile) -> bool:
        """Whether this pair has had the time that pairs take to light up, or to go. While it is lit it gets more."""
        seconds = profile.removal_seconds if self.answered else min(profile.reaction_seconds, profile.removal_seconds)
        return now - pair.clicked_at > seconds and not self.pairs[0].is_lit(view)

    def situation(self, view: View, now: float, profile: Profile, rules: RuleBeliefs) -> Situation:
        touched = np.zeros(view.plain.shape, bool)
        for cell in filter(None, (*self.selection.unlit, self.selection.pointer)):
            touched[cell] = True
        overdue = bool(self.pairs) and (
            now - self.last_pair_at > LONGEST_REMOVAL_SECONDS or self.is_late(self.pairs[-1], view, now, profile)
        )
        for cell in (cell for pair in self.pairs[:1] if overdue for cell in pair.move):
            touched[cell] = True
        due = sum(overdue or now - pair.clicked_at >= _DUE_SHARE * profile.quick_removal_seconds for pair in self.pairs)
        return Situation(view, self.board, self.pairs, overdue, due, touched, rules, profile.others_play)

    def _best_since(self, best: Hypothesis, now: float, profile: Profile) -> float:
        """A time from the last look to this one. A pair that was due to go between them is taken to have gone then."""
        if best == self.best:
            return self.seen_at
        due_at = self.pairs[best.taken - 1].clicked_at + profile.usual_removal_seconds if best.taken else math.inf
        return due_at if self.seen_at < due_at < now else now

    def _with(self, confirmed: Hypothesis) -> "Belief":
        settled = Hypothesis(Change.NONE, confirmed.board, hidden=confirmed.hidden)
        belief = replace(self, board=confirmed.board, best=settled, support={})
        if confirmed.change is not Change.NOT_TAKEN:
            belief = replace(belief, selection=replace(self.selection, calm=self.view, seemed_selected=frozenset()))
        if confirmed.change is Change.TAKEN:
            return replace(
                belief, pairs=self.pairs[confirmed.taken :], answered=max(self.answered - confirmed.taken, 0)
            )
        looks = (*(pair.unlit for pair in self.pairs), self.selection.unlit)
        unlit = {cell: view for each in looks for cell, view in each.items()}
        unmoved = {cell: view for cell, view in unlit.items() if confirmed.board[cell] == self.board[cell] > EMPTY}
        return replace(belief, pairs=(), answered=0, selection=belief.selection.reset(unmoved))
