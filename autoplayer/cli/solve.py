"""`autoplayer solve`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from autoplayer.cli import options
from autoplayer.cli.status import Status, complain
from autoplayer.game.board import Move
from autoplayer.game.rules import after, in_words
from autoplayer.game.shift import Shift
from autoplayer.game.text import format_board
from autoplayer.language import _, english, marked
from autoplayer.render.wording import size_in_words
from autoplayer.solver import Plan, Verdict, solve
from autoplayer.solver.puzzles import BadPuzzle, Entry, Note, Puzzle, read_puzzles

STANDARD_INPUT = "-"

_OUTCOMES = {
    Verdict.SOLVED: marked("Solved in {seconds:.3f} s."),
    Verdict.UNSOLVABLE: marked("Unsolvable, proved in {seconds:.3f} s: {reason}."),
    Verdict.UNKNOWN: marked("Undecided after {seconds:.3f} s: {reason}. Try a larger --budget."),
}


@click.command("solve", short_help="Plan boards given as text or JSON lines.")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.planning
@options.budget("Time to plan each board.")
@options.as_json
def command(
    files: tuple[str, ...], lane: bool | None, shift: Shift | None, budget_seconds: float, as_json: bool
) -> Status:
    """Plan each board to its last tile, or prove that it cannot be won. FILE may be - for standard input.

    A text board has a line for each row. Separate its cells by spaces, commas or tabs, or write one character a cell.
    '.' or 0 is an empty cell, '#' an obstacle, and anything else the name of a tile:

    \b
      A B . A
      C # B C

    JSON lines hold a board each. --lane and --shift override the rules that a file states:

    \b
      {"id": "first", "grid": [[1, 2, 0, 1], [3, -1, 2, 3]], "lane": true, "shift": "down"}
    """
    worst = Status.DONE
    for puzzle in (puzzle for file in files for puzzle in _puzzles(file)):
        if isinstance(puzzle, Note):
            complain(f"{puzzle.file}: {puzzle.text}")
            continue
        if isinstance(puzzle, BadPuzzle):
            complain(f"{puzzle.id}: {puzzle.error}")
            if as_json:
                click.echo(json.dumps({"id": puzzle.id, "error": english(puzzle.error)}))
            worst = Status.BAD_INPUT
            continue
        given = puzzle.rules
        rules = replace(given, lane=given.lane if lane is None else lane, shift=shift or given.shift)
        plan = solve(puzzle.board, rules, budget_seconds=budget_seconds)
        click.echo(_record(puzzle, plan) if as_json else "\n".join(_account(replace(puzzle, rules=rules), plan)))
        worst = max(worst, Status.DONE if plan.verdict is Verdict.SOLVED else Status.UNFINISHED)
    return worst


def _puzzles(file: str) -> Iterator[Entry]:
    try:
        if file == STANDARD_INPUT and sys.stdin is None:
            yield BadPuzzle(file, _("standard input is closed; give the name of a file that holds a board"))
        elif file == STANDARD_INPUT:
            if sys.stdin.isatty():
                click.echo(_("Type the board, then Ctrl-D (on Windows, Ctrl-Z and Enter)."), err=True)
            yield from read_puzzles(sys.stdin.buffer, file)
        else:
            with Path(file).open("rb") as stream:
                yield from read_puzzles(stream, file)
    except OSError as error:
        yield BadPuzzle(
            file, _("cannot read it ({cause}); give a file that holds a board").format(cause=error.strerror)
        )


def _record(puzzle: Puzzle, plan: Plan) -> str:
    moves = [[*first, *second] for first, second in plan.moves]
    record = {"id": puzzle.id, "verdict": plan.verdict, "moves": moves, "seconds": round(plan.seconds, 6)}
    return json.dumps(record | ({"reason": english(plan.reason)} if plan.reason else {}))


def _account(puzzle: Puzzle, plan: Plan) -> Iterator[str]:
    board, rules = puzzle.board, puzzle.rules
    size = size_in_words(board.rows, board.cols)
    yield _("{name}: {size}, {rules}").format(name=puzzle.id, size=size, rules=in_words(rules))
    yield format_board(board, puzzle.names)
    if plan.moves:
        yield "\n" + _("Pair  Tiles (row,column, counted from 1)")
    for number, move in enumerate(plan.moves, 1):
        tiles = " ".join(dict.fromkeys(puzzle.names.get(board[cell], str(board[cell])) for cell in move))
        yield f"{number:4}  {_cells(move):<15}{tiles}"
        board = after(board, move, rules)
    if plan.moves and not board.cleared:
        yield "\n" + _("That leaves:")
        yield format_board(board, puzzle.names)
    yield "\n" + _(_OUTCOMES[plan.verdict]).format(seconds=plan.seconds, reason=plan.reason) + "\n"


def _cells(move: Move) -> str:
    return " - ".join(f"{row + 1},{col + 1}" for row, col in move)
