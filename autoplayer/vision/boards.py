"""Every board in a frame: each lattice that the search proposes is read, and kept if its tiles make a deal."""

from collections.abc import Iterator
from dataclasses import replace

from autoplayer.devices import Frame
from autoplayer.language import marked
from autoplayer.vision.deal import evidence_of_a_deal
from autoplayer.vision.grid import propose
from autoplayer.vision.known import KnownTiles
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.reading import Reading
from autoplayer.vision.survey import read_cells

SURELY_A_DEAL = 2.0
_MAYBE_A_DEAL = -1.0
_MOST_WIDENINGS = 3
_MOST_CELLS = 600  # That one list of lattices may cost after its first, which bounds the time of a read.
_A_SMALL_COPY = 0.7
_LETTER_PITCH, _LETTERS_ARE_LIKELIER = 19, 6.0  # Few games have tiles so small, and all text repeats its letters.
_NO_DEAL = marked("the counts or the places of the pictures would suit another grid as well as this game")


def find_boards(frame: Frame, *, vouched: bool = False) -> Iterator[Reading]:
    """The best first. The user has `vouched` for a board by giving its size, so any grid of twins will do."""
    given: list[Reading] = []
    waiting: list[tuple[float, Reading]] = []
    for lattices in propose(frame):
        for lattice in affordable(lattices):
            if any(lattice.overlaps(each.lattice) for each in given) or not (reading := read_whole(frame, lattice)):
                continue
            like_letters = min(lattice.pitch_x, lattice.pitch_y) < _LETTER_PITCH
            evidence = evidence_of_a_deal(reading.board) - _LETTERS_ARE_LIKELIER * like_letters
            if evidence < _MAYBE_A_DEAL and not vouched:
                continue
            if evidence < SURELY_A_DEAL:
                reading = replace(reading, doubts=(*reading.doubts, _NO_DEAL))
            if reading.confident and not any(_is_copy(reading, other) for _, other in waiting):
                given.append(reading)
                yield reading
            else:
                waiting.append((evidence, reading))
    for _, reading in sorted(waiting, key=lambda each: -each[0] - 4 * each[1].sure_share):
        copy = any(_is_copy(reading, other) for _, other in waiting)
        if not copy and not any(reading.lattice.overlaps(other.lattice) for other in given):
            given.append(reading)
            yield reading


def affordable(lattices: list[Lattice]) -> Iterator[Lattice]:
    yield from lattices[:1]
    left = _MOST_CELLS
    for lattice in lattices[1:]:
        if (cost := (lattice.rows + 2) * (lattice.cols + 2)) <= left:
            left -= cost
            yield lattice


def read_whole(frame: Frame, lattice: Lattice, known: KnownTiles | None = None) -> Reading | None:
    """Read the lattice, and again further out while its tiles reach into the ring around it."""
    for _ in range(_MOST_WIDENINGS):
        reading = read_cells(frame, lattice, known)
        if reading is None or lattice.holds(reading.lattice) or reading.sure_share < 0.5:
            break
        lattice = reading.lattice
    return reading


def _is_copy(small: Reading, large: Reading) -> bool:
    """Whether one board is a preview of the other."""
    same_size = (small.board.rows, small.board.cols) == (large.board.rows, large.board.cols)
    return same_size and small.lattice.pitch_x < _A_SMALL_COPY * large.lattice.pitch_x
