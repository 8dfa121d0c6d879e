"""The command line in Chinese, and what stays English beside it."""

import json
import plistlib
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from autoplayer import language
from autoplayer.cli.main import run
from autoplayer.errors import BadInput
from autoplayer.files import data_folder
from autoplayer.language import _, english
from autoplayer.player.endings import Outcome, Result
from autoplayer.player.events import Finished, Said
from autoplayer.player.recording.log import recording
from autoplayer.render import sheet
from autoplayer.report import Report
from autoplayer.vision.pack import load_pack
from tests.support.games import small_game
from tests.support.messages import contexts
from tests.support.packs import saved

SETTINGS = ("AUTOPLAYER_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture(autouse=True)
def chinese(monkeypatch):
    monkeypatch.setenv("AUTOPLAYER_LANGUAGE", "zh_CN")
    language.use("zh_CN")
    yield
    language.use("en")


@pytest.fixture
def nothing_set(monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


def has_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", text))


@pytest.mark.parametrize(
    ("variables", "choice", "spoken"),
    [
        ({"LANG": "zh_CN.UTF-8"}, None, "zh_CN"),
        ({"LANG": "de_DE.UTF-8"}, None, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, None, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "de:zh_TW:en"}, None, "zh_CN"),
        ({"LANG": "zh_CN.UTF-8"}, "en", "en"),
        ({"LANG": "en_US.UTF-8"}, "zh_CN", "zh_CN"),
        ({"LANG": "zh_CN.UTF-8"}, "damaged", "zh_CN"),
        ({"AUTOPLAYER_LANGUAGE": "zh"}, "en", "zh_CN"),
    ],
)
def test_the_variable_outranks_the_choice_and_that_the_system(nothing_set, monkeypatch, variables, choice, spoken):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    language.save_choice(data_folder(), choice)
    assert language.preferred(data_folder()) == spoken


def test_macos_gives_its_language_in_the_users_preferences(nothing_set, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(language.sys, "platform", "darwin")
    assert language.preferred(tmp_path) == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    settings = plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(settings)
    assert language.preferred(tmp_path) == "zh_CN"


def test_the_option_outranks_the_variable(capsys):
    assert run(["--language", "en", "dry-run", "gone.png"]) == 2
    assert "there is no file" in capsys.readouterr().err


@pytest.mark.parametrize("line", ["dry-run", "dry-rum", "dry-run a --shift x", "dry-run a --rows 0", "packs --nothing"])
def test_clicks_own_complaints_are_chinese(line, capsys):
    assert run(line.split()) == 2
    assert all(map(has_chinese, filter(None, capsys.readouterr().err.splitlines())))


def test_all_help_is_chinese_and_fits_the_terminal(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    for context in contexts():
        assert run([*context.command_path.split()[1:], "--help"]) == 0
        shown = capsys.readouterr().out
        assert shown.startswith("用法")
        assert "显示此帮助" in shown
        assert all(cell_len(line) <= 80 for line in shown.splitlines() if has_chinese(line))


def test_a_message_keeps_its_english_inside_another_and_inside_an_error():
    inner = BadInput(_("nothing was saved"))
    outer = BadInput(_("cannot use {path}: {error}").format(path="a", error=inner))
    assert str(outer) == "无法使用 a：没有保存任何内容"
    assert english(_("; ").join([str(outer), "b"])) == "cannot use a: nothing was saved; b"


def test_json_stays_english_beside_a_chinese_complaint(capsys):
    assert run(["dry-run", "gone.png", "--json"]) == 2
    printed = capsys.readouterr()
    assert json.loads(printed.out)["error"].startswith("there is no file gone.png")
    assert "不存在" in printed.err


def test_a_pack_stores_its_doubts_in_english_and_shows_them_in_chinese(tmp_path, capsys):
    assert run(["calibrate", saved(tmp_path / "a.png"), "--rows", "4", "--out", "mine"]) == 1
    (doubt,) = load_pack("mine").board.doubts
    assert doubt.isascii()
    assert "--cell" not in capsys.readouterr().out  # No cell is in doubt, so correcting one would not help.
    assert run(["packs", "show", "mine"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert f"存疑：{_(doubt)}" in lines
    heading = next(number for number, line in enumerate(lines) if line.startswith("图案  名称"))
    assert cell_len(lines[heading].partition("类型")[0]) == cell_len(lines[heading + 1].partition("方块")[0])


def test_a_recording_stays_english_and_replay_speaks_chinese(tmp_path, capsys):
    with recording(tmp_path, small_game()) as recorder:
        recorder(Said(_("nothing was saved")))
        recorder(Result(Outcome.STUCK, 0, 0, 0, None, 1.0, _("nothing was saved")))
    assert (tmp_path / "events.jsonl").read_text().count("nothing was saved") == 2
    assert run(["replay", str(tmp_path)]) == 0
    assert "停止原因：没有保存任何内容。" in capsys.readouterr().out


def test_the_report_is_chinese():
    report = Report()
    report(Finished(True, 24, 1, 8.0, _("lane")))
    page = report.finish(Result(Outcome.CLEARED, 24, 1, 1, 0.5, 9.0, None), None).read_text(encoding="utf-8")
    assert '<html lang="zh-CN">' in page
    assert "<th>关卡</th>" in page


def test_with_no_chinese_font_the_contact_sheet_is_english(monkeypatch):
    monkeypatch.setattr(sheet, "_wide_font", lambda: None)
    pack = load_pack("ivory")
    drawn = sheet.contact_sheet(pack)
    language.use("en")
    assert (drawn == sheet.contact_sheet(pack)).all()
