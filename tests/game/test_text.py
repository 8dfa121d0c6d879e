from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplayer.errors import BadInput
from autoplayer.game.rules import Rules
from autoplayer.game.text import format_board, read_typed
from tests.support.boards import boards, parse_board


@pytest.mark.parametrize(
    "text",
    [
        "A B . A\nC # B C",
        "AB.A\nC#BC\n",
        "1,2,0,1\n3,-1,2,3",
        "a\tb\t\ta\nc\t#\tb\tc\n\t\t\t",
        "A, B, , A,\nC, #, B, C,",
        '"A";"B";"";"A"\n"C";"#";"B";"C"',
        "01 02 00 1.0\n03 -1 02 03",
        "\ufeff\r\n  A B . A \r\n\r\n  C # B C\r\n\r\n",
        "猫狗．猫\n鸟＃狗鸟",
        "猫，狗，０，猫\n鸟\u3000#\u3000狗\u3000鸟",
        "👍🏽🇫🇷.👍🏽\n👩‍🚀#🇫🇷👩‍🚀",
        "❤️ 1️⃣ . ❤\ne\u0301 # 1️⃣ é",
        "```csv\n1.00e+00,2,0,1\n3,-1.0E+00,2,3\n```",
        "cat dog . cat\nowl # dog owl",
        "Level 1\n1 2 . 1\n3 # 2 3",
        "My very first board\nAB.A\nC#BC",
        "第一关\n猫狗.猫\n鸟#狗鸟",
        "# Level one\nby me, today\n=====\nA B . A\nC # B C",
        "Level 1,,,\nA,B,,A\nC,#,B,C",
        "| A | B | . | A |\n|---|---|---|---|\n| C | # | B | C |",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert parse_board(text).grid == ((1, 2, 0, 1), (3, -1, 2, 3))


GRID = [[1, 2, 0, 3], [3, -1, 2, 4], [4, 5, 5, 1]]
CELLS = {
    "letters": ".ABCDE#",
    "numbers": ["0", "1", "2", "3", "4", "5", "-1"],
    "two digits": [".", "7", "12", "3", "25", "10", "#"],
    "Chinese": "．一二三猫狗＃",
    "emoji": ".🍎🍌🍇🐱🐶#",
    "words": [".", "cat", "dog", "horse", "ox", "owl", "#"],
}


def lines(rows, between=" ", form="{}", first=1):
    return "\n".join(form.format(between.join(row), number) for number, row in enumerate(rows, first))


def padded(rows):
    return [[name.rjust(5) for name in row] for row in rows]


FORMS = {
    "a comment after one row": lambda rows: lines(rows).replace("\n", "  # top row\n", 1),
    "a comment after each row": lambda rows: lines(rows, form="{} # row {}"),
    "a number after each row": lambda rows: lines(rows, form="{} # {}"),
    "a Chinese comment after each row": lambda rows: lines(rows, ",", "{}  #第{}行"),
    "slashes": lambda rows: "// A B\n" + lines(rows, form="{} // {}"),
    "comments at the end": lambda rows: lines(rows) + "\n# by me\n# on Monday night",
    "a banner": lambda rows: "#########\n# my own\n#########\n" + lines(rows),
    "a comment between rows": lambda rows: lines(rows).replace("\n", "\n# the lower part\n", 1),
    "text at the end": lambda rows: lines(rows) + "\n\nCopied from my phone.\nGood luck!",
    "a title as wide as a row": lambda rows: "My hardest one yet\n" + lines(rows),
    "a Chinese title": lambda rows: "第三关\n" + lines(rows),
    "a Chinese title as wide as a row": lambda rows: "第十五关\n今日挑战\n" + lines(rows),
    "a title in brackets": lambda rows: "[Level 2]\n(very easy)\n2026-03-01\n" + lines(rows),
    "a size line": lambda rows: "3 4\n" + lines(rows),
    "a size with a sign": lambda rows: "4×3\n" + lines(rows, ","),
    "a padded size line": lambda rows: "3,4,,\n" + lines(rows, ","),
    "printed lists": lambda rows: "\n".join(map(str, rows)),
    "printed tuples": lambda rows: "\n".join(str(tuple(row)) for row in rows),
    "one list": lambda rows: f"grid = {rows}",
    "a list with comments": lambda rows: f"board = [  # mine\n{lines(rows, ', ', '    [{}],  # row {}')}\n]",
    "a list of strings": lambda rows: f"board = [\n{lines(rows, ' ', '  {!r},')}\n]",
    "a string": lambda rows: f'board = """\n{lines(rows, form="    {}")}\n"""',
    "printed numpy": lambda rows: f"[{lines(padded(rows), form=' [{}]')[1:]}]",
    "numpy's repr": lambda rows: f"array([{lines(rows, ', ', '  [{}],')[:-1]}], dtype=int8)",
    "a C array": lambda rows: f"int b[3][4] = {{\n{lines(rows, ', ', '{{{}}}, // {}')}\n}};",
    "YAML": lambda rows: f"grid:\n{lines(rows, ', ', '  - [{}]')}",
    "labels with a colon": lambda rows: lines(rows, ",", "{1}: {0}"),
    "labels with a word": lambda rows: lines(rows, " ", "Row {1}: {0}", 0),
    "labels with a bar": lambda rows: "    a b c d\n  +--------\n" + lines(rows, " ", "{1} | {0}"),
    "bare labels": lambda rows: lines(rows, " ", "{1} {0}"),
    "printed pandas": lambda rows: (
        f"  {lines(padded(['0123']))}\n{lines(padded(rows), ' ', '{1} {0}', 0)}\n[3 rows x 4 columns]"
    ),
    "a pandas header": lambda rows: "0,1,2,3\n" + lines(rows, ","),
    "a pandas header and index": lambda rows: ",0,1,2,3\n" + lines(rows, ",", "{1},{0}", 0),
    "named columns": lambda rows: "row;col1;col2;col3;col4\n" + lines(rows, ";", "{1};{0}"),
    "Markdown": lambda rows: "| | 1 | 2 | 3 | 4 |\n|:-|:-:|-|-|-|\n" + lines(rows, " | ", "| **{1}** | {0} |"),
    "a drawn box": lambda rows: f"┌──┬──┐\n{lines(rows, '│', '│{}│')}\n└──┴──┘",
    "a frame": lambda rows: f"+------+\n{lines(rows, ' ', '| {} |')}\n+------+",
    "colons": lambda rows: lines(rows, ":"),
    "Excel's first line": lambda rows: "sep=;\r\n" + lines(rows, ";", "{}\r"),
    "blank lines": lambda rows: lines(rows, form="\n{}\n"),
}
COMPACT_FORMS = {
    "comments": lambda rows: "# mine\n" + lines(rows, "", "{}  # row {}"),
    "titles": lambda rows: "第十五关\nHard\n" + lines(rows, "") + "\nGood luck",
    "labels": lambda rows: lines(rows, "", "{1} {0}"),
    "a frame": lambda rows: lines(rows, "", "|{}|"),
    "strings": lambda rows: str(["".join(row) for row in rows]),
}


@pytest.mark.parametrize("form", FORMS)
def test_what_surrounds_the_cells_is_not_on_the_board(form):
    for names in CELLS.values():
        check_reads_as_grid(FORMS[form], names)


@pytest.mark.parametrize("form", COMPACT_FORMS)
def test_what_surrounds_rows_of_characters_is_not_on_the_board(form):
    for names in (CELLS["letters"], CELLS["Chinese"], CELLS["emoji"]):
        check_reads_as_grid(COMPACT_FORMS[form], names)


def check_reads_as_grid(form, names):
    rows = [[names[value] for value in row] for row in GRID]
    assert parse_board(text := form(rows)) == parse_board(lines(rows)), text


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("A B   D\nD   B A", "A B . D\nD . B A"),
        ("  A A\nB C C B\nD     D", ". A A .\nB C C B\nD . . D"),
        ("猫 狗    鸟\n鸟    狗 猫", "猫狗.鸟\n鸟.狗猫"),
        (" 1 12     4\n 4    12  1", "1 12 . 4\n4 . 12 1"),
        ("cat       ox  cat\nelephant  ox  elephant", "ABA\nCBC"),
        ("A  B A\nC B  C", "ABA\nCBC"),
        ("A B A\n    C B C", "ABA\nCBC"),
        ("[[1. 2. 1.]\n [3. 2.\n  3.]]", "121\n323"),
        ("[np.int64(1), np.int64(1)]", "11"),
        ("[1 2 1; 3 2 3]", "121\n323"),
        ("[A][ ][A]", "A.A"),
        ("第十五关\n猫狗鱼鸟\n鸟鱼狗猫", "ABCD\nDCBA"),
        ("第三关\n一二三四\n四三二一", "ABCD\nDCBA"),
        ("2 4\n1 2 3 4\n4 3 2 1", "1234\n4321"),
    ],
)
def test_a_board_equals_its_plain_form(text, plainly):
    assert parse_board(text) == parse_board(plainly)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4\n4 3 2 1",
        "1 4 4\n2 5 5\n3 6 6\n4 1 2\n5 3 .\n6 4 5\n7 7 6",
        "A B C D\nD C B E",
        "2 2\n1 1\n3 3",
        "# cat dog\n# dog cat",
        "cat # dog\ncat # dog",
        "# dgo owl cat\n# dog owl cat",
        "# A B\n# B C",
        "shift ctrl\nctrl shift",
        "A . B\nB . A",
        "A x B C\nA D B C",
    ],
)
def test_rows_that_only_resemble_labels_or_comments_stay(text):
    typed = read_typed(text)
    assert (format_board(typed.board, typed.names).split(), typed.notes) == (text.split(), [])


