import pytest

from autoplayer.buttons.words import FILE, Topic, load_words
from autoplayer.errors import BadInput
from autoplayer.files import data_folder


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("NEXT STAGE", "next"),
        ("NextLevel ▶", "next"),
        ("进入第 12 关", "next"),
        ("下一關", "next"),
        ("Go to the next level", "next"),
        ("挑战下一关", "next"),
        ("Man tip theo", "next"),
        ("Choi li", "retry"),
        ("Chơi lại", "retry"),
        ("次のステージへ", "next"),
        ("Shuffle (3, F5)", "shuffle"),
        ("Xáo hinh (3)", "shuffle"),
        ("X Xáo bài", "shuffle"),
        ("Xóa hình", None),
        ("刷新", "shuffle"),
        ("ＯＫ", "confirm"),
        ("Get ready for the next stage!", None),
        ("X Eorget", "close"),
        ("Tip", None),
        ("×2", None),
        ("Continue 💎50", None),
        ("12", None),
    ],
)
def test_a_role_takes_the_whole_label_as_ocr_gives_it(label, role):
    assert load_words().role_of(label) == role


@pytest.mark.parametrize(
    ("text", "topics"),
    [
        ("Only $1.99!", {Topic.NEVER}),
        ("Shuffle (20 coins)", {Topic.COST}),
        ("看广告复活", {Topic.ADVERT}),
        ("Ad · 5", {Topic.ADVERT}),
        ("Ready to load the next board?", set()),
    ],
)
def test_a_topic_counts_anywhere_but_not_inside_a_word(text, topics):
    assert load_words().topics_of(text) == topics


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("next: weiter, 再闯一关\n", "utf-8"),
        ("My words\r\n\r\nNEXT = Weiter; 再闯一关 # mine\r\n", "utf-8-sig"),
        ("next\tweiter\t再闯一关\n\t\t\n", "utf-16"),
        ("next：weiter，再闯一关", "gb18030"),
        ('"next","weiter","再闯一关"\n,,\n', "utf-8"),
    ],
)
def test_the_users_words_are_added_however_the_file_is_saved(text, encoding):
    (data_folder() / FILE).write_bytes(text.encode(encoding))
    words = load_words()
    assert [words.role_of(label) for label in ("Weiter", "再闯一关", "Next level")] == ["next"] * 3


@pytest.mark.parametrize("text", ["# mine\nnxet: weiter", "next: weiter\nvorwärts"])
def test_a_line_with_no_role_is_refused_by_its_number(text):
    (data_folder() / FILE).write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=r"line 2 of .*words\.txt.*one of start, next"):
        load_words()
