"""How a made-up game draws a cell."""

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from tests.support.scenes.backdrops import colour

FACES = ("plate", "bevel", "grid", "block", "glass", "bare")
HIGHLIGHTS = ("tint", "border", "face", "fade")
_OVERSAMPLING = 3


class Style:
    """One game's tiles, `size` pixels each with their gap."""

    def __init__(self, rng, face, size, *, full_bleed=False):
        self.face, self.size = face, size
        self._canvas = width, height = size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING
        gap = 0 if face in ("grid", "block") else rng.choice([0.0, 0.02, 0.05, 0.09]) * width
        self._box = gap, gap, width - 1 - gap, height - 1 - gap
        self._radius = rng.uniform(0, 0.2) * width * (face in ("plate", "glass"))
        self._paint, self._line = colour(rng, 205), colour(rng, 0, 170)
        self._thickness = max(_OVERSAMPLING, round(width * rng.uniform(0.01, 0.05)))
        fill = 0.93 if full_bleed else rng.uniform(0.8, 1) if face == "bare" else rng.uniform(0.6, 0.9)
        self._art = round((width - 2 * gap) * fill), round(min(height - 2 * gap, 1.25 * width) * fill)
        self._accent = [(255, 40, 40), (40, 90, 255), (255, 200, 0)][rng.integers(3)]
        self.depth = round(size[0] * 0.1) * (face == "block")

    def tile(self, picture, highlight=None):
        """`picture` is None for a blank face."""
        tile = self._plate(self._accent if highlight == "face" else self._paint)
        if picture is not None:
            picture = picture.resize(self._art)
            tile.alpha_composite(picture, ((tile.width - picture.width) // 2, (tile.height - picture.height) // 2))
        if highlight == "tint":
            tile = ImageChops.multiply(tile, Image.new("RGBA", tile.size, tuple(128 + c // 2 for c in self._accent)))
        elif highlight == "border":
            ImageDraw.Draw(tile).rectangle(self._box, outline=self._accent, width=tile.width // 12)
        elif highlight == "fade":
            tile.putalpha(tile.getchannel("A").point(lambda alpha: alpha * 0.6))
        return tile.resize(self.size, Image.Resampling.BOX)

    def slot(self):
        """What some games leave in an empty cell."""
        tile = Image.new("RGBA", self._canvas)
        ImageDraw.Draw(tile).rounded_rectangle(self._box, self._radius, (0, 0, 0, 40), self._line, _OVERSAMPLING)
        return tile.resize(self.size, Image.Resampling.BOX)

    def obstacle(self):
        """A brick wall."""
        tile = Image.new("RGBA", self._canvas)
        draw = ImageDraw.Draw(tile)
        draw.rectangle(self._box, (55, 50, 50))
        xs, ys = np.linspace(self._box[0], self._box[2], 5), np.linspace(self._box[1], self._box[3], 4)
        for row, start, stop in ((0, 0, 2), (0, 2, 4), (1, 0, 1), (1, 1, 3), (1, 3, 4), (2, 0, 2), (2, 2, 4)):
            draw.rectangle((xs[start] + 3, ys[row] + 3, xs[stop] - 3, ys[row + 1] - 3), (140, 120, 110))
        return tile.resize(self.size, Image.Resampling.BOX)

    def side(self):
        """The thickness of a block, drawn `depth` pixels below and to the right of its face."""
        return Image.new("RGBA", self.size, self._line)

    def _plate(self, paint):
        tile = Image.new("RGBA", self._canvas)
        draw = ImageDraw.Draw(tile)
        left, top, right, bottom = self._box
        if self.face == "glass":
            draw.rounded_rectangle(self._box, self._radius, (*paint, 90))
        elif self.face == "bevel":
            draw.polygon([(left, top), (right, top), (left, bottom)], "white")
            draw.polygon([(right, bottom), (right, top), (left, bottom)], self._line)
            edge = 1.5 * self._thickness
            draw.rectangle((left + edge, top + edge, right - edge, bottom - edge), paint)
        elif self.face != "bare":
            draw.rounded_rectangle(self._box, self._radius, paint, self._line, self._thickness)
        elif paint == self._accent:
            draw.rectangle(self._box, paint)
        return tile
