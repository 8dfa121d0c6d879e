"""The bounds of a board's play. Each step that the policy takes is held against one of them."""

from autoplayer.language import _
from autoplayer.player.endings import Hindered
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.options import Options
from autoplayer.player.probation import MOST_PRESSES

SHUFFLE_SECONDS = 3.0
"""A game that shuffles by itself gets so long."""

_PATIENCE_WHILE_IT_REACTS = 6  # Times the endurance.


def check_before_a_click(known: Knowledge, options: Options, now: float) -> None:
    belief, attempts, seconds = known.belief, known.attempts, options.endurance_seconds + options.least_pair_seconds
    presses_needed = 1 if belief.selection.cell else 2
    if not known.probation.passed and known.probation.presses + presses_needed > MOST_PRESSES:
        raise known.probation.verdict()
    silent = now - attempts.alive_at > seconds and attempts.stuck_at is None and not belief.answered
    if silent or now - known.paired_at - known.covered_seconds > _PATIENCE_WHILE_IT_REACTS * seconds:
        if belief.best and belief.best.hidden > 1:
            raise _covered(options)
        raise _no_pair_taken(known, round(now - known.paired_at))


def check_while_unsettled(known: Knowledge, options: Options, now: float) -> None:
    seconds, pressed_at = _covered_seconds(options), known.attempts.pressed_button_at
    if now - max(known.explained_at, pressed_at) > seconds or now - max(known.settled_at, pressed_at) > 2 * seconds:
        raise _covered(options)


def check_while_stuck(known: Knowledge, options: Options, now: float) -> None:
    if not known.probation.passed and known.probation.presses:
        raise known.probation.verdict()
    attempts, seconds = known.attempts, options.endurance_seconds if options.presses_buttons else SHUFFLE_SECONDS
    if attempts.stuck_at is not None and now - max(attempts.stuck_at, attempts.pressed_button_at) > seconds:
        cause, remedy = known.rules.why_stuck(known.belief.board, presses_buttons=options.presses_buttons)
        raise Hindered(cause, remedy, no_pair=True)


def _covered_seconds(options: Options) -> float:
    return max(options.endurance_seconds, options.patience_seconds)


def _no_pair_taken(known: Knowledge, seconds: int) -> Hindered:
    """A game that has refused pairs and still reacts may be misread. One that does not react is held up."""
    if known.attempts.pair_stayed and known.attempts.alive_at > known.attempts.since:
        return Hindered(
            _("the game has refused every pair for {seconds} s").format(seconds=seconds),
            _("check with `autoplayer calibrate` how the tiles are read"),
        )
    return Hindered(
        _("the game has taken no pair for {seconds} s").format(seconds=seconds),
        _("make sure that it is not paused and takes your own clicks, and start again"),
    )


def _covered(options: Options) -> Hindered:
    return Hindered(
        _("the board has been covered, paused or out of sight for {seconds:g} s").format(
            seconds=_covered_seconds(options)
        ),
        _("bring it back into view and start again, or allow more time with --wait"),
    )
