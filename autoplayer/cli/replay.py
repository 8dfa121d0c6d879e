"""`autoplayer replay`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status
from autoplayer.game.rules import in_words
from autoplayer.language import _, marked
from autoplayer.player.endings import Outcome
from autoplayer.render.wording import size_in_words
from autoplayer.solver import DEFAULT_BUDGET_SECONDS, Verdict

if TYPE_CHECKING:
    from autoplayer.player.recording.replay import Replay

_SECONDS_A_FRAME = 0.35
_VERDICTS = {
    Verdict.SOLVED: marked("Board {number} ({size}; {rules}) could be won. Pairs tried: {pairs}."),
    Verdict.UNSOLVABLE: marked("Board {number} ({size}; {rules}) could not be won. Pairs tried: {pairs}."),
    Verdict.UNKNOWN: marked("Board {number} ({size}; {rules}) is undecided. Pairs tried: {pairs}."),
}
_ENDINGS: dict[str, str] = {
    Outcome.CLEARED: marked("The run ended with the board cleared."),
    Outcome.STUCK: marked("The run got stuck."),
    Outcome.STOPPED: marked("The run was stopped."),
    Outcome.NO_BOARD: marked("The run found no board."),
}


@click.command(short_help="Read a recording again, and say what differs today.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--templates", metavar="PACK", help="The pack that the game was played with, if any.")
@options.gif_out("Export the game as a GIF.")
def command(folder: Path, templates: str | None, out: Path | None) -> Status:
    """Read the frames that `play --record DIR` kept, and say where today's read differs. Needs no display.

    It also says whether each board could be won, and why the run stopped.
    The exit status is 1 when a frame reads differently.
    """
    from autoplayer.player.recording.replay import Replay
    from autoplayer.render.gif import save_gif
    from autoplayer.vision.pack import load_pack

    replay = Replay(folder, None if templates is None else load_pack(templates))
    for number, deal in enumerate(replay.deals, 1):
        verdict = _(_VERDICTS[deal.plan(DEFAULT_BUDGET_SECONDS).verdict])
        size, rules = size_in_words(deal.board.rows, deal.board.cols), deal.slide or in_words(deal.rules)
        click.echo(verdict.format(number=number, size=size, rules=rules, pairs=deal.pairs_tried))
    _show_ending(replay)
    for frame, difference in replay.differences:
        click.echo(f"{frame}: {difference}")
    count = len(replay.differences)
    click.echo(_("{count} of {frames} frames read differently today.").format(count=count, frames=replay.frames))
    if out:
        save_gif(out, replay.film(), _SECONDS_A_FRAME)
        click.echo(_("Drew {path}").format(path=out), err=True)
    return Status.UNFINISHED if replay.differences else Status.DONE


def _show_ending(replay: "Replay") -> None:
    if replay.ending is None:
        click.echo(_("The recording was cut short: the run was killed, or the disk was full."))
        if replay.last_note:
            click.echo(_("Its last message was: {note}").format(note=_(replay.last_note)))
        return
    click.echo(_(_ENDINGS.get(replay.ending, replay.ending)))
    if replay.reason:
        click.echo(_("Why it stopped: {reason}.").format(reason=_(replay.reason)))
