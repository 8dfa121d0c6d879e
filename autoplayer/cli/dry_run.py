"""`autoplayer dry-run`."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autoplayer.cli import options
from autoplayer.cli.screenshots import NO_BOARD_REMEDY, complain_of, picture_region, screenshots, show_reading
from autoplayer.cli.status import Status
from autoplayer.errors import BadInput
from autoplayer.game.rules import in_words
from autoplayer.geometry import Region
from autoplayer.solver import Plan, Verdict

if TYPE_CHECKING:
    from autoplayer.preview import Preview

MOVES_SHOWN = 5


@click.command("dry-run", short_help="Read screenshots and plan, without touching the mouse.")
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@options.looking
@options.planning
@options.budget("Time to plan each board. 0 only reads.")
@click.option(
    "--out",
    type=click.Path(),
    help="Draw what was read (NAME.png) or the plan (NAME.gif). With several pictures, a folder.",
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
    drawings = drawing_paths(out, [Path(image) for image, _ in inputs]) if out else None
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
                click.echo(f"Drew {drawings[index]}", err=True)
        except BadInput as error:
            complain_of(image, error)
            if as_json:
                click.echo(json.dumps({"image": image, "error": str(error)}))
            worst = max(worst, Status.BAD_INPUT)
            continue
        if as_json:
            click.echo(json.dumps({"image": image} | _record(result)))
        else:
            _show(image, result, templates)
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


def _show(image: str, result: "Preview", templates: str | None) -> None:
    if result.reading is None:
        click.echo(f"{image}: no board found{f' with the pack {templates}' if templates else ''}. {NO_BOARD_REMEDY}")
        return
    show_reading(image, result.reading)
    if result.plan:
        click.echo(f"{result.plan.verdict.capitalize()} ({in_words(result.rules)}): {_summary(result.plan)}")


def _summary(plan: Plan) -> str:
    text = f"{plan.reason}. Best found: " if plan.reason else ""
    text += f"{len(plan.moves)} {'pair' if len(plan.moves) == 1 else 'pairs'}"
    if not plan.moves:
        return text
    start = "  ".join(f"{a.row},{a.col}-{b.row},{b.col}" for a, b in plan.moves[:MOVES_SHOWN])
    return f"{text}\nMoves (row,column from 0): {start}{'  ...' if len(plan.moves) > MOVES_SHOWN else ''}"