@pytest.mark.parametrize(
    ("beside", "rules"),
    [
        ("lane: no", Rules(lane=False)),
        ("Lane = False, Shift = Split_H", Rules(lane=False, shift="split-h")),
        ("# shift: down", Rules(shift="down")),
        ("lane,no,,", Rules(lane=False)),
        ("Level 3 (no lane)", Rules(lane=False)),
        ("外圈通道：无", Rules(lane=False)),
        ("groups: [A, B], [C]", Rules(groups=[[1, 2], [3]])),
        ("Memory lane", Rules()),
    ],
)
def test_rules_may_stand_above_or_below_the_board(beside, rules):
    for text in (f"{beside}\nA B A\nC B C", f"A B A\nC B C\n{beside}"):
        typed = read_typed(text)
        assert (typed.board, typed.rules, len(typed.notes)) == (parse_board("ABA\nCBC"), rules, 1)


@given(boards(max_kinds=120))
def test_any_board_reads_back_from_rows_in_brackets(board):
    rows = format_board(board).replace(",", "").splitlines()
    assert parse_board("\n".join(f"[{row}]" for row in rows)) == board


def test_names_keep_clear_of_the_numbers_in_use():
    assert parse_board("A 1 a 1").grid == ((2, 1, 3, 1),)


def test_a_first_row_of_its_own_kinds_is_no_title():
    assert parse_board("X Y Y X\nA B B A").rows == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A B A\n\nC B\nC D D", "line 3 has 2 cells, but line 1 has 3"),
        ("A B\nA B C\nC D D", "line 1 has 2 cells, but line 2 has 3"),
        ("X X\nA B C\nC B A", "line 1 has 2 cells"),
        ("A A\n- -", "line 2: '-' is ambiguous"),
        ("1 1\n-2 -2", "line 2: '-2' is ambiguous"),
        ("A,B\nA B,C", "line 2: 'A B' is ambiguous"),
        ("1,1\nNaN,(1)", "line 2: 'NaN' is ambiguous"),
        ("A B   C\nC B A", "line 1 has spaces that may"),
        ("A B   A\nC B   C", "line 1 has spaces that may"),
        ("A B    D\nD   B A", "line 1 has spaces that may"),
        ("AB D\nD BA", "line 1 has spaces that may"),
        ("  A B\nA B", "line 1 has spaces that may"),
        ("AB A\nCDDB\nCDDC", "line 1 has 2 cells"),
        ("AB C D\nD C B A\nE E F F", "line 1 has"),
        ("春夏秋冬\n猫狗鱼鸟\n鸟鱼狗猫", "line 1 may be a title"),
        ("0,1\n1,2\n1,2", "line 1: '0,1' may be labels"),
        ("1 2 3 4\n5 6 6 5\n7 7 8 9", "line 1: '1 2 3 4' may be labels"),
        ("A B\nA B\n\nC D\nC D", "line 4 seems to start a second board"),
        ("[[1, 1], [2, 2]]\n[[3, 3], [4, 4]]", "line 2 seems to start a second board"),
        ("[[[1, 1], [2, 2]], [[3, 3], [4, 4]]]", "line 1 seems to start a second board"),
        ("Level 1\nA B A\nC B C\nLevel 2\nA B A\nC B C", "line 4 is text between two rows"),
        ("A B A / C B C", "line 1 seems to hold several rows"),
        ("[[1 2 ... 2 1]\n [3 4 ... 4 3]]", "line 1: '...' is ambiguous"),
        ("[[1, None],\n [None, 1]]", "line 1: 'None' is ambiguous"),
        ("board = [\n[1, 1],\n2, 2,\n]", "line 3 has text outside"),
        ("board = [\n[1, 1],", "line 1 opens a bracket"),
        ("3 3\nA B A\nC B C", "line 1 has 2 cells"),
        ("A A\nlane: perhaps", "line 2: the lane cannot be"),
        ("shift: sideways\nA A", "line 1: there is no shift"),
        ("lane: no\nA A\nlane: yes", "line 3 contradicts"),
        ("groups: [A, Q]\nA B", "line 1: no tile is called 'Q'"),
        ("board = A B A\n        C B C", "but line"),
        ("ABA top\nCBC\nDD.", "line 1 has"),
        ("1 2 1#top\n3 2 3#end", "line 1: '1#top' is ambiguous"),
        ("x y z\n1 2 1\n3 2 3", "line 1: 'x y z' may be labels"),
        ("A B A 5\nC B C 6", "line 1: '5 6' may be labels"),
        ("> A B A\n> C B C", "line 1: '> >' may be labels"),
        ("A B . C notes\nC . B D ok\nD E E A ok", "line 1: 'notes ok ok' may be labels"),
        ("A B . C notes\nC # B D ok\nD E E A ok", "but line"),
        ("cat cat\nfish dog", "line 2 may be a title"),
        (" \n", "no board"),
        ("A" * 101, "101 columns, and the limit is 100"),
        ("AA\n" * 101, "101 rows"),
        pytest.param("A" * 10**6, "too long", id="huge"),
    ],
)
def test_a_bad_board_gets_a_message_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        parse_board(text)


PIECES = [*"AB12.#,;|:=[](){}'\"/-\t\n\n   猫", "lane", "groups:", "Level", "cat", "//", "1:", "2:", "---", "3x3"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_a_rectangle_or_a_clear_error(text):
    with suppress(BadInput):
        assert len({len(row) for row in parse_board(text).grid} - {0}) == 1
