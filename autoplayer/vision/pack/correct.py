"""The corrections that a person makes to cells of a pack's stored board."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Cell
from autoplayer.language import _
from autoplayer.vision.pack.edit import kind_named, ungrouped
from autoplayer.vision.pack.learn import example, most_typical, source_cells
from autoplayer.vision.pack.model import Kind, Pack, Role, StoredBoard
from autoplayer.vision.pack.names import cell_name, cells_named

NEW, SAME = "new", "same"


class Correction(NamedTuple):
    """What a person says of some cells, in their words."""

    cells: Collection[str]
    """Each is a cell or a block of them."""
    label: str
    """A kind's number or name, `new` (one kind for them all), `empty`, `obstacle`, or `same` (each was read right)."""


def corrected(pack: Pack, corrections: Iterable[Correction]) -> Pack:
    """The pack with each named cell as a picture of its right kind, and of no other.

    The corrections are made together, so that each means what the sheet showed before any of them.
    """
    before = pack.board
    if before is None:
        raise BadInput(
            _(
                "the pack '{pack}' has no stored board whose cells could be named; calibrate it again, with "
                "`autoplayer calibrate SCREENSHOT --out PACK`, which keeps its pictures"
            ).format(pack=pack.name)
        )
    kinds = {kind.number: kind for kind in pack.kinds}
    labels: dict[Cell, int] = {}
    for correction in corrections:
        cells = [cell for word in correction.cells for cell in cells_named(before, word)]
        for cell, number in _labels(pack, before, cells, correction.label, kinds).items():
            if labels.setdefault(cell, number) != number:
                raise BadInput(_("the cell {cell} is corrected in two ways; name it once").format(cell=cell_name(cell)))
    after = before.relabelled(labels).settled(labels)
    changed = [_recounted(_with_examples(kind, before, after, labels), before, after) for kind in kinds.values()]
    left = ungrouped(pack, [kind.number for kind in changed if not kind.pictures])
    return _resized(replace(left, kinds=tuple(kind for kind in changed if kind.pictures), board=after), pack)


def _labels(pack: Pack, board: StoredBoard, cells: list[Cell], label: str, kinds: dict[int, Kind]) -> dict[Cell, int]:
    """The kind that `label` gives each cell. A kind that must be made for it is added to `kinds`."""

    def added(role: Role) -> int:
        number = max(kinds) + 1
        kinds[number] = Kind(number, (), role=role)
        return number

    def with_role(role: Role, cell: Cell) -> int:
        numbers = [kind.number for kind in kinds.values() if kind.role is role] or [added(role)]
        return board.labels[cell] if board.labels[cell] in numbers else numbers[0]

    def as_read(cell: Cell) -> int:
        read = board.labels[cell]
        return read if read > EMPTY else with_role(Role.EMPTY if read == EMPTY else Role.OBSTACLE, cell)

    word = label.strip().lower()
    if word == SAME:
        return {cell: as_read(cell) for cell in cells}
    if word in (Role.EMPTY, Role.OBSTACLE):
        return {cell: with_role(Role(word), cell) for cell in cells}
    try:
        return dict.fromkeys(cells, added(Role.TILE) if word == NEW else kind_named(pack, label).number)
    except BadInput as error:
        raise BadInput(_("{error}, or write new, empty, obstacle or same").format(error=error)) from None


def _with_examples(kind: Kind, before: StoredBoard, after: StoredBoard, labels: Mapping[Cell, int]) -> Kind:
    """The kind with the cells that were given to it, and without those that were given to another."""
    own = [after.cut(cell) for cell, number in labels.items() if number == kind.number]
    foreign = {after.cut(cell).tobytes() for cell, number in labels.items() if number != kind.number}
    pictures = [picture for picture in kind.pictures if picture.pixels.tobytes() not in foreign]
    if lost := set(before.cells_of([kind.number])) - set(after.cells_of([kind.number])):
        staying = {after.cut(cell).tobytes() for cell in after.cells_of([kind.number])}
        sources = source_cells(before, kind)
        pictures = [each for each in pictures if sources.get(each) not in lost or each.pixels.tobytes() in staying]
    for pixels in own:
        if not any(np.array_equal(pixels, picture.pixels) for picture in pictures):
            pictures.append(example(kind.number, pixels))
    if not pictures and (cells := after.cells_of([kind.number])):
        # Its last picture has left, so one of its other cells stands in: if possible, one that nobody questions.
        unlike = [cell for cell in cells if after.cut(cell).tobytes() not in foreign] or cells
        sure = [cell for cell in unlike if cell not in after.doubtful] or unlike
        pictures.append(example(kind.number, most_typical([after.cut(cell) for cell in sure])))
    return replace(kind, pictures=tuple(pictures))


def _recounted(kind: Kind, before: StoredBoard, after: StoredBoard) -> Kind:
    """A count above what this board showed came from another board, and still holds."""
    was, now = (len(board.cells_of([kind.number])) for board in (before, after))
    sure_was, sure_now = (len(set(board.cells_of([kind.number])) - board.doubtful) for board in (before, after))
    if (was, sure_was) == (now, sure_now):
        return kind
    return replace(kind, count=now if kind.count <= was else max(kind.count, now))


def _resized(pack: Pack, before: Pack) -> Pack:
    """A tile in the ring makes the board larger, and an outer line that held no tiles after all makes it smaller."""
    was, now = _span(before), _span(pack)
    if now is None or now == was:
        return pack
    rows, cols = map(len, now)
    gave_its_size = was is not None and tuple(map(len, was)) == (pack.rows, pack.cols)
    if not gave_its_size and rows * cols <= pack.rows * pack.cols:
        return pack
    # The surroundings were those of the old outline. The next calibration takes them again.
    return replace(pack, rows=rows, cols=cols, surroundings=None)


def _span(pack: Pack) -> tuple[range, range] | None:
    """The rows and the columns from the first to the last that hold something."""
    filled = [cell for cell, value in pack.board_values.items() if value != EMPTY]
    if not filled:
        return None
    rows, cols = zip(*filled, strict=True)
    return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)
