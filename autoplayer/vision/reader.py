"""The front door of vision: from a frame to its boards, with a pack or without."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.geometry import Pixel, Region
from autoplayer.language import _
from autoplayer.vision.boards import find_boards
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack import Pack
from autoplayer.vision.pack.bounds import with_true_bounds
from autoplayer.vision.pack.recognise import known_tiles, recognise
from autoplayer.vision.reading import Reading
from autoplayer.vision.survey import read_cells

SMALLEST_GIVEN_PITCH = 12
MOST_LINES = 80


def read_board(
    frame: Frame,
    *,
    pack: Pack | None = None,
    region: Region | None = None,
    rows: int | None = None,
    cols: int | None = None,
) -> Reading | None:
    """The best of `read_boards`, or None if no board shows."""
    return next(read_boards(frame, pack=pack, region=region, rows=rows, cols=cols), None)


def read_boards(
    frame: Frame,
    *,
    pack: Pack | None = None,
    region: Region | None = None,
    rows: int | None = None,
    cols: int | None = None,
) -> Iterator[Reading]:
    """Each board in the frame, the best first, in the whole frame's pixels.

    With a pack, kinds carry the pack's numbers, and a frame that shows only another game raises WrongPack.
    With `rows` and `cols`, the region is cut evenly into that grid, unless a board of that size is found in it.
    """
    area = _area(frame, region, rows, cols)
    crop = frame[area.y : area.bottom, area.x : area.right]
    found = recognise(crop, pack) if pack else find_boards(crop, vouched=bool(rows or cols))
    if rows and cols:
        found = _with_given_grid(found, crop, pack, rows, cols)
    for reading in found:
        whole = with_true_bounds(reading, crop, pack, rows, cols, outlined=region is not None)
        first = Pixel(whole.lattice.first.x + area.x, whole.lattice.first.y + area.y)
        yield replace(whole, lattice=replace(whole.lattice, first=first))


def _with_given_grid(
    found: Iterator[Reading], crop: Frame, pack: Pack | None, rows: int, cols: int
) -> Iterator[Reading]:
    best = next(found, None)
    if best is None or not best.confident or (best.board.rows, best.board.cols) != (rows, cols):
        pitch_x, pitch_y = crop.shape[1] / cols, crop.shape[0] / rows
        lattice = Lattice(Pixel(pitch_x / 2, pitch_y / 2), pitch_x, pitch_y, rows, cols)
        given = read_cells(crop, lattice, known_tiles(pack) if pack else None)
        if given and (best is None or _is_better(given, best)):
            best = given
    return chain(filter(None, [best]), found)


def _is_better(given: Reading, found: Reading) -> bool:
    """A board that was found lies more exactly than an even cut of a rough region, unless it is only a part."""
    return (given.confident and not found.confident) or len(given.board.tiles()) > 1.25 * len(found.board.tiles())


def _area(frame: Frame, region: Region | None, rows: int | None, cols: int | None) -> Region:
    whole = Region(0, 0, frame.shape[1], frame.shape[0])
    area = whole if region is None else region.overlap(whole)
    if area is None:
        raise BadInput(
            _("the region {region} is outside the screenshot; give one inside {whole}").format(
                region=region, whole=whole
            )
        )
    if region is None and (
        (rows or 0) * SMALLEST_GIVEN_PITCH > whole.height or (cols or 0) * SMALLEST_GIVEN_PITCH > whole.width
    ):
        raise BadInput(
            _("so many tiles do not fit in {width}x{height} pixels; check --rows and --cols").format(
                width=whole.width, height=whole.height
            )
        )
    if region and (area.width < SMALLEST_GIVEN_PITCH * (cols or 1) or area.height < SMALLEST_GIVEN_PITCH * (rows or 1)):
        raise BadInput(
            _(
                "the region {region} holds {width}x{height} pixels of the screenshot, too few for a board whose "
                "tiles are {least} pixels wide or more; give the left, top, width and height of the whole board"
            ).format(region=region, width=area.width, height=area.height, least=SMALLEST_GIVEN_PITCH)
        )
    if max(rows or 0, cols or 0) > MOST_LINES:
        raise BadInput(
            _("a board may have {most} rows and as many columns at most; check --rows and --cols").format(
                most=MOST_LINES
            )
        )
    return area
