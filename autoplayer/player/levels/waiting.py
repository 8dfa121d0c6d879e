"""Between boards: looking for the next one, and pressing the buttons that lead to it."""

from contextlib import suppress

from autoplayer.buttons.choosing import Need
from autoplayer.game.board import EMPTY, Cell
from autoplayer.game.rules import Rules, odd_families
from autoplayer.language import _
from autoplayer.player.context import RunContext
from autoplayer.player.endings import Interrupted, NoBoard, Outcome, Stop
from autoplayer.player.evidence import tile_count
from autoplayer.player.finding.finder import Opening, Sighting
from autoplayer.player.options import PRESS_EVERY_SECONDS, Options

_SEARCH_EVERY_SECONDS = 0.2
_STEADY_SECONDS = 0.15
_DOUBTFUL_SECONDS = 1.0  # A doubt often passes: a deal in motion, a fading dialog.
_FIRST_PRESS_SECONDS = 0.5
_TELL_EVERY_SECONDS = 15.0
_DIMMED_LEVEL = 170
_MOST_SCROLLS, _SCROLL_SECONDS = 3, 0.6


def await_board(run: RunContext, options: Options, need: Need) -> Opening:
    clock, presser = run.clock, run.presser
    start = told_at = clock.now()
    press_at = start + _FIRST_PRESS_SECONDS
    unchanged_since, scrolls = start, 0
    last_count: list[int] = []
    while True:
        looked_at = clock.now()
        limit = options.wait_seconds if need is Need.FIRST_BOARD and not presser.presses else options.patience_seconds
        with run.pointer.thinking():
            sightings = run.scout.candidates()
        if options.auto and need is Need.NEXT_BOARD and scrolls < _MOST_SCROLLS and _scrolled(run, sightings):
            scrolls += 1
            continue
        if (need is Need.NEXT_BOARD or presser.presses) and _stepped_aside(run, sightings):
            continue
        playable = [each for each in sightings if each.playable]
        if (count := [tile_count(each.board) for each in playable[:1]]) != last_count:
            last_count, unchanged_since = count, looked_at
        patient = looked_at - unchanged_since < _DOUBTFUL_SECONDS and looked_at - start < limit
        if options.auto and need is Need.FIRST_BOARD and sightings:
            dimmed = sightings[0].brightness < _DIMMED_LEVEL
            if (dimmed or not (playable or patient)) and press_start(run, sightings[0], asleep=dimmed):
                continue
        for sighting in playable:
            if (_is_sure(sighting, need) or not patient) and (opening := _steady(run, sighting, looked_at)):
                return opening
        if looked_at - max(start, presser.changed_at) >= limit:
            raise _no_board(run, sightings, need, limit)
        if looked_at - told_at >= _TELL_EVERY_SECONDS:
            told_at = looked_at
            in_sight = presser.in_sight(need)
            message = _("No board for {seconds} s; {in_sight}.") if in_sight else _("No board for {seconds} s.")
            run.say(message.format(seconds=round(looked_at - start), in_sight=in_sight))
        run.pointer.idle(_SEARCH_EVERY_SECONDS)
        # An end screen may show what is left of a board. Before the first pair, that may be a game in progress.
        boardless = not (sightings if need is Need.FIRST_BOARD else playable)
        if options.presses_buttons and clock.now() >= press_at and boardless and _press(run, need, start):
            press_at = clock.now() + PRESS_EVERY_SECONDS


def press_start(run: RunContext, sighting: Sighting, *, asleep: bool) -> bool:
    """For a board that shows behind or beside its Start button."""
    before, run.presser.area = run.presser.area, run.scout.area_at(sighting.area)
    if pressed := _press(run, Need.FIRST_BOARD, run.clock.now(), asleep=asleep):
        run.pointer.idle(PRESS_EVERY_SECONDS)
    else:
        run.presser.area = before
    return pressed


def _scrolled(run: RunContext, sightings: list[Sighting]) -> bool:
    """A later level may be taller than the part of its page that shows."""
    for sighting in sightings[:1]:
        next_row = sighting.point(Cell(sighting.reading.board.rows, 0))
        incomplete = not sighting.reading.confident or odd_families(sighting.reading.board, Rules())
        if incomplete and run.scout.area_at(sighting.area).cuts_off(next_row):
            run.say(_("The board runs on below its window. Scrolling down."))
            with suppress(Interrupted):
                run.pointer.move(sighting.point(Cell(0, -1)))
                run.pointer.scroll(1)
            run.pointer.idle(_SCROLL_SECONDS)
            return True
    return False


def _stepped_aside(run: RunContext, sightings: list[Sighting]) -> bool:
    """The pointer that we left on a button may now light a tile."""
    for sighting in sightings[:1]:
        under = sighting.reading.lattice.cell_at(sighting.shot.to_pixel(run.pointer.check_stop()))
        if sighting.reading.board.holds(under) and sighting.shot.area.holds(sighting.point(Cell(0, -1))):
            with suppress(Interrupted):
                run.pointer.move(sighting.point(Cell(0, -1)))
            run.pointer.idle(_SEARCH_EVERY_SECONDS)
            return True
    return False


def _press(run: RunContext, need: Need, since: float, *, asleep: bool = False) -> bool:
    try:
        return run.presser.press(need, since, asleep=asleep) is not None
    except Interrupted:
        return False


def _steady(run: RunContext, sighting: Sighting, looked_at: float) -> Opening | None:
    opening = sighting.open(run.screen)
    run.clock.sleep(max(looked_at + _STEADY_SECONDS - run.clock.now(), 0))
    return opening if opening.still_shows() else None


def _is_sure(sighting: Sighting, need: Need) -> bool:
    """A level that has just come and has gaps may be only half dealt."""
    has_gaps = any(EMPTY in row for row in sighting.board.grid)
    return sighting.reading.confident and not (has_gaps and need is Need.NEXT_BOARD)


def _no_board(run: RunContext, sightings: list[Sighting], need: Need, seconds: float) -> Exception:
    if misfit := run.scout.misfit:  # The boards already played are owed their result.
        return misfit if need is Need.FIRST_BOARD else Stop(Outcome.STUCK, str(misfit))
    if sightings and sightings[0].reading.doubts:
        reason = _(
            "something like a board shows, but the read is too doubtful to click on ({doubts}); "
            "if nothing covers it, teach its pictures with `autoplayer calibrate`"
        )
        return Stop(Outcome.STUCK, reason.format(doubts=_("; ").join(map(_, sightings[0].reading.doubts))))
    return NoBoard(seconds, run.presser.in_sight(need))
