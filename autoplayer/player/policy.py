"""What to do next. `decide` only reads the knowledge: it gives an action, or raises Stop when none can help."""

import math
from dataclasses import dataclass

from autoplayer.buttons.choosing import Need
from autoplayer.game.board import Cell, Move
from autoplayer.language import _
from autoplayer.player import giving_up
from autoplayer.player.actions import Action, Hover, Pause, PressButton, Reconsider, Search, Wait, Why
from autoplayer.player.choosing import choose_pair, choose_probe, is_clickable
from autoplayer.player.endings import Outcome, Stop
from autoplayer.player.evidence import tile_count
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.options import PRESS_EVERY_SECONDS, Options
from autoplayer.player.planner import Planner
from autoplayer.player.probation import DOUBLE_CLICK_SECONDS, WATCH_SECONDS
from autoplayer.player.profile import FRAME_SECONDS, Haste, Purpose
from autoplayer.player.selection import Click

_MOMENT_SECONDS = 0.3  # What hides the board for longer may be our own pointer.
_GUESSED_REMOVAL_SECONDS = 0.3
_SEARCH_EVERY_SECONDS = 0.6
_SEEK_BESIDE_A_BOARD_SECONDS = 5.0  # Reading takes time, and there is seldom a dialog.
_QUICK_POLL_SECONDS = 0.002  # Around the moment at which pairs go.
_MOST_PENDING = 100  # A game can lose track of a longer queue of links, and leave their tiles on the screen.
_FAILURES_BEFORE_BACKING_OFF = 4
_TRIES_TO_DESELECT = 2


