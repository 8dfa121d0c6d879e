import json
import subprocess
import sys

import pytest

from autoplayer.cli.main import run

GOOD = '{"id": "good", "grid": [[1, 2, 1], [3, 2, 3]], "more": 1}\n'


@pytest.fixture
def solve(tmp_path, capsys):
    def solve(content, *flags):
        path = tmp_path / "棋盘 1.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = run(["solve", str(path), "--json", *flags])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return solve


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        GOOD.encode("utf-16"),
        f"```json\n# mine\n{GOOD}```",
        "\ufeff\r\n" + GOOD.strip(),
        json.dumps([json.loads(GOOD)], indent=2),
        "[[1, 2, 1.0],\n [3, 2, 3]]",
        "猫狗猫\n鸟狗鸟".encode("gbk"),
        '{"grid": [[1, 2, 4], [3, 2, 3]], "groups": [[1, 4]], "shift": null}',
    ],
)
def test_a_board_is_solved_in_any_form_and_encoding(solve, content):
    status, [answer] = solve(content)
    assert (status, answer["verdict"], len(answer["moves"])) == (0, "solved", 3)


@pytest.mark.parametrize(
    "bad",
    ["{", "7", '{"grid": [[1], [1, 1]]}', '{"grid": [[1]], "lane": "no"}', '{"grid": [[1]], "shift": []}', '{"id": 1}'],
)
def test_a_bad_line_does_not_stop_the_others(solve, bad):
    status, answers = solve(f"{bad}\n{GOOD}{bad}\n{GOOD}")
    assert status == 2
    assert [answer.get("verdict") for answer in answers] == [None, "solved", None, "solved"]
    assert "line 3" in answers[2]["error"]


@pytest.mark.parametrize("content", ["", b"\x89PNG\r\n\x1a\n\0\0", "A B\nA", "[[" * 5000], ids=range(4))
def test_a_file_that_holds_no_board_is_an_error(solve, content):
    status, [answer] = solve(content)
    assert (status, set(answer)) == (2, {"id", "error"})


def test_a_flag_overrides_the_file(solve):
    status, [answer] = solve('{"grid": [[1, 2, 1, 2]], "lane": true}', "--no-lane")
    assert (status, answer["verdict"], answer["reason"]) == (1, "unsolvable", "no pair is free")


def test_a_missing_file_is_named(capsys):
    assert run(["solve", "nowhere.txt"]) == 2
    assert "nowhere.txt: cannot read it" in capsys.readouterr().err


def test_standard_input_is_planned_for_a_person_without_numpy():
    script = "import sys; from autoplayer.cli.main import run; run(['solve', '-']); assert 'numpy' not in sys.modules"
    result = subprocess.run(
        [sys.executable, "-c", script], input="cat . cat", capture_output=True, text=True, check=True
    )
    assert "1,1 - 1,3      cat" in result.stdout


@pytest.mark.parametrize("content", ["[]", "grid = [[1,2],\n[1,2]", '{"grid": [[1, 1]], "lane": true, "Lane": false}'])
def test_what_is_no_board_is_bad_input_and_not_a_lost_board(solve, content):
    status, [line] = solve(content)
    assert (status, "error" in line) == (2, True)


@pytest.mark.parametrize("content", ["A B A\nC B C\n# by me", "[ [1,2,1],[3,2,3] ]"])
def test_a_closing_remark_and_spaced_brackets_are_no_cells(solve, content):
    status, [line] = solve(content)
    assert (status, len(line["moves"])) == (0, 3)


@pytest.mark.parametrize(
    "content",
    ["lane: no\nA B A B", '{"grid": [[1, 2, 1, 2]], "Lane": false}', '{"GRID": [[1, 2, 1, 2]], "LANE": false}'],
)
def test_a_rule_in_the_file_holds_until_a_flag_overrides_it(solve, content):
    assert (solve(content)[0], solve(content, "--lane")[0]) == (1, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "gb18030"])
def test_json_lines_keep_their_ids_in_any_encoding(solve, encoding):
    _, answers = solve((GOOD.replace("good", "第一关") * 2).encode(encoding))
    assert [(answer["id"], answer["verdict"]) for answer in answers] == [("第一关", "solved")] * 2


def test_a_file_that_starts_in_utf_8_and_goes_on_in_another_encoding_is_refused(solve):
    status, [answer] = solve("猫 狗\n".encode("utf-8-sig") + "狗 猫\n".encode("gbk"))
    assert status == 2
    assert "save the board as UTF-8" in answer["error"]


def test_one_row_and_one_cell_are_counted_in_the_singular(solve, tmp_path, capsys):
    assert "row 2 has 1 cell," in solve('{"grid": [[1, 1], [2]]}')[1][0]["error"]
    (tmp_path / "board.txt").write_text("A A")
    run(["solve", str(tmp_path / "board.txt")])
    assert "1 row by 2 columns" in capsys.readouterr().out


def test_each_skipped_line_is_named_on_standard_error(tmp_path, capsys):
    (tmp_path / "board.txt").write_text("Level 1\nshift: down\nA B A  # top row\nC B C\n# by me")
    assert run(["solve", str(tmp_path / "board.txt")]) == 0
    out, err = capsys.readouterr()
    assert [line.partition("board.txt: line ")[2][0] for line in err.splitlines()] == ["1", "2", "3", "5"]
    assert "2 rows by 3 columns, lane, shift down" in out
