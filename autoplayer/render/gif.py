"""Animated GIFs that stay small."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.files import write_atomically
from autoplayer.vision.pictures import to_image

MAX_SIDE = 800
LAST_SECONDS = 2.0
COLOURS = 255  # Pillow needs the last one for "as in the frame before".
STALE_PALETTE_ERROR = 40
"""The mean error of the pixels that changed, in grey levels, past which a frame gets its own colours."""
SHORTEST_MILLISECONDS = 20  # Browsers slow down anything quicker.


def save_gif(path: Path, frames: Iterable[Frame], seconds_each: float, *, max_side: int = MAX_SIDE) -> None:
    """Write a GIF that loops. Every frame takes the size of the first, scaled down to `max_side` if need be."""
    images = list(_paletted(_resized(frames, max_side)))
    if not images:
        raise BadInput(f"there is no frame to put in {path}")
    seconds = [seconds_each] * (len(images) - 1) + [max(seconds_each, LAST_SECONDS)]
    durations = [max(SHORTEST_MILLISECONDS, round(each * 1000)) for each in seconds]
    data = io.BytesIO()
    images[0].save(data, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    write_atomically(path, data.getvalue())


def _resized(frames: Iterable[Frame], max_side: int) -> Iterator[Frame]:
    size = None
    for frame in frames:
        if size is None:
            scale = min(1, max_side / max(frame.shape[:2]))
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
