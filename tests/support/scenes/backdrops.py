"""What lies behind a board, and the desktop around its window."""

from importlib.resources import files

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageOps

from tests.support.scenes import art

_PHOTOGRAPHS = "astronaut.png", "chelsea.png", "coffee.png", "motorcycle_left.png", "rocket.jpg", "ihc.png"


def colour(rng, low=0, high=256):
    return tuple(rng.integers(low, high, 3).tolist())


def words(rng, length):
    return "".join(rng.choice(list("etaoinshrdlucmfw    "), length))


def flat(rng, size):
    return Image.new("RGB", size, colour(rng, *[(0, 256), (225, 256), (0, 60)][rng.integers(3)]))


def gradient(rng, size):
    return Image.fromarray(cv2.resize(rng.integers(30, 240, (3, 3, 3), np.uint8), size, interpolation=cv2.INTER_CUBIC))


def photograph(rng, size):
    """Clouds of colour with sharp things in them, crowded toward the bottom as in a landscape."""
    pixels = np.array(gradient(rng, size), np.float32)
    for cells, strength in ((8, 25), (30, 12), (120, 7)):
        pixels += cv2.resize(rng.normal(0, strength, (cells, cells, 3)).astype(np.float32), size)
    picture = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    for thing in art.things(rng)[:6] * int(rng.integers(1, 12)):
        side = int(rng.integers(20, 200))
        thing = thing.rotate(rng.uniform(0, 360)).resize((side, side))
        place = int(rng.uniform(0, size[0]) - side / 2), int(size[1] * rng.uniform(0, 1) ** 0.4 - side / 2)
        picture.paste(thing, place, thing)
    return picture


def wallpaper(rng, size):
    """A small texture, repeated."""
    period = int(rng.choice([16, 32, 50, 64, 100, 128]))
    grain = cv2.resize(rng.normal(0, rng.uniform(4, 22), (period // 4, period // 4)), (period, period))
    motif = (grain[..., None] + colour(rng, 40, 200)).clip(0, 255).astype(np.uint8)
    return Image.fromarray(np.tile(motif, (size[1] // period + 1, size[0] // period + 1, 1))[: size[1], : size[0]])


def real_photograph(rng, size):
    """Part of one of scikit-image's sample photographs."""
    name = _PHOTOGRAPHS[rng.integers(len(_PHOTOGRAPHS))]
    with Image.open(files("skimage") / "data" / name) as picture:
        return ImageOps.fit(picture.convert("RGB"), size, bleed=rng.uniform(0, 0.15), centering=rng.random(2).tolist())


BACKDROPS = {draw.__name__: draw for draw in (flat, gradient, photograph, wallpaper, real_photograph)}


def add_controls(rng, window, board):
    """A title, a timer and a row or column of equal buttons, as close to the `board` box as games put them."""
    draw = ImageDraw.Draw(window)
    left, top, right, bottom = board
    label = art.ascii_font(art.LATIN_FONT, 14)
    draw.rectangle((0, 0, window.width, 24), fill=colour(rng, 120))
    draw.text((8, 4), words(rng, 24), fill="black", font=label)
    gap = int(rng.integers(8, 40))
    if rng.random() < 0.5:
        draw.rounded_rectangle((left, bottom + gap, right, bottom + gap + 16), 8, colour(rng), "white", 2)
    draw.text((left, top - gap - 16), f"Score {rng.integers(9000)}   Time 00:00", fill=colour(rng), font=label)
    width, height, step, paint = *rng.integers((40, 24, 4), (90, 50, 30)).tolist(), colour(rng)
    in_a_column = rng.random() < 0.5
    for index in range(rng.integers(6)):
        x = right + gap if in_a_column else left + index * (width + step)
        y = top + index * (height + step) if in_a_column else bottom + gap + 24
        draw.rounded_rectangle((x, y, x + width, y + height), 6, paint, "black")
        draw.text((x + width / 2, y + height / 2), words(rng, 4), fill="white", font=label, anchor="mm")


def desktop(rng, size):
    """Icons, of which some are the same, and windows of prose and of terminal text."""
    screen = (gradient, photograph)[rng.integers(2)](rng, size)
    draw = ImageDraw.Draw(screen)
    icons = art.things(rng)[: rng.integers(6, 30)]
    for row, col in np.ndindex(size[1] // 100, int(rng.integers(1, 5))):
        icon = icons[rng.integers(len(icons))].resize((48, 48))
        screen.paste(icon, (24 + 88 * col, 20 + 100 * row), icon)
        draw.text((20 + 88 * col, 72 + 100 * row), words(rng, 8), fill="white", font=art.ascii_font(art.CJK_FONT, 12))
    for name, paper, ink in ((art.CJK_FONT, "white", "black"), (art.MONO_FONT, "black", "lightgrey")):
        x, y = int(rng.integers(size[0] - 300)), int(rng.integers(size[1] // 2))
        draw.rectangle((x, y, x + 560, y + 520), fill=paper)
        for line in range(28):
            draw.text((x + 8, y + 8 + 18 * line), words(rng, rng.integers(64)), fill=ink, font=art.ascii_font(name, 14))
    return screen
