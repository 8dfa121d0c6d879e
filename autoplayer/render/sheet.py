"""A pack's contact sheet: each kind with its pictures, its count and its nearest look-alike."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from string import ascii_lowercase

from PIL import Image, ImageDraw, ImageFont

from autoplayer.devices import Frame
from autoplayer.game.rules import Rules
from autoplayer.render.palette import kind_colour
from autoplayer.vision.pack import Kind, Pack, Role
from autoplayer.vision.pack.learn import LookAlike, look_alikes
from autoplayer.vision.pictures import from_image, to_image

PAPER, CARD, INK, FAINT, ALARM = (232, 234, 238), (255, 255, 255), (20, 20, 24), (105, 110, 120), (205, 25, 25)
SHEET_WIDTH, PICTURE, GAP, LINE = 1240, 64, 8, 20
TEXT_SIZE = 14
WIDE_FONTS = ("msyh.ttc", "PingFang.ttc", "Hiragino Sans GB.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc")
"""Fonts with Chinese letters that systems come with. Pillow's own has Latin letters only."""


def contact_sheet(pack: Pack) -> Frame:
    nearest, family = look_alikes(pack), Rules(groups=pack.groups).family
    sizes = Counter[int]()
    for kind in pack.kinds:
        sizes[family(kind.number)] += kind.count
    cards = [_card(pack, kind, nearest.get(kind.number), sizes[family(kind.number)] % 2 == 1) for kind in pack.kinds]

    places, left, top = [], GAP, GAP + LINE + GAP
    for card in cards:
        if left > GAP and left + card.width + GAP > SHEET_WIDTH:
            left, top = GAP, top + card.height + GAP
        places.append((left, top))
        left += card.width + GAP
    width = max(SHEET_WIDTH, *(card.width + 2 * GAP for card in cards))
    sheet = Image.new("RGB", (width, top + cards[-1].height + GAP), PAPER)
    for card, place in zip(cards, places, strict=True):
        sheet.paste(card, place)
    title = f"{pack.name}: {len(pack.kinds)} kinds. Red marks an odd count, or a look-alike that may be the same tile."
    _write(ImageDraw.Draw(sheet), (GAP, GAP), title, INK, width)
    return from_image(sheet)


def _card(pack: Pack, kind: Kind, nearest: LookAlike | None, odd: bool) -> Image.Image:
    shown = dict(zip(ascii_lowercase, kind.pictures, strict=False))
    last = GAP + len(shown) * (PICTURE + GAP) + 2 * GAP
    card = Image.new("RGB", (last + PICTURE + 3 * GAP, 3 * LINE + PICTURE + 2 * GAP), CARD)
    pen, room = ImageDraw.Draw(card), card.width - 2 * GAP
    pen.rectangle((0, 0, card.width, LINE + 2), kind_colour(kind.number) if kind.role is Role.TILE else PAPER)
    _write(pen, (GAP, 2), f"{kind.number}  {kind.name}", INK, room)

    facts = [f"count {kind.count}" if kind.count else "not counted"]
    facts += [kind.role] if kind.role is not Role.TILE else []
    facts += [f"group {','.join(map(str, group))}" for group in pack.groups if kind.number in group]
    _write(pen, (GAP, LINE + 5), ", ".join(facts), ALARM if odd and kind.role is Role.TILE else FAINT, room)

    top = 2 * LINE + GAP
    for place, (letter, picture) in enumerate(shown.items()):
        left = GAP + place * (PICTURE + GAP)
        card.paste(_thumbnail(picture.pixels, pack), (left, top))
        _write(pen, (left, top + PICTURE + 3), f"{kind.number}{letter}", INK, PICTURE)
    if nearest:
        pen.line((last - 12, top, last - 12, top + PICTURE + LINE), PAPER, 2)
        card.paste(_thumbnail(nearest.picture.pixels, pack), (last, top))
        ink = ALARM if nearest.too_close else FAINT
        _write(pen, (last, top + PICTURE + 3), f"nearest {nearest.number}", ink, PICTURE + 3 * GAP)
    return card


def _thumbnail(pixels: Frame, pack: Pack) -> Image.Image:
    width, height = (max(1, round(PICTURE * side / max(pack.pitch))) for side in pack.pitch)
    return to_image(pixels).resize((width, height), Image.Resampling.LANCZOS)


def _write(pen: ImageDraw.ImageDraw, place: tuple[int, int], text: str, ink: tuple[int, int, int], room: int) -> None:
    """One line, cut to `room` pixels."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[:room])
    font = _font(latin=text.isascii())
    while font.getlength(text) > room:
        text = text[:-1]
    pen.text(place, text, ink, font)


@lru_cache
def _font(*, latin: bool) -> ImageFont.ImageFont | ImageFont.FreeTypeFont:
    for name in () if latin else WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, TEXT_SIZE)
    return ImageFont.load_default(TEXT_SIZE)
