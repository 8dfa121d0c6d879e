"""Telling which of the user's packs a board belongs to."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.vision.pack import Pack, load_pack
from autoplayer.vision.pack.recognise import known_tiles
from autoplayer.vision.pack.store import MANIFEST, user_folder
from autoplayer.vision.reader import read_boards
from autoplayer.vision.reading import Reading
from autoplayer.vision.survey import read_cells

_PACKS_TRIED, _PACKS_TRIED_BLINDLY = 12, 2
_PICTURES_IN_COMMON = 2  # Each deal may draw a few of the game's many pictures.


def read_with_own_packs(frame: Frame, most: int) -> list[tuple[Reading, str | None]]:
    """The best boards, each with the name of the pack that it was read with, if one knows its tiles."""
    packs, unaided = list(islice(_own_packs(), _PACKS_TRIED)), list(islice(read_boards(frame), most))
    if not unaided:  # Some games are found only by their own pictures. That search is slow.
        found = ((next(_read(frame, pack), None), pack.name) for pack in packs[:_PACKS_TRIED_BLINDLY])
        return list(islice(((reading, name) for reading, name in found if reading), 1))
    return [_recognised(frame, reading, packs) for reading in unaided]


def _recognised(frame: Frame, unaided: Reading, packs: list[Pack]) -> tuple[Reading, str | None]:
    for pack in packs:
        known = known_tiles(pack)
        named = read_cells(frame, known.in_step(frame, unaided.lattice), known)
        in_common = sum(kind < pack.next_number for kind in named.board.counts()) if named else 0
        if in_common >= _PICTURES_IN_COMMON and (
            reading := next((each for each in _read(frame, pack) if each.lattice.overlaps(unaided.lattice)), None)
        ):
            return reading, pack.name
    return unaided, None


def _read(frame: Frame, pack: Pack) -> Iterator[Reading]:
    with suppress(BadInput):  # The frame shows another game.
        yield from read_boards(frame, pack=pack)


def _own_packs() -> Iterator[Pack]:
    """The last one changed comes first."""
    manifests = user_folder().glob(f"[!.]*/{MANIFEST}")
    for manifest in sorted(manifests, key=lambda path: -path.stat().st_mtime):
        with suppress(BadInput):  # `autoplayer packs` tells of a damaged one.
            yield load_pack(manifest.parent)
