"""Sets of tile pictures: transparent squares of one size, some of them hard to tell apart.

They are drawn with Debian's fonts. Where one is missing, as on Windows, Pillow's own font and random marks stand in.
"""

from functools import cache
from itertools import product
from unittest import SkipTest

import numpy as np
from PIL import Image, ImageDraw, ImageFont

SIDE = 128
EMOJI_FONT, CJK_FONT, LATIN_FONT = "NotoColorEmoji.ttf", "wqy-microhei.ttc", "DejaVuSans-Bold.ttf"
MONO_FONT = "DejaVuSansMono.ttf"

_EMOJI_STRIKE = 109  # The one size at which the font has bitmaps.
_THINGS = [*range(0x1F345, 0x1F37B), *range(0x1F400, 0x1F43D)]
_FACES = [*range(0x1F600, 0x1F608), 0x1F609, 0x1F60B, *range(0x1F60D, 0x1F614), *range(0x1F61B, 0x1F61E)]
_FACES += [0x1F620, 0x1F621, 0x1F622, 0x1F624, 0x1F62D, 0x1F631, 0x1F633, 0x1F634, 0x1F635, 0x1F637]
_ONE_STROKE_APART = "大太犬天日目白百王玉主土木本禾米人入刀力工干千牛午田由甲申问间鸟乌今令兔免"
_INKS = [(200, 30, 30), (20, 130, 40), (30, 60, 200), (25, 25, 25), (225, 140, 0), (150, 40, 170)]


@cache
def _installed(name, size):
    try:
        # Left to choose, Pillow spaces letters in another way wherever libfribidi happens to be installed.
        return ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        return None


def font(name, size):
    """For words in other scripts, which must be legible. Without this very font the test is skipped."""
    if not (found := _installed(name, size)):
        raise SkipTest(f"the font {name} is not installed")
    return found


@cache
def ascii_font(name, size):
    return _installed(name, size) or ImageFont.load_default(size)


def fonts_installed():
    return all(_installed(name, _EMOJI_STRIKE) for name in (EMOJI_FONT, CJK_FONT, LATIN_FONT, MONO_FONT))


def _blank():
    picture = Image.new("RGBA", (SIDE, SIDE))
    return picture, ImageDraw.Draw(picture)


@cache
def emoji(code):
    if not (colour_font := _installed(EMOJI_FONT, _EMOJI_STRIKE)):
        return _blots(code)
    picture = Image.new("RGBA", (136, 128))
    ImageDraw.Draw(picture).text((0, 0), chr(code), font=colour_font, embedded_color=True)
    return picture.resize((SIDE, SIDE))


def _blots(code):
    """A heap of coloured shapes that depends on the code alone."""
    rng, (picture, draw) = np.random.default_rng(code), _blank()
    for radius in (52, 34, 26, 20, 14):
        x, y = rng.integers(radius + 4, SIDE - radius - 4, 2).tolist()
        corners, turn, ink = int(rng.choice([3, 4, 5, 40])), int(rng.integers(360)), rng.integers(0, 256, 3)
        draw.regular_polygon((x, y, radius), corners, turn, tuple(ink.tolist()), _INKS[3], width=2)
    return picture


def _write(draw, centre, text, ink, name, size):
    if text.isascii() or _installed(name, size):
        draw.text(centre, text, fill=ink, font=ascii_font(name, size), anchor="mm", stroke_width=1)
        return
    strokes = np.random.default_rng(ord(text)).integers(-2, 3, (6, 2, 2)) * size / 5 + centre
    for stroke in strokes:
        draw.line(stroke.ravel().tolist(), ink, size // 11)


def glyph(text, ink, name=CJK_FONT, size=116):
    picture, draw = _blank()
    _write(draw, (SIDE / 2, SIDE / 2), text, ink, name, size)
    return picture


def things(rng):
    return [emoji(code) for code in rng.permutation(_THINGS)[:42].tolist()]


def smileys(rng):
    return [emoji(code) for code in rng.permutation(_FACES).tolist()]


def characters(rng):
    ink = _INKS[rng.integers(4)]
    return [glyph(text, ink) for text in _ONE_STROKE_APART]


def letters(rng):
    ink = _INKS[rng.integers(4)]
    return [glyph(text, ink, LATIN_FONT) for text in rng.permutation(list("ABCDEFGHJKLMNOPQRSTUVWXYZ23456789"))]


def shapes(rng):
    """Few shapes in many colours, so that kinds differ by colour alone."""
    pictures = []
    for corners, ink in product(rng.permutation([3, 4, 5, 6, 40]).tolist(), _INKS):
        picture, draw = _blank()
        draw.regular_polygon((SIDE / 2, SIDE / 2, 60), corners, fill=ink, outline=(250, 250, 250), width=3)
        pictures.append(picture)
    return pictures


def mahjong(rng):
    """Pips that repeat within a face, and numerals that share their lower half."""
    pictures = []
    for count, round_pips in product(range(1, 10), (True, False)):
        picture, draw = _blank()
        for place in [[4], [1, 7], [0, 4, 8], [0, 2, 6, 8]][count - 1] if count < 5 else _pip_places(count):
            x, y = 22 + 42 * (place % 3), 22 + 42 * (place // 3)
            if round_pips:
                draw.ellipse((x - 17, y - 17, x + 17, y + 17), outline=_INKS[2], width=9)
            else:
                draw.rounded_rectangle((x - 7, y - 18, x + 7, y + 18), 5, fill=_INKS[1])
        pictures.append(picture)
    for numeral in "一二三四五六七八九":
        picture, draw = _blank()
        _write(draw, (64, 32), numeral, _INKS[3], CJK_FONT, 60)
        _write(draw, (64, 96), "萬", _INKS[0], CJK_FONT, 64)
        pictures.append(picture)
    pictures += [glyph(text, _INKS[index % 4]) for index, text in enumerate("中發東南西北")]
    return [pictures[index] for index in rng.permutation(len(pictures))]


def _pip_places(count):
    return [0, 2, 6, 8] + [3, 5] * (count > 5) + [1, 7] * (count > 7) + [4] * (count % 2)


def portraits(rng):
    """Opaque pictures that fill the whole face."""
    pictures = []
    for picture in things(rng):
        behind = Image.fromarray(rng.integers(0, 256, (3, 3, 3), np.uint8)).resize((SIDE, SIDE)).convert("RGBA")
        pictures.append(Image.alpha_composite(behind, picture.crop((14, 14, 114, 114)).resize((SIDE, SIDE))))
    return pictures


ART = {draw.__name__: draw for draw in (things, smileys, characters, letters, shapes, mahjong, portraits)}
