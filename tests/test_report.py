import re

import numpy as np
import pytest

from autoplayer import report
from autoplayer.files import data_folder
from autoplayer.player.endings import Outcome, Result
from autoplayer.player.events import Finished, Pressed

RESULT = Result(Outcome.STUCK, 30, 1, 1, 0.5, 12.0, "the button '<b>' shows")
PICTURE = np.random.default_rng(0).integers(0, 255, (200, 300, 3), np.uint8)


def test_it_has_a_line_for_each_level_and_text_from_the_screen_stays_text():
    page = report.Report()
    for event in (Finished(True, 24, 1, 8.0, "lane"), Pressed("<script>"), Finished(False, 6, 0, 2.0, "no lane")):
        page(event)
    text = page.finish(RESULT, PICTURE).read_text(encoding="utf-8")
    assert text.count("<tr>") == 3
    assert "<td>not cleared</td><td>2.0</td><td>6</td><td>0</td><td>no lane</td><td>&lt;script&gt;</td>" in text
    assert "<script>" not in text
    assert "<b>" not in text
    assert "data:image/jpeg" in text


def test_a_run_that_is_killed_leaves_its_levels(monkeypatch):
    page = report.Report()
    page(Finished(True, 24, 1, 8.0, "lane"))
    monkeypatch.setattr(report, "_drop_oldest", lambda newest: pytest.fail("the folder is listed for each level"))
    page(Finished(True, 36, 1, 8.0, "lane"))
    [path] = (data_folder() / "reports").iterdir()
    assert re.search("<td>24</td>.*\n.*<td>36</td>", path.read_text(encoding="utf-8"))


def test_the_oldest_reports_go_and_other_files_stay(monkeypatch):
    monkeypatch.setattr(report, "MOST_BYTES", 5000)
    folder = data_folder() / "reports"
    folder.mkdir()
    for name in ("2020-01-01-000000-aaaa.html", "2020-01-02-000000-aaaa.html", "notes.html"):
        (folder / name).write_text("x" * 3000)
    newest = report.Report().finish(RESULT, None)
    assert {path.name for path in folder.iterdir()} == {newest.name, "2020-01-02-000000-aaaa.html", "notes.html"}


def test_a_report_that_cannot_be_written_is_no_error():
    (data_folder() / "reports").write_text("in the way")
    assert report.Report().finish(RESULT, None) is None
