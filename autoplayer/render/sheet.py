"""A pack's contact sheet: its stored board, and each kind with its pictures, its count and its nearest look-alike."""

import math
from collections import Counter
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from autoplayer.devices import Frame
from autoplayer.game.rules import Rules
from autoplayer.language import _, english
from autoplayer.render.overlay import DOUBT, plain_font
from autoplayer.render.pack_text import role_in_words
from autoplayer.render.palette import Colour, kind_colour
from autoplayer.render.stored_board import draw_stored_board
from autoplayer.render.wording import pictures_in_words
from autoplayer.vision.pack import Kind, Pack, Role
from autoplayer.vision.pack.learn import LookAlike, look_alikes
from autoplayer.vision.pack.names import lettered
from autoplayer.vision.pictures import from_image, to_image

PAPER, CARD, INK, FAINT, ALARM = (232, 234, 238), (255, 255, 255), (20, 20, 24), (105, 110, 120), (205, 25, 25)
SHEET_WIDTH, PICTURE, GAP, LINE = 1240, 64, 8, 20
TEXT_SIZE = 14
PICTURES_A_ROW = 15
WIDE_FONTS = (
    "msyh.ttc",
    "PingFang.ttc",
    "Hiragino Sans GB.ttc",
    "NotoSansCJK-Regular.ttc",
    "wqy-microhei.ttc",
    "wqy-zenhei.ttc",
    "simsun.ttc",
)
"""Fonts with Chinese letters that systems come with. Pillow's own has Latin letters only."""


def contact_sheet(pack: Pack) -> Frame:
    nearest, family = look_alikes(pack), Rules(groups=pack.groups).family
    sizes = Counter[int]()
    for kind in pack.kinds:
        sizes[family(kind.number)] += kind.count
    cards = [_card(pack, kind, nearest.get(kind.number), sizes[family(kind.number)] % 2 == 1) for kind in pack.kinds]
    title = _("{pack}: {pictures}. Red marks a doubt, an odd count, or a look-alike that may be the same picture.")
    parts = [_line(title.format(pack=pack.name, pictures=pictures_in_words(len(pack.kinds))), INK)]
    if pack.board:
        caption = _(
            "The board last calibrated, and the ring of cells around it. Correct a cell with: "
            "autoplayer packs edit PACK --cell r2c5 PICTURE (or new, empty, obstacle, same)"
        )
        parts.append(_line(caption, FAINT))
        parts += [_line(_("In doubt: {doubt}").format(doubt=_(doubt)), ALARM) for doubt in pack.board.doubts]
        parts.append(draw_stored_board(pack, pack.board, SHEET_WIDTH - 2 * GAP, PAPER))
    return from_image(_laid_out([[part] for part in parts] + _in_rows(cards)))


def _in_rows(cards: list[Image.Image]) -> list[list[Image.Image]]:
    rows: list[list[Image.Image]] = []
    for card in cards:
        if not rows or sum(each.width + GAP for each in (*rows[-1], card)) + GAP > SHEET_WIDTH:
            rows.append([])
        rows[-1].append(card)
    return rows


def _laid_out(rows: list[list[Image.Image]]) -> Image.Image:
    heights = [max(part.height for part in row) + GAP for row in rows]
    width = max(sum(part.width + GAP for part in row) for row in rows) + GAP
    sheet, top = Image.new("RGB", (width, sum(heights) + GAP), PAPER), GAP
    for row, height in zip(rows, heights, strict=True):
        left = GAP
        for part in row:
            sheet.paste(part, (left, top))
            left += part.width + GAP
        top += height
    return sheet


def _line(text: str, ink: Colour) -> Image.Image:
    line = Image.new("RGB", (SHEET_WIDTH - 2 * GAP, LINE), PAPER)
    _write(ImageDraw.Draw(line), (0, 0), text, ink, line.width)
    return line


def _card(pack: Pack, kind: Kind, nearest: LookAlike | None, odd: bool) -> Image.Image:
    shown = lettered(kind)
    last = GAP + min(len(shown), PICTURES_A_ROW) * (PICTURE + GAP) + 2 * GAP
    height = 2 * LINE + GAP + math.ceil(len(shown) / PICTURES_A_ROW) * (PICTURE + LINE + GAP)
    card = Image.new("RGB", (last + PICTURE + 3 * GAP, height), CARD)
    pen, room = ImageDraw.Draw(card), card.width - 2 * GAP
    pen.rectangle((0, 0, card.width, LINE + 2), kind_colour(kind.number) if kind.role is Role.TILE else PAPER)
    _write(pen, (GAP, 2), f"{kind.number}  {kind.name}", INK, room)

    doubted = pack.board.doubtful.intersection(pack.board.cells_of([kind.number])) if pack.board else ()
    facts = [_("count {count}").format(count=kind.count) if kind.count else _("not counted")]
    facts += [_("{count} in doubt").format(count=len(doubted))] if doubted else []
    facts += [role_in_words(kind.role)] if kind.role is not Role.TILE else []
    groups = (",".join(map(str, group)) for group in pack.groups if kind.number in group)
    facts += [_("group {numbers}").format(numbers=numbers) for numbers in groups]
    alarming = doubted or (odd and kind.role is Role.TILE)
    _write(pen, (GAP, LINE + 5), _(", ").join(facts), ALARM if alarming else FAINT, room)
    if doubted:
        pen.rectangle((0, 0, card.width - 1, card.height - 1), outline=DOUBT, width=3)

    top = 2 * LINE + GAP
    for place, (letter, picture) in enumerate(shown.items()):
        row, col = divmod(place, PICTURES_A_ROW)
        x, y = GAP + col * (PICTURE + GAP), top + row * (PICTURE + LINE + GAP)
        card.paste(_thumbnail(picture.pixels, pack), (x, y))
        _write(pen, (x, y + PICTURE + 3), f"{kind.number}{letter}", INK, PICTURE)
    if nearest:
        pen.line((last - 12, top, last - 12, top + PICTURE + LINE), PAPER, 2)
        card.paste(_thumbnail(nearest.picture.pixels, pack), (last, top))
        caption = _("nearest {number}").format(number=nearest.number)
        ink = ALARM if nearest.too_close else FAINT
        _write(pen, (last, top + PICTURE + 3), caption, ink, PICTURE + 3 * GAP)
    return card


def _thumbnail(pixels: Frame, pack: Pack) -> Image.Image:
    width, height = (max(1, round(PICTURE * side / max(pack.pitch))) for side in pack.pitch)
    return to_image(pixels).resize((width, height), Image.Resampling.LANCZOS)


def _write(pen: ImageDraw.ImageDraw, place: tuple[int, int], text: str, ink: Colour, room: int) -> None:
    """One line, cut to `room` pixels. It is in English where the system has no font for it."""
    font = None if text.isascii() else _wide_font()
    if font is None:
        font, text = plain_font(TEXT_SIZE), english(text).encode("ascii", "replace").decode()
    text = "".join(letter if letter.isprintable() else " " for letter in text[:room])
    while font.getlength(text) > room:
        text = text[:-1]
    pen.text(place, text, ink, font)


@lru_cache
def _wide_font() -> ImageFont.ImageFont | ImageFont.FreeTypeFont | None:
    for name in WIDE_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, TEXT_SIZE)
    return None
