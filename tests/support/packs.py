"""Screenshots of the practice game with their truth, for the tests of packs and of what draws a reading."""

from functools import cache

import numpy as np

from autoplayer.game.board import Cell
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack.learn import make_pack
from autoplayer.vision.pictures import save_picture
from autoplayer.vision.reading import Reading
from tests.support.practice import play_until
from tests.support.scenes.boards import Scene


@cache
def screenshot(*, left=None, desktop=(720, 540), **settings):
    """A game on a desktop, played until `left` tiles remain. Callers share the frame, so it is read-only."""
    game = SimulatedDesktop(Settings(**{"rows": 6, "cols": 8, "tile_size": 44} | settings), size=desktop)
    if left:
        play_until(game, lambda: len(game.board.tiles()) <= left)
    game.sleep(1)
    first, next_ = game.centre(Cell(0, 0)), game.centre(Cell(1, 1))
    frame = game.grab(game.areas()[0]).frame
    frame.flags.writeable = False
    return Scene(
        frame, game.board, Lattice(first, *np.subtract(next_, first).tolist(), game.board.rows, game.board.cols)
    )


def truth(scene):
    return Reading(scene.board, scene.lattice)


def pack_of(scene):
    """Its kinds carry the scene's own numbers."""
    return make_pack(scene.frame, truth(scene))


def saved(path, **settings):
    save_picture(path, screenshot(**settings).frame)
    return str(path)


def bare_desktop():
    return np.full((300, 400, 3), (120, 90, 60), np.uint8)
