"""A frame made of sprites over a backdrop, which repaints only what differs from the last one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from autoplayer.devices import Frame, crop
from autoplayer.geometry import Region

OPAQUE = 255


@dataclass(frozen=True, eq=False)
class Sprite:
    """A picture that is laid over another as `colour + other * clear`."""

    colour: Frame
    clear: Frame

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        pixels = np.asarray(image.convert("RGBa"))
        return cls(np.ascontiguousarray(pixels[..., 2::-1]), np.repeat(OPAQUE - pixels[..., 3:], 3, axis=2))

    def at(self, x: int, y: int) -> "Stamp":
        height, width, _ = self.colour.shape
        return Stamp(self, x, y, x + width, y + height)

    def around(self, x: float, y: float) -> "Stamp":
        height, width, _ = self.colour.shape
        return self.at(int(x - width / 2 + 0.5), int(y - height / 2 + 0.5))


class Stamp(NamedTuple):
    sprite: Sprite
    x: int
    y: int
    right: int
    bottom: int


class Canvas:
    """Three layers: a backdrop, the stamps that mostly lie still, and a few that fly over those."""

    def __init__(self, width: int, height: int) -> None:
        self.bounds = Region(0, 0, width, height)
        self.frame: Frame = np.zeros((height, width, 3), np.uint8)
        # The still stamps are flattened apart from the backdrop, so that a moving backdrop costs one blend.
        self._flat = Sprite(np.zeros_like(self.frame), np.full_like(self.frame, OPAQUE))
        self._ground = np.zeros_like(self.frame)
        self._backdrop: Frame | None = None
        self._still: Sequence[Stamp] = []
        self._flying: Sequence[Stamp] = []

    def paint(self, backdrop: Frame, still: Sequence[Stamp], flying: Sequence[Stamp]) -> list[Region]:
        """Lay the stamps over `backdrop`, first to last, and give the parts of the frame that changed."""
        still = list(dict.fromkeys(still))  # A stamp laid twice would darken its shadow, unseen by the sets below.
        changed = [] if still == self._still else merged(self._regions({*still} ^ {*self._still}))
        for region in changed:
            self._flatten(still, region)
        if backdrop is not self._backdrop:
            changed = [self.bounds]
        for region in changed:
            _blend(crop(backdrop, region), self._flat, region, crop(self._ground, region))
        for region in (*changed, *self._regions(self._flying)):
            crop(self.frame, region)[:] = crop(self._ground, region)
        for sprite, source, part in _parts(flying, self.bounds):
            target = crop(self.frame, part)
            _blend(target, sprite, source, target)
        flown = [] if flying == self._flying else self._regions({*flying, *self._flying})
        self._backdrop, self._still, self._flying = backdrop, still, flying
        return [*changed, *flown]

    def _regions(self, stamps: Iterable[Stamp]) -> list[Region]:
        return [part for _, _, part in _parts(stamps, self.bounds)]

    def _flatten(self, stamps: Sequence[Stamp], region: Region) -> None:
        crop(self._flat.colour, region).fill(0)
        crop(self._flat.clear, region).fill(OPAQUE)
        for sprite, source, part in _parts(stamps, region):
            colour, clear = crop(self._flat.colour, part), crop(self._flat.clear, part)
            _blend(colour, sprite, source, colour)
            cv2.multiply(clear, crop(sprite.clear, source), clear, 1 / OPAQUE)


def merged(regions: Iterable[Region]) -> list[Region]:
    """Regions that hold all of these, with any two joined where that adds no area to paint."""
    result: list[Region] = []
    for x, y, width, height in sorted(regions):
        for index, (left, top, across, down) in enumerate(result):
            both_top = min(y, top)
            both_across, both_down = max(x + width - left, across), max(y + height, top + down) - both_top
            if both_across * both_down <= width * height + across * down:
                result[index] = Region(left, both_top, both_across, both_down)
                break
        else:
            result.append(Region(x, y, width, height))
    return result


def _parts(stamps: Iterable[Stamp], region: Region) -> Iterator[tuple[Sprite, Region, Region]]:
    """What each stamp has inside `region`: its sprite, that part of the sprite, and where it lies."""
    left, top, right, bottom = region.x, region.y, region.right, region.bottom
    for sprite, x, y, end_x, end_y in stamps:
        if x < right and end_x > left and y < bottom and end_y > top:
            from_x, from_y = max(x, left), max(y, top)
            width, height = min(end_x, right) - from_x, min(end_y, bottom) - from_y
            yield sprite, Region(from_x - x, from_y - y, width, height), Region(from_x, from_y, width, height)


def _blend(under: Frame, sprite: Sprite, source: Region, out: Frame) -> None:
    cv2.multiply(under, crop(sprite.clear, source), out, 1 / OPAQUE)
    cv2.add(out, crop(sprite.colour, source), out)
