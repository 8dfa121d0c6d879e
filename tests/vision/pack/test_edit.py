import pytest

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Board
from autoplayer.vision.pack import Role, edit
from autoplayer.vision.pack.learn import extend_pack, look_alikes, make_pack
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading
from tests.support.packs import pack_of, screenshot


@pytest.fixture
def scene():
    return screenshot(theme="ivory")


def relabelled(board, changes):
    return Board.of([changes.get(value, value) for value in row] for row in board.grid)


def test_merged_kinds_read_as_the_first(scene):
    a, b, c, *_ = scene.board.counts()
    pack = edit.merged(edit.grouped(pack_of(scene), [b, c]), [a, b])
    assert read_board(scene.frame, pack=pack).board == relabelled(scene.board, {b: a})
    assert pack.groups == (tuple(sorted((a, c))),)


def test_look_alikes_that_were_read_as_one_can_be_split(scene):
    a, b, *_ = scene.board.counts()
    pack = make_pack(scene.frame, Reading(relabelled(scene.board, {b: a}), scene.lattice))
    board = read_board(scene.frame, pack=edit.split(pack, [f"{a}b"])).board
    new = pack.next_number
    assert board in (relabelled(scene.board, {b: new}), relabelled(scene.board, {a: new, b: a}))


def test_marked_kinds_read_as_obstacles_and_as_empty(scene):
    a, b, *_ = scene.board.counts()
    pack = edit.marked(edit.marked(pack_of(scene), [a], Role.OBSTACLE), [b], Role.EMPTY)
    assert read_board(scene.frame, pack=pack).board == relabelled(scene.board, {a: OBSTACLE, b: EMPTY})


def test_one_tile_under_two_numbers_is_pointed_out(scene):
    cell, kind = next(iter(scene.board.tiles().items()))
    nearest = look_alikes(make_pack(scene.frame, Reading(scene.board.with_cells({cell: 99}), scene.lattice)))
    assert {number: alike.number for number, alike in nearest.items() if alike.too_close} == {99: kind, kind: 99}


def test_a_doubtful_cell_does_not_spoil_a_known_kind(scene):
    pack, (cell, kind) = pack_of(scene), next(iter(scene.board.tiles().items()))
    misread = scene.board.with_cells({cell: next(other for other in scene.board.counts() if other != kind)})
    extended = extend_pack(pack, scene.frame, Reading(misread, scene.lattice, frozenset({cell}), ("unsure",)))
    assert len(extended.pictures) == len(pack.pictures)


@pytest.mark.parametrize(
    ("labels", "fault"),
    [
        ("{}", "as the sheet does"),
        ("{}z", "no sample z"),
        ("{}a", "no sample left"),
        ("99a", "no picture"),
        pytest.param("9" * 5000 + "a", "no picture", id="too long for int"),
    ],
)
def test_a_split_that_cannot_be_made_is_refused(scene, labels, fault):
    pack = pack_of(scene)
    with pytest.raises(BadInput, match=fault):
        edit.split(pack, [labels.format(pack.kinds[0].number)])
