from dataclasses import replace
from pathlib import Path

import pytest

from autoplayer.game.board import Board
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.geometry import Pixel
from autoplayer.preview import plan_reading, preview
from autoplayer.preview.drawing import drawing_paths
from autoplayer.solver import Verdict
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack import Settings, load_pack
from autoplayer.vision.reading import Reading
from tests.support.packs import screenshot

CROSSED = [[1, 2], [2, 1]]


@pytest.mark.parametrize(
    ("grid", "doubts", "verdict"),
    [
        (CROSSED, (), Verdict.UNSOLVABLE),
        (CROSSED, ("unsure",), Verdict.UNKNOWN),
        ([[1, 1], [2, 3]], (), Verdict.UNKNOWN),
    ],
)
def test_only_a_sure_read_with_even_counts_is_called_unsolvable(grid, doubts, verdict):
    reading = Reading(Board.of(grid), Lattice(Pixel(20, 20), 40, 40, 2, 2), doubts=doubts)
    assert plan_reading(reading, Rules(), 1).verdict is verdict


def test_a_flag_overrides_the_packs_rule_and_leaves_the_others():
    pack = replace(load_pack("orchard"), settings=Settings(lane=False, shift=Shift.DOWN))
    result = preview(screenshot().frame, pack=pack, shift=Shift.NONE, budget_seconds=0)
    assert (result.rules, result.plan) == (Rules(False, Shift.NONE, pack.groups), None)


def test_a_closing_slash_names_a_folder_though_the_name_has_a_dot():
    assert drawing_paths("v1.2/", [Path("game.png")]) == [Path("v1.2/game-read.png")]
