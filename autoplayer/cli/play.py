"""`autoplayer play`."""

import json
import time
from typing import Any

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status, complain
from autoplayer.geometry import Region
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.player.endings import Cause, Outcome, Result

_NO_BOARD_REMEDY = "Bring the game to the front, allow more time with --wait, or see `autoplayer calibrate --help`."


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
    help="A picture of a button to press when stuck or between boards: shuffle, OK, next level. Repeatable.",
)
@click.option("--games", type=click.IntRange(min=1), help="Play this many boards in a row.")
@click.option("--forever", is_flag=True, help="Play for as long as new boards come.")
@click.option("--max-moves", type=click.IntRange(min=1), help="Stop after this many pairs.")
@click.option("--timeout", "timeout_seconds", type=options.Seconds(), help="Stop after this long.")
@click.option("--record", metavar="DIR", help="Keep the board's frames, the clicks and the decisions in a new folder.")
@click.option("--save", metavar="PACK", help="Keep the tiles and what was learned in a pack, for --templates.")
@options.as_json
def command(region: Region | str | None, games: int | None, forever: bool, as_json: bool, **flags: Any) -> Status:
    """Find the game on the screen and play it with the mouse. It learns the rules as it goes.

    Move the mouse to pause it. Put the mouse in a corner of the screen, or press Esc, to stop it.

    \b
    autoplayer play
    autoplayer play --window shisen --pace 1
    autoplayer play --auto --forever
    """
    started_at = time.perf_counter()
    if forever and games:
        raise click.UsageError("give either --games or --forever")
    if flags["teach"] and not (flags["auto"] and flags["save"]):
        raise click.UsageError("--teach keeps the buttons in a pack; add --auto and --save PACK")
    if flags["teach"] and flags["device"] is not None:
        raise click.UsageError("--teach needs a mouse; on a phone, cut the button out of a screenshot for --next")
    from autoplayer.cli.progress import watching
    from autoplayer.cli.region import screen_region
    from autoplayer.running import Request, run

    request = Request(region=screen_region(region, flags["device"]), games=None if forever else games or 1, **flags)
    with watching() as watcher:
        result, cause, report = run(request, watcher, started_at)
    click.echo(json.dumps(_record(result) | {"report": report and str(report)}) if as_json else summary(result))
    if report and request.games != 1:
        click.echo(f"The report is {report}", err=True)
    if result.reason:
        needs_remedy = result.outcome is Outcome.NO_BOARD and ";" not in result.reason
        complain(f"{result.reason}. {_NO_BOARD_REMEDY}" if needs_remedy else result.reason)
    return status_of(result, cause)


def summary(result: Result) -> str:
    if result.outcome is Outcome.NO_BOARD and not result.pairs:
        return "No board found."
    playing_seconds = result.seconds - (result.first_click_seconds or 0)
    rate = f", {result.pairs / playing_seconds:.1f} a second" if result.pairs and playing_seconds else ""
    boards = f" {result.games} boards cleared." if result.games > 1 else ""
    pairs = f"{result.pairs} {'pair' if result.pairs == 1 else 'pairs'}"
    outcome = result.outcome.replace("-", " ").capitalize()
    return f"{outcome}: {pairs} in {result.seconds:.1f} s{rate}; {result.refused} refused.{boards}"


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
        "reason": result.reason,
        "game_ended": result.game_ended,
    }
