"""Draw the practice game in each theme, and save its tiles as the built-in packs.

Run `python templates/make_packs.py` when the game's art changes.
"""

from dataclasses import replace
from pathlib import Path

from autoplayer.devices import Frame
from autoplayer.game.board import Cell
from autoplayer.practice.settings import GROUPS, Settings, Theme
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack import Pack, save_pack
from autoplayer.vision.pack.learn import make_pack
from autoplayer.vision.reading import Reading

EVERY_PICTURE = {"rows": 8, "cols": 20, "obstacles": 8, "groups": len(GROUPS)}
PICTURES_A_KIND = 2
"""Enough to show where the background comes through, and keeps the wheel small."""


def deal(settings: Settings) -> tuple[Frame, Reading]:
    """A screenshot, and the game's own account of it, so that a pack's numbers are the game's."""
    desktop = SimulatedDesktop(settings, size=(1600, 900))
    first, next_ = desktop.centre(Cell(0, 0)), desktop.centre(Cell(1, 1))
    lattice = Lattice(first, next_.x - first.x, next_.y - first.y, settings.rows, settings.cols)
    return desktop.grab(desktop.areas()[0]).frame, Reading(desktop.board, lattice)


def theme_pack(theme: Theme) -> Pack:
    pack = make_pack(*deal(Settings(theme=theme, **EVERY_PICTURE)))
    kinds = tuple(replace(kind, pictures=kind.pictures[:PICTURES_A_KIND]) for kind in pack.kinds)
    return replace(make_pack(*deal(Settings(theme=theme))), kinds=kinds, groups=GROUPS)


if __name__ == "__main__":
    for theme in Theme:
        print(save_pack(theme_pack(theme), Path(__file__).parent / theme))
