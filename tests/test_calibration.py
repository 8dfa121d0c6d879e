import pytest

from autoplayer.calibration import remember
from autoplayer.game.board import OBSTACLE, Board
from autoplayer.game.shift import Shift
from autoplayer.vision.pack import Settings, WrongPack, load_pack
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading
from tests.support.packs import screenshot, truth


def test_what_play_learned_is_kept_under_the_packs_own_numbers():
    scene = screenshot()
    a, b, c, *_ = scene.board.counts()
    remember("game", scene.frame, truth(scene), settings=Settings("Fruit", lane=False))
    renumbered = Reading(Board.of([kind + 100 for kind in row] for row in scene.board.grid), scene.lattice)
    learned = {"groups": ((a + 100, b + 100),), "obstacles": [c + 100]}
    remember("game", scene.frame, renumbered, settings=Settings(shift=Shift.UP), **learned)

    pack = load_pack("game")
    assert pack.settings == Settings("Fruit", False, Shift.UP)
    assert pack.groups == (tuple(sorted((a, b))),)
    blocked = {cell: OBSTACLE for cell, kind in scene.board.tiles().items() if kind == c}
    assert read_board(scene.frame, pack=pack).board == scene.board.with_cells(blocked)


def test_another_game_is_not_saved_into_a_pack():
    with pytest.raises(WrongPack):
        remember("ivory", screenshot().frame, truth(screenshot()))
