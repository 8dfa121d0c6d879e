"""`autoplayer dry-run`."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autoplayer.cli import options
from autoplayer.cli.screenshots import complain_of, no_board_in, picture_region, screenshots, show_reading
from autoplayer.cli.status import Status
from autoplayer.errors import BadInput
from autoplayer.game.rules import in_words
from autoplayer.geometry import Region
from autoplayer.language import _, english, ngettext
from autoplayer.render.wording import cell_in_words
from autoplayer.solver import Verdict

if TYPE_CHECKING:
    from autoplayer.preview import Preview

MOVES_SHOWN = 3


@click.command("dry-run", short_help="Read screenshots and plan, without touching the mouse.")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@options.looking
@options.planning
@options.budget("Time to plan each board. 0 only reads.")
@click.option(
    "--out",
    type=click.Path(),
    help="Draw what was read (NAME.png) or the plan (NAME.gif). With several screenshots, a folder.",
)
@options.as_json
def command(
    images: tuple[str, ...],
    templates: str | None,
    region: Region | str | None,
    out: str | None,
    as_json: bool,
    **how: Any,
) -> Status:
    """Read each screenshot, or each in a folder, and plan its board. Never touches the mouse.

    \b
    autoplayer dry-run game.png
    autoplayer dry-run game.png --shift down --out plan.gif
    autoplayer dry-run shots/ --budget 0 --json
    """
    from autoplayer.preview import preview
    from autoplayer.preview.drawing import draw_preview, drawing_paths
    from autoplayer.vision.pack import load_pack
    from autoplayer.vision.pictures import load_picture

    look = partial(preview, pack=None if templates is None else load_pack(templates), region=picture_region(region))
    inputs = screenshots(images)
    drawings = drawing_paths(out, [Path(image) for image, _fault in inputs]) if out else None
    worst = Status.DONE
    for index, (image, fault) in enumerate(inputs):
        if len(inputs) > 1 and sys.stderr.isatty():
            click.echo(f"[{index + 1}/{len(inputs)}] {image}", err=True)
        try:
            if fault:
                raise fault
            frame = load_picture(image)
            result = look(frame, **how)
            if drawings and result.reading:
                draw_preview(drawings[index], frame, result)
                click.echo(_("Drew {path}").format(path=drawings[index]), err=True)
        except BadInput as error:
            complain_of(image, error)
            if as_json:
                click.echo(json.dumps({"image": image, "error": english(error)}))
            worst = max(worst, Status.BAD_INPUT)
            continue
        if as_json:
            click.echo(json.dumps({"image": image} | _record(result)))
        elif result.reading:
            show_reading(image, result.reading)
            _show_plan(result)
        else:
            click.echo(no_board_in(image, templates, outlined=bool(region and how["rows"] and how["cols"])))
        worst = max(worst, _status(result))
    return worst


def _status(result: "Preview") -> Status:
    if result.reading is None:
        return Status.NO_BOARD
    planned = result.plan is None or result.plan.verdict is Verdict.SOLVED
    return Status.DONE if planned and result.reading.confident else Status.UNFINISHED


def _record(result: "Preview") -> dict[str, Any]:
    reading, plan = result.reading, result.plan
    lattice = reading.lattice if reading else None
    return {
        "rows": lattice and lattice.rows,
        "cols": lattice and lattice.cols,
        "first_centre": lattice and [round(float(place), 2) for place in lattice.first],
        "pitch": lattice and [round(float(step), 3) for step in (lattice.pitch_x, lattice.pitch_y)],
        "grid": reading and reading.board.grid,
        "confident": bool(reading and reading.confident),
        "doubtful": [[int(row), int(col)] for row, col in sorted(reading.doubtful)] if reading else [],
        "doubts": reading.doubts if reading else [],
        "verdict": plan and plan.verdict,
        "moves": [[*first, *second] for first, second in plan.moves] if plan else [],
    }


def _show_plan(result: "Preview") -> None:
    if (plan := result.plan) is None:
        return
    if plan.verdict is Verdict.SOLVED:
        text = ngettext("Solved ({rules}): {count} pair", "Solved ({rules}): {count} pairs", len(plan.moves))
    elif plan.verdict is Verdict.UNSOLVABLE:
        text = _("Unsolvable ({rules}): {reason}. Pairs in the best plan found: {count}")
    else:
        text = _("Undecided ({rules}): {reason}. Pairs in the best plan found: {count}")
    click.echo(text.format(rules=in_words(result.rules), reason=plan.reason, count=len(plan.moves)))
    for number, move in enumerate(plan.moves[:MOVES_SHOWN], 1):
        first, second = map(cell_in_words, move)
        click.echo(_("Pair {number}: {first} with {second}").format(number=number, first=first, second=second))
    if len(plan.moves) > MOVES_SHOWN:
        click.echo(_("To see every pair, add --out plan.gif or --json."))