@dataclass(frozen=True)
class Policy:
    options: Options
    planner: Planner
    most_pairs: float = math.inf

    def decide(self, known: Knowledge, now: float) -> Action:
        belief, selection = known.belief, known.belief.selection
        if not belief.is_settled:
            return self._while_unsettled(known, now)
        if selection.unsure:
            return _parked(known, Why.UNCLEAR_SELECTION)
        if selection.awaited:
            return _while_a_click_is_answered(known, selection.awaited, now)
        if belief.pairs and not known.intent and not self._may_pipeline(known, now):
            spare = belief.last_pair_at + 0.6 * known.profile.quick_removal_seconds - now
            self.planner.search_on(belief.expected, known.rules.rule_sets(belief.expected)[0], spare)
            return _while_a_pair_goes(known, now)
        if known.taken >= self.most_pairs:
            raise Stop(Outcome.STOPPED, _("the number of pairs given with --max-moves is played"))
        giving_up.check_before_a_click(known, self.options, now)
        if known.doubts_first_read:
            return Search()
        ignored = known.probation.passed and known.attempts.failures_in_a_row >= _FAILURES_BEFORE_BACKING_OFF
        if ignored and (button := self._button(known, Need.UNCOVER, known.attempts.alive_at, now)):
            return button  # A dialog may take the clicks and hide no tile.
        if tile_count(belief.expected) == 2 and known.may_have_thawed:  # Or the board would pass for cleared.
            return _while_a_pair_goes(known, now) if belief.pairs else Reconsider()
        target = choose_probe(known) or choose_pair(known, self.planner, now)
        if target is None:
            return self._while_stuck(known, now)
        if isinstance(target, Wait) and now - known.attempts.since > 2 * _MOMENT_SECONDS:
            return _parked(known, target.why)
        return self._towards(known, target, now) if isinstance(target, Cell | Move) else target

    def _towards(self, known: Knowledge, target: Cell | Move, now: float) -> Action:
        """The next step to take this pair, or to try this one tile."""
        belief, selected = known.belief, known.belief.selection.cell
        if isinstance(target, Move) and selected in target:
            if known.doubts_selection:  # In any game, a click on the tile changes its look or completes the pair.
                return _click(known, Click(selected, Purpose.DESELECT), now)
            return _second_click(known, target, selected, now)
        if (seconds := self._rest_seconds(known, now)) > 0:
            why = Why.IGNORED_CLICKS if known.attempts.failures_in_a_row else Why.PACE
            return Pause(seconds) if seconds < known.profile.look_seconds else Wait(why, seconds)
        if selected and (way := _way_to_deselect(known)) is not Purpose.SELECT:
            return _click(known, Click(selected, way), now)
        if self._is_held_up_unseen(known, now):
            cell = min(target) if isinstance(target, Move) else target
            return _click(known, Click(cell, Purpose.DESELECT_BY_RIGHT_BUTTON), now)
        if isinstance(target, Cell):
            return _click(known, Click(target, Purpose.SELECT), now)
        move = target if target == known.intent else _in_clicking_order(known, target)
        after_seconds = math.inf if known.attempts.pair_stayed else now - belief.last_pair_at
        haste = Haste(after_seconds, bool(belief.pairs), _is_trusted(known, move, now))
        return _click(known, Click(move.first, Purpose.SELECT, move, haste), now)

    def _rest_seconds(self, known: Knowledge, now: float) -> float:
        """For the user's pace or a busy game. One that has stopped reacting is tried less and less often."""
        belief, profile = known.belief, known.profile
        if known.intent:
            return 0.0
        busy_seconds = 0.0 if known.attempts.pair_stayed else profile.busy.seconds
        seconds = max(self.options.least_pair_seconds, busy_seconds, _pipeline_seconds(known) if belief.pairs else 0)
        until = belief.last_pair_at + seconds - profile.gap_seconds
        if (excess := known.attempts.failures_in_a_row - _FAILURES_BEFORE_BACKING_OFF) >= 0:
            until = max(until, belief.selection.clicked_at + 0.25 * 2 ** min(excess, 3))
        return until - now

    def _may_pipeline(self, known: Knowledge, now: float) -> bool:
        """Whether to begin the next pair, now or sooner than a look would end, while the last is on the screen."""
        belief, profile, rules = known.belief, known.profile, known.rules
        last, unanswered = belief.pairs[-1], len(belief.pairs) - belief.answered
        return (
            not last.hold_seconds(belief.expected, by_sight=rules.shifts.by_sight)
            and not known.attempts.failures
            and now + profile.look_seconds - last.clicked_at >= _pipeline_seconds(known) - profile.gap_seconds
            and rules.groups.match(*(last.before[cell] for cell in last.move))
            and len(belief.pairs) < min(_MOST_PENDING, self.most_pairs - known.taken)
            and (not unanswered or (last.haste.trusted and unanswered < profile.pairs_ahead(pipelined=True)))
            and not belief.is_late(belief.pairs[0], belief.view, belief.seen_at, profile)
            and not choose_probe(known)
        )

    def _is_held_up_unseen(self, known: Knowledge, now: float) -> bool:
        """A last resort before giving up: a selection that does not show may hold up the game."""
        attempts = known.attempts
        silent = known.profile.right_click_deselects or now - attempts.alive_at > self.options.endurance_seconds / 2
        failures = min(attempts.failures_in_a_row, attempts.failures - attempts.failures_at_right_click)
        return silent and failures >= _FAILURES_BEFORE_BACKING_OFF and _may_right_click(known)

    def _while_unsettled(self, known: Knowledge, now: float) -> Action:
        giving_up.check_while_unsettled(known, self.options, now)
        best, attempts = known.belief.best, known.attempts
        soon_believed = best is not None and best.hold_seconds < giving_up.SHUFFLE_SECONDS
        disturbed_at = max(known.settled_at, attempts.pressed_button_at)
        since = disturbed_at + giving_up.SHUFFLE_SECONDS * soon_believed
        if now - disturbed_at < _MOMENT_SECONDS * (1 + soon_believed):
            return Wait(Why.CHANGING)
        if now - max(since, attempts.searched_at) > _SEARCH_EVERY_SECONDS and known.belief.selection.pointer is None:
            return Search()
        need = Need.UNCOVER if attempts.stuck_at is None or self.options.auto else Need.FREE_PAIR
        button = self._button(known, need, since, now)
        return button or _parked(known, Why.COVERED)

    def _button(self, known: Knowledge, need: Need, since: float, now: float) -> PressButton | None:
        attempts = known.attempts
        interval = (
            _SEEK_BESIDE_A_BOARD_SECONDS if known.belief.is_settled and need is Need.UNCOVER else PRESS_EVERY_SECONDS
        )
        due = now - since > PRESS_EVERY_SECONDS and now - attempts.sought_button_at > interval
        return PressButton(need, since) if due and self.options.presses_buttons else None

    def _while_stuck(self, known: Knowledge, now: float) -> Action:
        attempts = known.attempts
        if known.belief.pairs:
            return Wait(Why.PAIR_STILL_SHOWS)
        giving_up.check_while_stuck(known, self.options, now)
        if attempts.stuck_at is None or known.obstacles.set_aside:
            return Reconsider()
        if known.belief.selection.pointer is None and attempts.searched_at < attempts.stuck_at:
            return Search()
        return self._button(known, Need.FREE_PAIR, attempts.stuck_at, now) or _parked(known, Why.NO_FREE_PAIR)


def _in_clicking_order(known: Knowledge, move: Move) -> Move:
    """After a click that did not show, the twin comes first. That takes the pair if the click did select its tile,
    which a double click would drop again. Otherwise a highlight is easiest to see on a tile that is plain, and that
    the pointer has not been lying on.
    """
    selection, plain = known.belief.selection, known.belief.view.plain
    return Move(
        *sorted(move, key=lambda cell: (cell == selection.last_clicked, cell == selection.pointer, not plain[cell]))
    )


def _while_a_click_is_answered(known: Knowledge, click: Click, now: float) -> Action:
    """Move on to the twin. If the first tile stays lit without the pointer, it is selected."""
    move, why = known.intent, Why.UNANSWERED_CLICK
    if move is None:
        return _parked(known, why)
    if click.haste.trusted:
        return _second_click(known, move, click.cell, now)
    arrived = known.profile.is_touch or known.belief.selection.pointer == move.second
    due_at = known.belief.selection.clicked_at + WATCH_SECONDS * (not known.probation.passed)
    return Wait(why, due_at=due_at) if arrived else Hover(move.second, move)


