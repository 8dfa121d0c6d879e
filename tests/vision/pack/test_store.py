import json
import shutil
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Cell
from autoplayer.game.shift import Shift
from autoplayer.practice.settings import Theme
from autoplayer.vision.pack import Settings, list_packs, load_pack, save_pack, store

SAMPLE = Path(__file__).parent / "version-1"
MANIFEST = (SAMPLE / "pack.json").read_text(encoding="utf-8")
SAMPLE_2 = SAMPLE.with_name("version-2")
MANIFEST_2 = (SAMPLE_2 / "pack.json").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "game")


def test_the_frozen_sample_loads_and_is_written_back_the_same(tmp_path):
    pack = load_pack(SAMPLE)
    assert pack.settings == Settings("连连看", False, Shift.DOWN, 0.25)
    assert (pack.rows, pack.cols, pack.pitch, pack.groups) == (6, 8, (20, 24.5), ((1, 2),))
    assert [(kind.value, kind.name, len(kind.pictures)) for kind in pack.kinds] == [
        (1, "梅", 1),
        (2, "", 2),
        (OBSTACLE, "crate", 1),
    ]
    assert (save_pack(pack, tmp_path / "copy") / "pack.json").read_text(encoding="utf-8") == MANIFEST


def test_the_frozen_sample_of_version_3_loads_with_its_buttons_and_is_written_back_the_same(tmp_path):
    sample = SAMPLE.with_name("version-3")
    pack = load_pack(sample)
    assert [(each.role, each.name) for each in pack.buttons] == [("next", "下一关"), (None, "ok.png")]
    copy = save_pack(pack, tmp_path / "copy")
    assert (copy / "pack.json").read_bytes() == (sample / "pack.json").read_bytes()
    assert np.array_equal(load_pack(copy).buttons[0].picture.pixels, pack.buttons[0].picture.pixels)


def test_the_frozen_sample_of_version_2_loads_with_its_board_and_is_written_back_the_same(tmp_path):
    pack = load_pack(SAMPLE_2)
    board, values = pack.board, pack.board_values
    assert (board.rows, board.cols, board.doubtful, board.doubts) == (2, 3, {Cell(1, 2)}, ("two kinds look alike",))
    assert [[values[row, col] for col in range(3)] for row in range(2)] == [[1, 2, OBSTACLE], [EMPTY, 1, 2]]
    assert {values[cell] for cell in values if cell.row in (-1, 2) or cell.col in (-1, 3)} == {EMPTY}
    assert (board.cut(Cell(0, 1)) == pack.kinds[1].pictures[0].pixels).all()
    assert (save_pack(pack, tmp_path / "copy") / "pack.json").read_text(encoding="utf-8") == MANIFEST_2
    assert (load_pack(tmp_path / "copy").board.picture.pixels == board.picture.pixels).all()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"version": 2', '"version": 1', 'make "version" 2'),
        ("[0, 1, 2, 4, 0]", "[0, 1, 2, 4]", "rows of one length"),
        ("[0, 1, 2, 4, 0]", "[0, 1, -2, 4, 0]", "0, -1 or a picture's number"),
        ("[0, 1, 2, 4, 0]", "[0, 1, 2, 4, 0], [0, 1, 2, 4, 0]", "do not divide"),
        ('"r1c2"', "[1, 2]", "a list of cells"),
        ('"r1c2"', '"r1c9"', "the cell r1c9"),
        ('"doubts"', '"doubt"', 'use "doubts"'),
        ("board.png", "gone.png", 'take "board" out'),
        ("board.png", "../board.png", "not inside the pack"),
    ],
)
def test_a_damaged_board_is_named_with_its_fault(tmp_path, old, new, fault):
    folder = shutil.copytree(SAMPLE_2, tmp_path / "game")
    (folder / "pack.json").write_text(MANIFEST_2.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput, match=fault):
        load_pack(folder)


def test_the_cells_of_a_kind_that_was_removed_by_hand_are_in_doubt(tmp_path):
    folder = shutil.copytree(SAMPLE_2, tmp_path / "game")
    (folder / "pack.json").write_text(MANIFEST_2.replace('"number": 4', '"number": 5'), encoding="utf-8")
    board = load_pack(folder).board
    assert (board.labels[0, 2], board.doubtful) == (EMPTY, {Cell(0, 2), Cell(1, 2)})
    assert "some cells show a picture that is no longer in the pack" in board.doubts


