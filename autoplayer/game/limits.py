"""The largest board that is read or planned. Real games stop near 36 by 16."""

from autoplayer.errors import BadInput
from autoplayer.language import _

MAX_SIDE = 100


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > MAX_SIDE:
        problem = _(
            "the board has {rows} rows by {cols} columns, and the limit is {limit} each way; give a smaller one"
        )
        raise BadInput(problem.format(rows=rows, cols=cols, limit=MAX_SIDE))