def _while_a_pair_goes(known: Knowledge, now: float) -> Action:
    belief, profile, why = known.belief, known.profile, Why.PAIR_STILL_SHOWS
    if now - belief.last_pair_at > profile.removal_seconds:
        return _parked(known, why)  # So that only a selection lights its tiles.
    due = belief.last_pair_at + min(0.8 * profile.quick_removal_seconds, _pipeline_seconds(known))
    if belief.answered < len(belief.pairs) or now > due + 0.3 * profile.quick_removal_seconds:
        return Wait(why, due_at=_believable_at(known))
    return Wait(why, max(due - now, _QUICK_POLL_SECONDS), _believable_at(known))


def _pipeline_seconds(known: Knowledge) -> float:
    return known.profile.pipeline_seconds(slides=known.belief.pairs[-1].changing.sum() > 2)


def _believable_at(known: Knowledge) -> float:
    """When one look may show that the last pair has gone. If its outcome is sure, it is enough to see it lit."""
    last, removal = known.belief.pairs[-1], known.profile.usual_removal_seconds
    hold = last.hold_seconds(known.belief.expected, by_sight=known.rules.shifts.by_sight)
    if removal == math.inf:
        return last.clicked_at + _GUESSED_REMOVAL_SECONDS
    return last.clicked_at + (removal + hold if hold else 0)


def _second_click(known: Knowledge, move: Move, first: Cell, now: float) -> Action:
    belief, attempts = known.belief, known.attempts
    if not known.probation.passed and belief.seen_at - belief.selection.clicked_at < WATCH_SECONDS:
        return Wait(Why.PROBATION)
    teaches = bool(attempts.failures_in_a_row or attempts.refusals) or not known.rules.is_sure(belief.expected, move)
    second = move.second if first == move.first else move.first
    return _click(known, Click(second, Purpose.PAIR, move), now, carefully=teaches)


def _click(known: Knowledge, click: Click, now: float, *, carefully: bool = False) -> Action:
    """Arrive, give the game a moment to notice, and press if the tile is still in sight."""
    selection = known.belief.selection
    arrived, rested = selection.pointer == click.cell, now - selection.pointer_since
    if not is_clickable(known, click.cell, now):
        return _parked(known, Why.HIDDEN_TILE) if rested > _MOMENT_SECONDS else Wait(Why.HIDDEN_TILE)
    if known.profile.is_touch:
        return click
    # A game that samples the pointer must never take a click to be beside the board.
    from_parking = (selection.last_pointer if arrived else selection.pointer) is None
    gap = FRAME_SECONDS if carefully or from_parking else known.profile.gap_seconds
    if not arrived:
        return Hover(click.cell, click.move) if gap else click
    double = click.cell in selection.unlit and now - selection.clicked_at < DOUBLE_CLICK_SECONDS
    if rested < gap or (double and not known.probation.passed):
        return Wait(Why.UNANSWERED_CLICK, gap - rested)
    return click


def _is_trusted(known: Knowledge, move: Move, now: float) -> bool:
    """The last pair is never clicked unseen: what covers the board after it will pass for the end screen."""
    belief, profile = known.belief, known.profile
    if belief.selection.cell or not known.probation.passed or tile_count(belief.expected) == 2:
        return False
    untried = profile.blocking_seconds is None and not profile.is_slow_to_show
    if untried and belief.open_seconds(move, now, lane=True) < profile.quick_removal_seconds:
        return False
    ahead = profile.pairs_ahead(pipelined=bool(belief.pairs))
    return len(belief.pairs) - belief.answered < ahead and known.rules.is_sure(belief.expected, move)


def _way_to_deselect(known: Knowledge) -> Purpose:
    """The way that worked last, then the others. In a browser the right button opens a menu."""
    if known.menu_may_be_open:  # It lies on the selected tile.
        return Purpose.SELECT
    profile = known.profile
    ways = [profile.deselects_by, Purpose.DESELECT, Purpose.SELECT]
    if not (known.belief.selection.is_ours or profile.shows_selection):  # It may be no selection at all.
        ways.insert(0, Purpose.SELECT)
    ways.append(Purpose.DESELECT_BY_RIGHT_BUTTON)
    ways = [
        way for way in dict.fromkeys(ways) if way is not Purpose.DESELECT_BY_RIGHT_BUTTON or _may_right_click(known)
    ]
    return ways[known.attempts.deselections // _TRIES_TO_DESELECT % len(ways)]


def _may_right_click(known: Knowledge) -> bool:
    profile = known.profile
    harmless = profile.right_click_deselects or not profile.right_click_opens
    return known.probation.passed and harmless and not profile.is_touch


def _parked(known: Knowledge, why: Why) -> Action:
    return Wait(why, FRAME_SECONDS / 2) if known.belief.selection.pointer is None else Hover(None)
