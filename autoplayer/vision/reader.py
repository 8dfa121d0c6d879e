"""The front door of vision: from a frame to a reading, with a pack or without."""

from dataclasses import replace

import numpy as np

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.geometry import Pixel, Region
from autoplayer.vision.discover import discover
from autoplayer.vision.pack import Pack, WrongPack
from autoplayer.vision.pack.bounds import with_true_bounds
from autoplayer.vision.pack.locate import SMALLEST_PITCH
from autoplayer.vision.pack.recognise import KNOWN_SHARE, recognise, sure_tiles
from autoplayer.vision.reading import Reading

_MAY_BE_A_COPY = 0.7  # At less than this of its pack's size, a board may be a small copy beside the real one.


def read_board(
    frame: Frame,
    *,
    pack: Pack | None = None,
    region: Region | None = None,
    rows: int | None = None,
    cols: int | None = None,
) -> Reading | None:
    """The board in the frame, in the whole frame's pixels, or None if none shows.

    With a pack, kinds carry the pack's numbers, and a board of another game raises WrongPack.
    With `rows` or `cols`, the region is also tried as the board's outline.
    """
    area = _area(frame, region, rows, cols)
    crop = frame[area.y : area.bottom, area.x : area.right]
    reading = _with_pack(crop, pack, rows, cols) if pack else _without_pack(crop, rows, cols)
    if reading is None:
        return None
    reading = with_true_bounds(reading, crop, pack, rows, cols, outlined=region is not None)
    first = Pixel(reading.lattice.first.x + area.x, reading.lattice.first.y + area.y)
    return replace(reading, lattice=replace(reading.lattice, first=first))


def _area(frame: Frame, region: Region | None, rows: int | None, cols: int | None) -> Region:
    whole = Region(0, 0, frame.shape[1], frame.shape[0])
    if region is None:
        if (rows or 0) * SMALLEST_PITCH > whole.height or (cols or 0) * SMALLEST_PITCH > whole.width:
            raise BadInput(f"so many tiles do not fit in {whole.width}x{whole.height} pixels; check --rows and --cols")
        return whole
    area = region.overlap(whole)
    if area is None:
        raise BadInput(f"the region {region} is outside the picture; give one inside {whole}")
    if area.width < SMALLEST_PITCH * (cols or 1) or area.height < SMALLEST_PITCH * (rows or 1):
        raise BadInput(
            f"the region {region} holds {area.width}x{area.height} pixels of the picture, too few for a board whose "
            f"tiles have {SMALLEST_PITCH} each way at least; give the left, top, width and height of the whole board"
        )
    return area


def _without_pack(frame: Frame, rows: int | None, cols: int | None) -> Reading | None:
    found = discover(frame)
    as_given = found and found.confident and rows in (None, found.board.rows) and cols in (None, found.board.cols)
    if as_given or (rows is None and cols is None):
        return found
    outlined = discover(frame, rows=rows, cols=cols)
    return max(filter(None, (outlined, found)), key=lambda each: (each.confident, sure_tiles(each)), default=None)


def _with_pack(frame: Frame, pack: Pack, rows: int | None, cols: int | None) -> Reading | None:
    reading = recognise(frame, pack)
    sure = reading and reading.confident and reading.lattice.pitch_x > _MAY_BE_A_COPY * pack.pitch[0]
    if not sure and (found := _without_pack(frame, rows, cols)):
        # The window may be stretched, or outside the range of sizes that is searched.
        pitch = found.lattice.pitch_x, found.lattice.pitch_y
        if reading is None or not np.allclose(pitch, (reading.lattice.pitch_x, reading.lattice.pitch_y), rtol=0.02):
            again = recognise(frame, pack, np.array(pitch))
            reading = max(filter(None, (reading, again)), key=_sure_area, default=None)
        if found.confident and (reading is None or sure_tiles(reading) < KNOWN_SHARE * sure_tiles(found)):
            raise WrongPack(
                f"the pack '{pack.name}' belongs to another game than this board, or to another tile set; "
                "read it with no pack, or calibrate a new one"
            )
    return reading


def _sure_area(reading: Reading) -> float:
    return sure_tiles(reading) * reading.lattice.pitch_x * reading.lattice.pitch_y
