"""The solver beside always taking the first free pair: `python -m benchmarks.solving`. Prints a Markdown table."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median

import click

from autoplayer.game.board import OBSTACLE, Board
from autoplayer.game.rules import Rules, after, legal_moves
from autoplayer.game.shift import Shift
from autoplayer.solver import DEFAULT_BUDGET_SECONDS, Verdict, solve

GRAVITY = (Rules(shift=Shift.DOWN),)


@dataclass(frozen=True)
class Family:
    name: str
    cols: int
    rows: int
    of_a_kind: int
    rule_sets: Sequence[Rules] = (Rules(),)
    obstacles: int = 0

    def deal(self, seed: int) -> tuple[Board, Rules]:
        tiles = self.rows * self.cols - self.obstacles
        cells = [1 + index // self.of_a_kind for index in range(tiles)] + [OBSTACLE] * self.obstacles
        Random(seed).shuffle(cells)
        board = Board.of(cells[start : start + self.cols] for start in range(0, len(cells), self.cols))
        return board, self.rule_sets[seed % len(self.rule_sets)]


FAMILIES = (
    Family("usual", 18, 8, 4),
    Family("crowded", 20, 10, 4),
    Family("crowded", 24, 12, 6),
    Family("no lane", 18, 8, 6, (Rules(lane=False),)),
    Family("17 obstacles", 19, 11, 6, obstacles=17),
    Family("gravity", 18, 8, 4, GRAVITY),
    Family("the eight shifts", 16, 9, 4, [Rules(shift=shift) for shift in Shift if shift is not Shift.NONE]),
)
# The usual 36 kinds, with 2, 4 and 10 times the usual 144 tiles.
GROWTH = [
    Family(name, cols, rows, cols * rows // 36, rule_sets)
    for name, rule_sets in (("growth", (Rules(),)), ("growth, gravity", GRAVITY))
    for cols, rows in ((24, 12), (36, 16), (60, 24))
]


def first_pair_wins(board: Board, rules: Rules) -> bool:
    while move := next(legal_moves(board, rules), None):
        board = after(board, move, rules)
    return board.cleared


def measure(family: Family, boards: int, budget_seconds: float) -> list[object]:
    plans, baseline_seconds, baseline_wins = [], [], 0
    for board, rules in map(family.deal, range(boards)):
        plans.append(solve(board, rules, budget_seconds=budget_seconds))
        start = time.perf_counter()
        baseline_wins += first_pair_wins(board, rules)
        baseline_seconds.append(time.perf_counter() - start)
    verdicts = Counter(plan.verdict for plan in plans)
    ours, theirs = median(plan.seconds for plan in plans), median(baseline_seconds)
    return [
        f"{family.name}, {family.rows}×{family.cols}, {family.of_a_kind} of a picture",
        *(f"{verdicts[verdict] / boards:.0%}" for verdict in Verdict),
        f"{1000 * ours:.0f}",
        f"{baseline_wins / boards:.0%}",
        f"{1000 * theirs:.0f}",
        f"{ours / theirs:.1f}",
    ]


@click.command(help=__doc__)
@click.option("--boards", type=click.IntRange(min=1), default=40, help="Deals of a family; an eighth for growth.")
@click.option("--budget", type=click.FloatRange(min=0), default=DEFAULT_BUDGET_SECONDS, help="Seconds for a board.")
def main(boards: int, budget: float) -> None:
    click.echo("| Family | Won | Proved lost | Unknown | Median ms | First pair: won | Median ms | Time ratio |")
    click.echo("|---" + "|--:" * 7 + "|")
    for families, count in ((FAMILIES, boards), (GROWTH, max(1, boards // 8))):
        for family in families:
            click.echo(f"| {' | '.join(map(str, measure(family, count, budget)))} |")


if __name__ == "__main__":
    main()
