"""Dialogs drawn with real fonts, read by the real OCR, and the button that is chosen on each."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from autoplayer.buttons.choosing import Need, Occasion, ranked
from autoplayer.buttons.finder import ButtonFinder
from autoplayer.buttons.reading import read_page
from autoplayer.buttons.words import Topic, load_words
from autoplayer.devices import Shot
from autoplayer.geometry import Region
from tests.support.scenes.art import CJK_FONT, LATIN_FONT, ascii_font, font

AREA = Region(0, 0, 640, 400)


def dialog(heading, message, labels, *, toolbar=(), typeface=LATIN_FONT):
    """The buttons' centres are 160 apart, from x = 160."""
    image = Image.new("RGB", AREA[2:], "#335544")
    draw = ImageDraw.Draw(image)
    letters = (ascii_font if "".join([heading, message, *labels]).isascii() else font)(typeface, 17)
    for index, label in enumerate(toolbar):
        draw.rounded_rectangle((20 + 150 * index, 8, 150 + 150 * index, 44), 6, "#dddddd")
        draw.text((85 + 150 * index, 26), label, "black", letters, "mm")
    if heading:
        draw.rectangle((70, 110, 570, 300), "white")
        draw.text((90, 140), heading, "black", letters, "lm")
        draw.text((90, 185), message, "black", letters, "lm")
    for index, label in enumerate(labels):
        draw.rounded_rectangle((85 + 160 * index, 235, 235 + 160 * index, 277), 12, "#1a5fd0")
        draw.text((160 + 160 * index, 256), label, "white", letters, "mm")
    return np.asarray(image)[..., ::-1].copy()


def chosen(frame, need=Need.NEXT_BOARD, in_play=None):
    """The number of the button in its dialog, or "toolbar"."""
    page = read_page(Shot(frame, AREA), load_words(), in_play)
    best = next(iter(ranked(page.buttons, Occasion(need, 60, Region(40, 60, 560, 320), may_begin_anew=False))), None)
    return best and ("toolbar" if best.point.y < 50 else round(best.point.x / 160))


@pytest.mark.parametrize(
    ("labels", "typeface"),
    [
        (("Play again", "Next level", "Share"), LATIN_FONT),
        (("重玩本关", "进入第 2 关", "分享"), CJK_FONT),
        (("再來一局", "下一關", "購買"), CJK_FONT),
        (("Chơi lại", "Màn tiếp theo", "Chia sẻ"), LATIN_FONT),
        (("もう一度", "次のステージ", "シェア"), CJK_FONT),
        (("Main lagi", "Lanjut level", "Bagikan"), LATIN_FONT),
    ],
)
def test_the_next_level_is_preferred_in_each_language(labels, typeface):
    assert chosen(dialog("1200", "", labels, typeface=typeface)) == 2


@pytest.mark.parametrize(
    ("message", "labels", "button"),
    [
        ("Buy 5 more lives?", ("OK", "No thanks"), 2),
        ("Log in to save your score", ("Continue", "Restart"), None),
        ("Use 50 coins to go on?", ("OK",), None),
        ("You won 50 coins", ("Share", "OK"), 2),
        ("Only $0.99", ("Shuffle",), None),
        ("No moves", ("Restart", "Shuffle"), 2),
        ("Paused", ("New game", "Resume"), 2),
        ("Sponsored", ("Play", "Install"), None),
        ("Watch an ad to go on", ("Retry", "Close"), 2),
        ("Paused", ("Restart",), None),
        ("Paused", ("Restart", "Resume"), 2),
    ],
)
def test_what_buys_logs_in_or_advertises_is_left_alone(message, labels, button):
    assert chosen(dialog("Hello", message, labels), Need.UNCOVER) == button


def test_a_heading_comes_after_a_button():
    assert chosen(dialog("Next level", "It has ice", ("OK",))) == 1


def test_an_alert_is_closed_in_a_language_that_cannot_be_read_only_if_it_has_one_button():
    assert chosen(dialog("example.com 내용:", "승리", ("확인",), typeface=CJK_FONT)) == 1
    assert chosen(dialog("example.com 내용:", "승리", ("취소", "확인"), typeface=CJK_FONT)) is None


def test_a_button_that_shows_during_play_is_pressed_only_to_shuffle():
    frame = dialog("", "", (), toolbar=("Restart", "Shuffle"))
    assert chosen(frame // 2, Need.NEXT_BOARD, in_play=frame) is None
    assert chosen(frame, Need.UNCOVER, in_play=frame) is None
    assert chosen(frame, Need.FREE_PAIR, in_play=frame) == "toolbar"


def test_a_shuffle_with_none_left_is_not_pressed():
    frame = dialog("", "", (), toolbar=("Shuffle (0)",))
    assert chosen(frame, Need.FREE_PAIR, in_play=frame) is None


def test_a_dialog_that_differs_by_a_few_words_is_read_afresh():
    finder = ButtonFinder(None, load_words, [])
    pages = [finder.page(Shot(dialog("Hello", text, ("OK",)), AREA)) for text in ("Won!", "Buy?")]
    assert [Topic.NEVER in page.buttons[0].topics for page in pages] == [False, True]


@pytest.mark.parametrize(("asleep", "labels"), [(False, ["OK"]), (True, ["Start", "OK"])])
def test_before_the_first_pair_only_a_board_that_is_asleep_gets_the_button_beside_it(asleep, labels):
    page = read_page(Shot(dialog("Hello", "", ("OK",), toolbar=("Start", "New game")), AREA), load_words(), None)
    occasion = Occasion(Need.FIRST_BOARD, 60, Region(40, 60, 560, 320), may_begin_anew=asleep)
    assert [button.label for button in ranked(page.buttons, occasion)] == labels
