"""Finding and reading the boards of a pack's game."""

import math
from collections.abc import Iterator

import numpy as np

from autoplayer.devices import Frame
from autoplayer.language import _
from autoplayer.vision.boards import SURELY_A_DEAL, affordable, read_whole
from autoplayer.vision.cells import crops_of
from autoplayer.vision.deal import evidence_of_a_deal
from autoplayer.vision.features import FAINTEST_PICTURE, Features, detail
from autoplayer.vision.grid import propose, propose_known
from autoplayer.vision.known import KnownTiles
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack.model import Pack, Role, WrongPack
from autoplayer.vision.reading import Reading

_KNOWN_SHARE = 0.3
"""A game is the pack's own if the pack knows this part of its tiles."""
_ENOUGH_TILES = 12
"""Fewer may be a legend, or a part of the board."""
_MAY_BE_A_COPY = 0.7  # At less than this of its pack's size, a board may be a small copy beside the real one.


def known_tiles(pack: Pack) -> KnownTiles:
    values = np.array([kind.value for kind in pack.kinds for _picture in kind.pictures])
    return KnownTiles([picture.pixels for picture in pack.pictures], values, pack.groups, pack.next_number)


def recognise(frame: Frame, pack: Pack) -> Iterator[Reading]:
    """The best first, each trimmed to the tiles in sight."""
    known, ours, another_game = known_tiles(pack), list[Reading](), False
    for lattices in _searches(frame, pack):
        for lattice in affordable(lattices):
            if not (reading := read_whole(frame, known.in_step(frame, lattice), known)):
                continue
            if _is_its_game(reading, pack):
                ours.append(reading)
            elif reading.confident and len(reading.board.tiles()) >= _ENOUGH_TILES:
                another_game |= evidence_of_a_deal(reading.board) > SURELY_A_DEAL
            if any(_is_whole(each, pack) for each in ours):
                break
        if any(each.confident and _known_tiles(each, pack) >= _ENOUGH_TILES and _is_whole(each, pack) for each in ours):
            break
    if another_game and not any(each.sure_share > 0.75 for each in ours):
        raise WrongPack(
            _(
                "the pack '{pack}' belongs to another game than this board, or to another tile set; leave the "
                "pack out, or use another name for a new one"
            ).format(pack=pack.name)
        )
    given: list[Reading] = []
    for reading in sorted(ours, key=lambda each: -_worth(each, pack)):
        if not any(reading.lattice.overlaps(each.lattice) for each in given):
            given.append(reading)
            yield reading


def _searches(frame: Frame, pack: Pack) -> Iterator[list[Lattice]]:
    """From the cheapest on. Only the search for the pack's own pictures finds the last few tiles."""
    unaided = propose(frame)
    yield next(unaided)
    tiles = [kind.pictures[0].pixels for kind in pack.kinds if kind.role is not Role.EMPTY]
    sighted = propose_known(frame, tiles, pack.pitch)
    if (detail(Features.of(crops_of(tiles, pack.pitch)).colours) < 3 * FAINTEST_PICTURE).any():
        # Blank tiles and faint walls are not sighted, and may lie anywhere on the board.
        sighted = [each.widened(max(pack.rows - each.rows, 0), max(pack.cols - each.cols, 0)) for each in sighted]
    yield sighted
    yield from unaided


def _known_tiles(reading: Reading, pack: Pack) -> int:
    return sum(kind < pack.next_number for kind in reading.board.tiles().values())


def _is_its_game(reading: Reading, pack: Pack) -> bool:
    """A pack that was made from a small board may know only a few kinds of a large one."""
    kinds = sum(kind < pack.next_number and count > 1 for kind, count in reading.board.counts().items())
    enough = _known_tiles(reading, pack) >= max(2, _KNOWN_SHARE * len(reading.board.tiles()))
    return enough or (kinds >= 2 and reading.confident)


def _is_whole(reading: Reading, pack: Pack) -> bool:
    """Whether no other lattice could show more."""
    board = reading.board
    dense = len(board.tiles()) > board.rows * board.cols / 2 or (board.rows, board.cols) == (pack.rows, pack.cols)
    large = reading.lattice.pitch_x > _MAY_BE_A_COPY * pack.pitch[0]
    return reading.confident and dense and large and _known_tiles(reading, pack) >= _ENOUGH_TILES


def _worth(reading: Reading, pack: Pack) -> float:
    known = _known_tiles(reading, pack)
    return (
        known * known / len(reading.board.tiles()) * (1 + reading.sure_share / 4) * math.sqrt(reading.lattice.pitch_x)
    )
