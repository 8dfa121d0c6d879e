import pytest
from hypothesis import given

from autoplayer.errors import BadInput
from autoplayer.game.text import format_board, parse_board
from tests.support.boards import boards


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


@given(boards(max_kinds=120))
def test_a_formatted_board_reads_back(board):
    assert parse_board(format_board(board)) == board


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
        (" \n", "no board"),
        ("A" * 101, "101 columns, and the limit is 100"),
        ("AA\n" * 101, "101 rows"),
        pytest.param("A" * 10**6, "too long", id="huge"),
    ],
)
def test_a_bad_board_gets_a_message_with_its_line(text, message):
    with pytest.raises(BadInput, match=message):
        parse_board(text)
