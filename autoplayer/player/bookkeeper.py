"""Entering what the game was seen to do: in the ledger, in the score, and in what is known of its rules."""

from collections import Counter, deque
from collections.abc import Collection

from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.player.account import Account
from autoplayer.player.endings import Cause, Outcome, Stop
from autoplayer.player.events import Progressed
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.ledger import Ledger, Step, compare, tile_count
from autoplayer.player.table import Table
from autoplayer.vision.tracker import View

_SILENT_PAIRS = 3
_FAILURES_BEFORE_BACKING_OFF = 3
_LEAST_FAILURES = 5
_SECOND_THOUGHTS = 4  # A refused pair that flashes can pass for gone, until so many more are played.
_CORRECTIONS_THAT_COUNT_AS_PROGRESS = 20
_MOST_CORRECTIONS = 40  # With no pair taken in between.


class Bookkeeper:
    def __init__(self, table: Table, ledger: Ledger, knowledge: Knowledge) -> None:
        self._table, self._ledger, self._knowledge = table, ledger, knowledge
        self._strikes: Counter[frozenset[Cell]] = Counter()
        self._failing_since: float | None = None
        self._latest: deque[Step] = deque(maxlen=_SECOND_THOUGHTS)
        self._failures = self._corrections = self._credited = 0

    def credit(self, steps: list[Step], view: View, at: float) -> None:
        """These pairs were seen to be gone."""
        table, ledger = self._table, self._ledger
        if len(steps) == 1 and not ledger.pending:
            table.rhythm.removed(at - steps[0].clicked_at)
        for step in steps:
            table.rhythm.dropped(self._strikes[frozenset(step.move)])
            selected = step.second.before[0]
            if step.first.before and not step.hasty:
                table.rhythm.taken(lit=step.first.shows(selected), bold=not selected.plain[step.first.cell])
            self._knowledge.taken(step.before, step.move)
        self._score(len(steps))
        self._latest += steps
        self._corrections = 0
        self.excuse_failures()
        self._start_afresh(view)

    def enter(self, account: Account, view: View, at: float) -> Step | None:
        """Believe the account. Gives the latest step that may not have been taken."""
        steps = list(self._ledger.pending)
        if account.taken is None:
            self._enter_rearranged(account, steps, view)
            return steps[-1] if steps else None
        taken, untaken = steps[: account.taken], steps[account.taken :]
        self._ledger.reset(account.board, taken[-1] if taken else self._ledger.last)
        if taken:
            self.credit(taken, view, at)
        if account.shifts and account.obstacle is None:
            self._knowledge.saw_shifts(account.shifts)
        for step in untaken:
            self._knowledge.retract(step.before, step.move)
        if untaken:
            self._not_taken(untaken)
        if untaken and len(steps) == 1:
            self._strike(steps[0], view)
        return untaken[-1] if untaken else None

    def went_unnoticed(self, clicked: Collection[Cell], view: View) -> bool:
        """Credit two tiles that we once clicked and that are out of sight: a refusal or a probe that was a pair."""
        board = self._ledger.board
        hidden = compare(view, board)[1]
        gone = [cell for cell in clicked if hidden[cell]]
        if len(gone) != 2 or self._ledger.pending:
            return False
        self._score(1)
        self.correct(board.with_cells(dict.fromkeys(gone, EMPTY)), view)
        return True

    def correct(self, board: Board, view: View) -> None:
        self._ledger.reset(board)
        self._corrections += 1
        if self._corrections > _MOST_CORRECTIONS:
            raise Stop(
                Outcome.STUCK, "the board keeps reading differently; teach its tiles with `autoplayer calibrate`"
            )
        if self._corrections <= _CORRECTIONS_THAT_COUNT_AS_PROGRESS:
            self.excuse_failures()
        self._start_afresh(view)

    @property
    def about_to_give_up(self) -> bool:
        table, since = self._table, self._failing_since
        if not table.game_has_reacted:
            return table.refused == _SILENT_PAIRS - 1
        return since is not None and table.clock.now() - since > table.options.endurance_seconds / 2

    @property
    def seems_frozen(self) -> bool:
        return self._failing_since is not None and self._failures >= _FAILURES_BEFORE_BACKING_OFF

    @property
    def back_off_seconds(self) -> float:
        """A game that has stopped reacting is tried less and less often."""
        if not self.seems_frozen:
            return 0.0
        return 0.25 * 2.0 ** min(self._failures - _FAILURES_BEFORE_BACKING_OFF, 3)

    def note_failure(self) -> None:
        """Give up when nothing but failures have come for too long."""
        now, seconds = self._table.clock.now(), self._table.options.endurance_seconds
        self._failures += 1
        if self._failing_since is None:
            self._failing_since, self._failures = now, 1
        # Refusals that are adding up to a correction are not in vain.
        elif now - self._failing_since > seconds and self._failures - self._strikes.total() >= _LEAST_FAILURES:
            raise Stop(
                Outcome.STUCK,
                f"the game has taken no pair for {seconds:g} s; if it is not paused, check how it is read with "
                "`autoplayer calibrate`",
            )

    def excuse_failures(self) -> None:
        self._failing_since = None

    def _score(self, pairs: int) -> None:
        self._table.pairs += pairs
        self._credited += pairs

    def _enter_rearranged(self, account: Account, steps: list[Step], view: View) -> None:
        before = self._ledger.confirmed
        gone = (tile_count(before) - tile_count(account.board) + 1) // 2  # One tile may have come into sight.
        gone = max(gone, -self._credited)  # Some pairs may only have seemed gone.
        taken = min(gone, len(steps)) if account.by_person else gone
        self._score(taken)
        now, then = account.board.tiles().items(), before.tiles().items()
        back = [step for step in (*self._latest, *steps) if all((cell, step.before[cell]) in now for cell in step.move)]
        if untaken := (back if now > then else steps[max(taken, 0) :]):
            self._not_taken(untaken)
        if now - then and then - now:  # Tiles have moved, not only gone or come back.
            self._table.say("The tiles are not where they should be. Planning again.")
            self._knowledge.doubt_shift()
        self.correct(account.board, view)

    def _not_taken(self, steps: list[Step]) -> None:
        self._table.refused += len(steps)
        self._table.leftovers.refused(steps[0].open_seconds, self._table.rhythm.quickest_removal_seconds)
        self._table.rhythm.suspect_hover()
        if any(step.hasty for step in steps):
            self._table.rhythm.haste_failed()

    def _strike(self, step: Step, view: View) -> None:
        """The game did not take this pair. Often enough, and it is no dropped click."""
        rhythm, pair = self._table.rhythm, frozenset(step.move)
        rhythm.pair_missed()
        if not self._table.game_has_reacted:
            if self._table.refused >= _SILENT_PAIRS:
                raise Stop(Outcome.STUCK, "the game does not react to clicks", Cause.MACHINE)
            return
        self._strikes[pair] += 1
        tries = rhythm.tries_to_be_sure(self._knowledge.doubt_allowed(step.before, step.move))
        if self._strikes[pair] >= tries + (not rhythm.shows_selection):
            self.correct(self._knowledge.refused(step.before, step.move, lit_up=rhythm.shows_selection), view)

    def _start_afresh(self, view: View) -> None:
        self._strikes.clear()
        ledger = self._ledger
        self._table.tell(Progressed(view, ledger.confirmed, self._table.pairs, bool(ledger.pending)))
