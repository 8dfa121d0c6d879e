"""Correcting a read, and showing a button, for the game's pack."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count

from autoplayer.api.arguments import AnyImage, as_cells, as_frame, require_type
from autoplayer.api.finding import FoundBoard
from autoplayer.buttons.matching import is_findable
from autoplayer.buttons.shapes import button_at
from autoplayer.calibration import learned, publish
from autoplayer.devices import crop
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Board, Cell
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Pixel, Region
from autoplayer.language import _
from autoplayer.vision.pack import Kind, KnownButton, Role, find_pack, load_pack
from autoplayer.vision.pack.correct import NEW, SAME, Correction, corrected
from autoplayer.vision.pack.learn import example, nearest_kinds
from autoplayer.vision.pack.model import StoredBoard, named_picture
from autoplayer.vision.pack.names import cell_name
from autoplayer.vision.reading import Reading

Cells = Sequence[Sequence[int]]

_LONGEST_NAME = 40
_SAME_PICTURE = 8.0  # Twins can lie this far apart when another ground shows around them.


class PackEditor:
    """Nothing is written before `save`. Cells are those of `reading`, which has a ring of cells around the board."""

    def __init__(self, board: FoundBoard) -> None:
        require_type(FoundBoard, board=board)
        self._found = board
        self._name = board.pack or _free_name(board.window.title if board.window else "")
        self._history = [learned(load_pack(board.pack) if board.pack else None, board.screenshot.image, board.reading)]

    @property
    def reading(self) -> Reading:
        """The board as corrected so far, in the pixels of its screenshot."""
        pack, stored = self._history[-1], self._stored
        values = pack.board_values
        rows = [[values[Cell(row, col)] for col in range(-1, stored.cols + 1)] for row in range(-1, stored.rows + 1)]
        doubtful = frozenset(Cell(row + 1, col + 1) for row, col in stored.doubtful)
        return Reading(Board.of(rows), self._found.reading.lattice.widened(), doubtful, stored.doubts, pack.groups)

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def undo(self) -> None:
        if self.can_undo:
            self._history.pop()

    def same(self, cells: Cells) -> None:
        """These show one picture. A tile brings its twins along, unless it is more like the first tile than them."""
        own, stored, values = self._own(cells), self._stored, self._history[-1].board_values
        first = next((cell for cell in own if values[cell] > EMPTY), own[0])

        def is_nearest_to_the_first(cell: Cell) -> bool:
            mates = [each for each in stored.cells_of([stored.labels[cell]]) if each not in own]
            return nearest_kinds(stored, [cell], self._as_kinds([first, *mates]))[cell] == 0

        leaders = [cell for cell in own if not is_nearest_to_the_first(cell)]
        self._correct({str(values[first]) if values[first] > EMPTY else NEW: {*own, *self._with_twins(leaders)}})

    def different(self, first: Sequence[int], second: Sequence[int]) -> None:
        """These two show different pictures. Each other tile that was read like both joins the one that is nearer."""
        own, stored = self._own([first, second]), self._stored
        if own[0] == own[1]:
            raise BadInput(_("a tile cannot differ from itself; give two cells"))
        if stored.labels[own[0]] != stored.labels[own[1]] or self._history[-1].board_values[own[0]] <= EMPTY:
            self._correct({SAME: own})
            return
        nearer = nearest_kinds(stored, stored.cells_of([stored.labels[own[0]]]), self._as_kinds(own))
        sides = nearer | {own[0]: 0, own[1]: 1}
        self._correct(
            {label: [cell for cell in sides if sides[cell] == side] for side, label in enumerate((SAME, NEW))}
        )

    def empty(self, cells: Cells) -> None:
        self._correct({Role.EMPTY: self._with_twins(self._own(cells))})

    def obstacle(self, cells: Cells) -> None:
        self._correct({Role.OBSTACLE: self._with_twins(self._own(cells))})

    def tile(self, cells: Cells) -> None:
        """Each is a tile: of the picture that it looks like, or else of a new one."""
        pack = self._history[-1]
        for cell in sorted(self._with_twins(self._own(cells))):
            assert pack.board
            tiles = [kind for kind in pack.kinds if kind.role is Role.TILE]
            label = nearest_kinds(pack.board, [cell], tiles, _SAME_PICTURE).get(cell, NEW)
            was_a_tile = pack.board_values[cell] > EMPTY
            pack = corrected(pack, [Correction([cell_name(cell)], SAME if was_a_tile else str(label))])
        self._history.append(pack)

    def button(self, image: AnyImage, pixel: Sequence[float], role: str) -> Region:
        """The button at this pixel of a screenshot does what `role` says. Gives the button's outline."""
        if role not in list(ButtonRole):
            raise BadInput(_("a button's role is one of {roles}").format(roles=", ".join(ButtonRole)))
        frame, shown = as_frame(image), self._found.screenshot
        require_type(Sequence, pixel=pixel)
        x, y = pixel if len(pixel) == len(Pixel._fields) else (-1, -1)
        if not (0 <= x < frame.shape[1] and 0 <= y < frame.shape[0]):
            raise BadInput(_("that place is outside the screenshot; point at the button"))
        outline = button_at(frame, Pixel(x, y), shown.image.shape[1] / shown.area.width)
        if not is_findable(picture := crop(frame, outline).copy()):
            raise BadInput(_("that place is too plain to be found again; point at the middle of the button"))
        pack, button = self._history[-1], KnownButton(ButtonRole(role), role, named_picture("button", picture))
        others = (each for each in pack.buttons if each.picture.file != button.picture.file)
        self._history.append(replace(pack, buttons=(*others, button)))
        return outline

    def save(self) -> str:
        """Write the game's pack, and give its name. A new pack is named after the game's window."""
        publish(self._history[-1], self._name)
        return self._name

    @property
    def _stored(self) -> StoredBoard:
        stored = self._history[-1].board
        assert stored  # `learned` stores the board.
        return stored

    def _own(self, cells: Cells) -> list[Cell]:
        """As the pack counts them, with the ring at -1."""
        own = [Cell(row - 1, col - 1) for row, col in as_cells(cells)]
        if not own or not all(cell in self._stored.labels for cell in own):
            raise BadInput(_("give cells of the editor's reading, each as a row and a column"))
        return own

    def _as_kinds(self, cells: list[Cell]) -> list[Kind]:
        return [Kind(number, (example(number, self._stored.cut(cell)),)) for number, cell in enumerate(cells)]

    def _with_twins(self, cells: list[Cell]) -> set[Cell]:
        """One picture cannot stand for two things, so a correction holds for the cells that look the same too."""
        stored = self._stored
        read_alike = stored.cells_of({stored.labels[cell] for cell in cells} - {EMPTY})
        return {*cells, *nearest_kinds(stored, read_alike, self._as_kinds(cells), _SAME_PICTURE)}

    def _correct(self, labels: dict[str, Collection[Cell]]) -> None:
        corrections = [Correction([*map(cell_name, cells)], label) for label, cells in labels.items()]
        self._history.append(corrected(self._history[-1], corrections))


def _free_name(title: str) -> str:
    """The suffix keeps it from being a name that Windows reserves, such as CON."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_NAME] or "game"
    return next(name for number in count(1) if not find_pack(name := f"{stem}-{number}"))
