"""The largest board that is read or planned. Real games stop near 36 by 16."""

from autoplayer.errors import BadInput

MAX_SIDE = 100


def check_size(rows: int, cols: int) -> None:
    for count, lines in ((rows, "rows"), (cols, "columns")):
        if count > MAX_SIDE:
            raise BadInput(f"the board has {count} {lines}, and the limit is {MAX_SIDE}; give a smaller one")
