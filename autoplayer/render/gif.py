"""Animated GIFs that stay small, written a frame at a time so that a long one needs no more memory than a short one."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import GifImagePlugin, Image

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.files import write_atomically
from autoplayer.language import _
from autoplayer.vision.pictures import to_image

MAX_SIDE = 800
LAST_SECONDS = 2.0
COLOURS = 255
UNCHANGED = COLOURS
"""The colour number that is left over is transparent, and shows the frame before."""
STALE_PALETTE_ERROR = 40
"""The mean error of the pixels that changed, in grey levels, past which a frame gets its own colours."""
SHORTEST_MILLISECONDS = 20  # Browsers slow down anything quicker.
_LONGEST_MILLISECONDS = 655_350
_LEAVE_IN_PLACE = 1
_TRAILER = b";"


class _Patch(NamedTuple):
    """The part of a frame that differs from the frame before."""

    image: Image.Image
    offset: tuple[int, int]


def save_gif(path: Path, frames: Iterable[Frame], seconds_each: float) -> None:
    """Write a GIF that loops. Every frame takes the size of the first, scaled down to MAX_SIDE if need be."""
    patches = _patches(_paletted(_resized(frames)))
    if (first := next(patches, None)) is None:
        raise BadInput(_("there is no frame to put in {path}; give a run that shows a board").format(path=path))
    write_atomically(path, _encoded(first, patches, seconds_each))


def _encoded(first: _Patch, others: Iterable[_Patch | None], seconds_each: float) -> Iterator[bytes]:
    """Pillow's own `save` would hold every frame until the last has come."""
    shared_palette = first.image.getpalette()
    step = max(SHORTEST_MILLISECONDS, round(seconds_each * 1000))

    def encoded(patch: _Patch, milliseconds: int) -> list[bytes]:
        return GifImagePlugin.getdata(
            *patch,
            duration=min(milliseconds, _LONGEST_MILLISECONDS),
            disposal=_LEAVE_IN_PLACE,
            include_color_table=patch.image.getpalette() != shared_palette,
            transparency=None if patch is first else UNCHANGED,
        )

    yield from GifImagePlugin.getheader(first.image.copy(), info={"loop": 0})[0]
    shown, steps = first, 1
    for patch in others:
        if patch:
            yield from encoded(shown, steps * step)
            shown, steps = patch, 0
        steps += 1
    yield from encoded(shown, (steps - 1) * step + max(step, round(LAST_SECONDS * 1000)))
    yield _TRAILER


def _patches(images: Iterable[Image.Image]) -> Iterator[_Patch | None]:
    """None for a frame that equals the one before."""
    before = None
    for image in images:
        palette = bytes(image.getpalette() or ()).ljust(3 * (COLOURS + 1), b"\0")
        numbers, colours = np.asarray(image), np.asarray(image.convert("RGBX")).view(np.uint32)[..., 0]
        changed = np.ones(numbers.shape, bool) if before is None else colours != before
        before = colours
        left, top, width, height = cv2.boundingRect(changed.view(np.uint8))
        if not width:
            yield None
            continue
        box = np.s_[top : top + height, left : left + width]
        patch = Image.fromarray(np.where(changed[box], numbers[box], np.uint8(UNCHANGED)))
        patch.putpalette(palette)
        yield _Patch(patch, (left, top))


def _resized(frames: Iterable[Frame]) -> Iterator[Frame]:
    size = None
    for frame in frames:
        if size is None:
            scale = min(1, MAX_SIDE / max(frame.shape[:2]))
            size = max(1, round(frame.shape[1] * scale)), max(1, round(frame.shape[0] * scale))
        yield np.asarray(cv2.resize(frame, size, interpolation=cv2.INTER_AREA), np.uint8)


def _paletted(frames: Iterable[Frame]) -> Iterator[Image.Image]:
    """Frames share a palette while it serves, and are not dithered, so what stands still is stored only once."""
    palette, before = None, None
    for frame in frames:
        image = to_image(frame)
        if palette is None or before is None or _error(image, palette, before) > STALE_PALETTE_ERROR:
            palette = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
        yield image.quantize(palette=palette, dither=Image.Dither.NONE)
        before = image


def _error(image: Image.Image, palette: Image.Image, before: Image.Image) -> float:
    pixels = np.asarray(image)
    changed = np.ascontiguousarray(pixels[::2, ::2][(pixels[::2, ::2] != np.asarray(before)[::2, ::2]).any(axis=2)])
    if not changed.size:
        return 0
    shown = Image.fromarray(changed[None]).quantize(palette=palette, dither=Image.Dither.NONE).convert("RGB")
    return float(cv2.absdiff(np.asarray(shown), changed[None]).max(axis=2).mean())