def test_the_built_in_packs_store_no_board():
    assert [load_pack(theme).board for theme in Theme] == [None] * len(Theme)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_saved_by_notepad_loads(folder, encoding):
    (folder / "pack.json").write_text(MANIFEST, encoding=encoding, newline="\r\n")
    assert load_pack(folder / "pack.json").settings.window == "连连看"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"version": 1', '"version": 4, "new": 0', "upgrade autoplayer"),
        ('"rows": 6,', '"rows": 6', "not JSON at line 8"),
        ('"rows": 6,', "", 'no "rows"'),
        ('"rows": 6,', '"rows": 6, "rows": 7,', '"rows" twice'),
        ('"rows": 6', '"rows": true', "a whole number"),
        ('"shift"', '"shfit"', 'unknown field "shfit"; use "shift"'),
        ('"down"', '"gravity"', "one of none, down"),
        ("0.25", "NaN", "seconds"),
        ("[[1, 2]]", "[[1, 9]]", "names picture 9"),
        ("[[1, 2]]", "[[1, 2], [2, 4]]", "two groups"),
        ('"number": 2', '"number": 1', "2 entries have the number 1"),
        ('"number": 2', '"number": 10002', "from 1 to 9999"),
        ('["01.png"]', "[]", 'entry 1 of "kinds"'),
        ("01.png", "gone.png", "there is no file"),
        ("01.png", "pack.json", "not an image"),
        ("01.png", "../game/01.png", "not inside the pack"),
        ("01.png", "..\\\\01.png", "not inside the pack"),
        ('"01.png"', json.dumps(str(SAMPLE / "01.png")), "not inside the pack"),
        (MANIFEST, "[]", "between { and }"),
    ],
    ids=lambda text: text[:16],
)
def test_a_damaged_manifest_is_named_with_its_fault(folder, old, new, fault):
    (folder / "pack.json").write_text(MANIFEST.replace(old, new), encoding="utf-8")
    with pytest.raises(BadInput, match=r"pack\.json") as error:
        load_pack(folder)
    assert fault in str(error.value)


def test_a_bare_name_is_saved_where_the_same_word_finds_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert save_pack(load_pack(SAMPLE), "我的") == store.user_folder() / "我的"
    assert load_pack("我的").name == "我的"
    assert list(list_packs()) == [*sorted(Theme), "我的"]
    assert save_pack(load_pack(SAMPLE), "./here").resolve() == (tmp_path / "here").resolve()
    assert save_pack(load_pack("here"), "here") == Path("here")


def test_a_built_in_pack_is_changed_in_a_copy_of_the_users():
    save_pack(load_pack(SAMPLE), "ivory")
    assert len(load_pack("ivory").kinds) == 3
    assert len(load_pack(store.built_in_folder() / "ivory").kinds) > 3


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BadInput, match="names: ivory, meadow, orchard"):
        load_pack("ivroy")


@pytest.mark.parametrize("target", [".", "letter.txt"])
def test_what_is_not_a_pack_is_never_written_over(tmp_path, target):
    (tmp_path / "letter.txt").write_text("dear")
    with pytest.raises(BadInput, match="is not a pack"):
        save_pack(load_pack(SAMPLE), tmp_path / target)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["dear"]


def test_replacing_a_pack_removes_its_own_pictures_alone(folder):
    (folder / "mine.png").touch()
    pack = load_pack(folder)
    save_pack(replace(pack, kinds=pack.kinds[:2]), folder)
    assert (folder / "mine.png").exists()
    assert not (folder / "04.png").exists()


@pytest.mark.parametrize("step", ["save_picture", "write_atomically"])
def test_an_interrupted_write_leaves_things_as_they_were(folder, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    empty = folder.parent / "empty"
    empty.mkdir()
    monkeypatch.setattr(store, step, interrupt)
    for target in (folder, empty, folder.parent / "new"):
        with pytest.raises(KeyboardInterrupt):
            save_pack(load_pack("ivory"), target)
    assert len(load_pack(folder).kinds) == 3
    assert sorted(path.name for path in folder.parent.iterdir()) == ["empty", "game"]
    assert not any(empty.iterdir())


@pytest.mark.parametrize("blocked_tries", [2, 99])
def test_a_virus_scanner_that_holds_a_new_pack_does_not_lose_it(tmp_path, monkeypatch, blocked_tries):
    replace_path, tries = Path.replace, []

    def held(path, target):
        if path.is_dir() and len(tries) < blocked_tries:
            tries.append(path)
            raise PermissionError(13, "Access is denied")
        return replace_path(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("autoplayer.files.time.sleep", lambda _: None)
    with pytest.raises(BadInput, match="the pack is whole in") if blocked_tries == 99 else nullcontext():
        save_pack(load_pack(SAMPLE), tmp_path / "new")
    [folder] = tmp_path.iterdir()
    assert (len(load_pack(folder).kinds), folder.name == "new") == (3, blocked_tries == 2)
