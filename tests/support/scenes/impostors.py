"""Grids that are not this game. Each takes a generator and gives rows of pictures, None where a cell is bare."""

import numpy as np
from PIL import Image

from tests.support.scenes import art, backdrops
from tests.support.scenes.boards import as_frame
from tests.support.scenes.tiles import FACES, Style

_INK = (30, 30, 30)


def _label(text, ink=_INK):
    return art.glyph(str(text), ink, art.LATIN_FONT, 100 if len(str(text)) < 2 else 160 // len(str(text)))


def _rows(pictures, cols):
    return [pictures[start : start + cols] for start in range(0, len(pictures), cols)]


def calendar(rng):
    first = int(rng.integers(7))
    days = [*range(31 - first, 31), *range(1, 32), *range(1, 12)][:42]
    return _rows([_label(text) for text in [*"SMTWTFS", *days]], 7)


def keyboard(rng):
    return _rows([_label(key) for key in "1234567890QWERTYUIOPASDFGHJKL;ZXCVBNM,./"], 10)


def icons(rng):
    """A file manager: folders first, then files of a few types."""
    types = art.things(rng)[:7]
    files = rng.choice(6, 34, p=[0.45, 0.25, 0.12, 0.08, 0.05, 0.05]) + 1
    return _rows([types[index] for index in [0] * 6 + files.tolist()], 8)


def spreadsheet(rng):
    columns = [rng.integers(0, top, 12) for top in rng.choice([2, 5, 10, 100], 7)]
    return [[_label(number), *map(_label, row)] for number, row in enumerate(np.transpose(columns), 1)]


def level_picker(rng):
    opened = int(rng.integers(1, 16))
    return _rows([_label(level) if level <= opened else art.emoji(0x1F512) for level in range(1, 25)], 6)


def chess(rng):
    squares = list("♜♞♝♛♚♝♞♜" + "♟" * 8 + " " * 32 + "♙" * 8 + "♖♘♗♕♔♗♘♖")
    for _ in range(rng.integers(25)):
        start, stop = rng.integers(64, size=2)
        if squares[start] != " ":
            squares[start], squares[stop] = " ", squares[start]
    return _rows([art.glyph(piece, _INK, art.LATIN_FONT) for piece in squares], 8)


def minesweeper(rng):
    mines = np.pad(rng.random((12, 16)) < 0.18, 1)
    near = sum(np.roll(mines, (down - 1, across - 1), (0, 1)) for down, across in np.ndindex(3, 3))
    marks = [None, *(_label(count, backdrops.colour(rng, 0, 180)) for count in range(1, 10))]
    opened = rng.integers(6, 17)
    return [
        [
            None if col > opened else art.emoji(0x1F6A9) if mines[row, col] else marks[near[row, col]]
            for col in range(1, 17)
        ]
        for row in range(1, 13)
    ]


def game_2048(rng):
    return _rows([_label(2**power) if power else None for power in rng.geometric(0.3, 16) - 1], 4)


def match_three(rng):
    gems = art.things(rng)[: rng.integers(5, 8)]
    grid = np.full((10, 10), -1)
    for row, col in np.ndindex(8, 8):
        runs = {a for a, b in (grid[row : row + 2, col + 2], grid[row + 2, col : col + 2]) if a == b}
        grid[row + 2, col + 2] = rng.choice([gem for gem in range(len(gems)) if gem not in runs])
    return [[gems[gem] for gem in row] for row in grid[2:, 2:]]


def sudoku(rng):
    digits, shown = rng.permutation(9) + 1, rng.uniform(0.35, 1)
    cells = [digits[(3 * row + row // 3 + col) % 9] for row, col in np.ndindex(9, 9)]
    return _rows([_label(digit) if rng.random() < shown else None for digit in cells], 9)


def sorted_tiles(rng):
    """Every tile of a real game, laid out in order before the deal."""
    pictures = art.mahjong(rng)[:24]
    order = np.repeat(range(24), 4) if rng.random() < 0.5 else np.tile(range(24), 4)
    return _rows([pictures[index] for index in order], int(rng.choice([8, 12, 16])))


IMPOSTORS = {
    lay_out.__name__: lay_out
    for lay_out in (
        *(calendar, keyboard, icons, spreadsheet, level_picker),
        *(chess, minesweeper, game_2048, match_three, sudoku, sorted_tiles),
    )
}


def draw_impostor(name, seed):
    rng = np.random.default_rng([seed, 2])
    rows = IMPOSTORS[name](rng)
    side = int(rng.integers(30, 70))
    style = Style(rng, FACES[rng.integers(3)], (side, side))
    window: Image.Image = backdrops.flat(rng, (side * len(rows[0]) + 160, side * len(rows) + 160))
    for row, pictures in enumerate(rows):
        for col, picture in enumerate(pictures):
            tile = style.tile(picture)
            window.paste(tile, (80 + col * side, 80 + row * side), tile)
    return as_frame(window)
