"""`autoplayer play`."""

import json
import time
from typing import Any

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status, complain
from autoplayer.geometry import Region
from autoplayer.language import _, english, ngettext
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.player.endings import Cause, Outcome, Result


@click.command(short_help="Play the game that is on the screen.")
@options.window
@options.looking
@options.planning
@click.option(
    "--wait",
    "wait_seconds",
    type=options.Seconds(),
    help=f"How long to wait for a board.  [default: {DEFAULT_WAIT_SECONDS:g}; with --forever, 180 after the first]",
)
@click.option("--pace", "pace_seconds", type=options.Seconds(), help="Take at least this long over each pair.")
@click.option("--auto", is_flag=True, help="Read the game's buttons, and press those that lead on.")
@click.option("--teach", is_flag=True, help="Ask me to point at a button that it cannot read. Needs --auto and --save.")
@click.option(
    "--next",
    "buttons",
    metavar="IMAGE",
    multiple=True,
    help="An image of a button to press when stuck or between boards: shuffle, OK, next level. Repeatable.",
)
@click.option("--games", type=click.IntRange(min=1), help="Play this many boards in a row.")
@click.option("--forever", is_flag=True, help="Play for as long as new boards come.")
@click.option("--max-moves", type=click.IntRange(min=1), help="Stop after this many pairs.")
@click.option("--timeout", "timeout_seconds", type=options.Seconds(), help="Stop after this long.")
@click.option(
    "--record",
    metavar="DIR",
    help="Keep the board's frames, the clicks and the decisions in a new folder. A frame can show a dialog with your"
    " name in it.",
)
@click.option("--save", metavar="PACK", help="Keep the tiles and what was learned in a pack, for --templates.")
@options.as_json
def command(region: Region | str | None, games: int | None, forever: bool, as_json: bool, **flags: Any) -> Status:
    """Find the game on the screen and play it with the mouse. It learns the rules as it goes.

    Move the mouse to pause it. To stop it, put the mouse in a corner of the screen, or press Esc (not on Wayland).

    \b
    autoplayer play
    autoplayer play --window shisen --pace 1
    autoplayer play --auto --forever
    """
    started_at = time.perf_counter()
    if forever and games:
        raise click.UsageError(_("give either --games or --forever"))
    if flags["teach"] and not (flags["auto"] and flags["save"]):
        raise click.UsageError(_("--teach keeps the buttons in a pack; add --auto and --save PACK"))
    if flags["teach"] and flags["device"] is not None:
        raise click.UsageError(_("--teach needs a mouse; on a phone, cut the button out of a screenshot for --next"))
    from autoplayer.cli.progress import watching
    from autoplayer.cli.region import screen_region
    from autoplayer.running import Request, run

    request = Request(region=screen_region(region, flags["device"]), games=None if forever else games or 1, **flags)
    with watching() as watcher:
        result, cause, saw_nothing = run(request, watcher, started_at)
    click.echo(json.dumps(_record(result)) if as_json else summary(result, games))
    if result.report and request.games != 1:
        click.echo(_("The report is {path}").format(path=result.report), err=True)
    if saw_nothing:
        advice = _("{reason}; bring the game to the front with a level on show, or allow more time with --wait")
        complain(advice.format(reason=result.reason))
    elif result.reason:
        complain(result.reason)
    return status_of(result, cause)


def summary(result: Result, games: int | None = None) -> str:
    if result.outcome is Outcome.NO_BOARD and not result.pairs:
        return _("No board found.")
    outcomes = {Outcome.CLEARED: _("Cleared"), Outcome.STUCK: _("Stuck"), Outcome.STOPPED: _("Stopped")}
    playing_seconds = result.seconds - (result.first_click_seconds or 0)
    line = _("{outcome}: {pairs} in {seconds:.1f} s, {rate:.1f} a second; {refused} refused.").format(
        outcome=outcomes.get(result.outcome, _("No further board")),
        pairs=ngettext("{count} pair", "{count} pairs", result.pairs).format(count=result.pairs),
        seconds=result.seconds,
        rate=result.pairs / playing_seconds if playing_seconds else 0,
        refused=result.refused,
    )
    if games and games > 1:
        return f"{line} {_('{cleared} of {games} boards cleared.').format(cleared=result.games, games=games)}"
    return f"{line} {_('{cleared} boards cleared.').format(cleared=result.games)}" if result.games > 1 else line


def status_of(result: Result, cause: Cause) -> Status:
    if cause is not Cause.GAME:
        return Status.STOPPED if cause is Cause.USER else Status.BAD_INPUT
    return {Outcome.CLEARED: Status.DONE, Outcome.NO_BOARD: Status.NO_BOARD}.get(result.outcome, Status.UNFINISHED)


def _record(result: Result) -> dict[str, Any]:
    return {
        "outcome": result.outcome,
        "pairs": result.pairs,
        "refused": result.refused,
        "first_click_seconds": result.first_click_seconds and round(result.first_click_seconds, 3),
        "seconds": round(result.seconds, 3),
        "games": result.games,
        "reason": result.reason and english(result.reason),
        "game_ended": result.game_ended,
        "report": result.report and str(result.report),
    }
