"""The page that each run leaves in the user's data folder."""

import base64
import os
import secrets
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from html import escape
from pathlib import Path

import cv2

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.files import data_folder, write_atomically
from autoplayer.language import _, current, marked
from autoplayer.player.endings import Result
from autoplayer.player.events import Event, Finished, Pressed

MOST_BYTES = 20 * 2**20
"""For all reports together. The oldest go first."""

_MOST_LINES = 2000
_PICTURE_WIDTH, _PICTURE_QUALITY = 900, 75
_COLUMNS = (
    marked("Level"),
    marked("Began"),
    marked("Result"),
    marked("Seconds"),
    marked("Pairs"),
    marked("Refused"),
    marked("Rules"),
    marked("Buttons pressed before and during it"),
)
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 64em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3em .8em .3em 0; border-bottom: 1px solid #8884; text-align: left }
img { max-width: 100% }
"""


class Report:
    """A line is added after each board, so a run that is killed leaves one too."""

    def __init__(self) -> None:
        self._began = datetime.now()
        self._path = data_folder() / "reports" / f"{self._began:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.html"
        self._lines: deque[tuple[object, ...]] = deque(maxlen=_MOST_LINES)
        self._buttons: list[str] = []
        self._cleared = 0

    def __call__(self, event: Event) -> None:
        match event:
            case Pressed(label):
                self._buttons.append(label)
            case Finished(cleared, pairs, refused, seconds, rules):
                began = datetime.fromtimestamp(datetime.now().timestamp() - seconds)
                verdict = _("cleared") if cleared else _("not cleared")
                facts = verdict, f"{seconds:.1f}", pairs, refused, rules, _(", ").join(self._buttons)
                self._add((self._cleared + 1, f"{began:%H:%M:%S}", *facts))
                self._cleared, self._buttons = self._cleared + cleared, []

    def finish(self, result: Result, picture: Frame | None) -> Path | None:
        """None if the page cannot be written. That is no reason to fail a game."""
        totals = _("Levels cleared: {levels}. Pairs: {pairs}. Time: {seconds:.0f} s.")
        ending = [totals.format(levels=result.games, pairs=result.pairs, seconds=result.seconds)]
        if result.reason:
            ending.append(_("Why it stopped: {reason}.").format(reason=result.reason))
        if self._buttons:
            ending.append(_("Buttons pressed at the end: {buttons}.").format(buttons=_(", ").join(self._buttons)))
        return self._write(ending, "</table>\n" + ("" if picture is None else _figure(picture)))

    def _add(self, line: tuple[object, ...]) -> None:
        self._lines.append(line)
        if not os.path.isfile(self._path):  # noqa: PTH113 (Path.is_file raises in a folder that is closed to us)
            self._write([_("The run was still going when this page was written.")], "")
            return
        with suppress(OSError), self._path.open("ab") as page:
            page.write(_row("td", line).encode(errors="replace"))

    def _write(self, ending: list[str], after_rows: str) -> Path | None:
        title, language = f"autoplayer, {self._began:%Y-%m-%d %H:%M}", current().replace("_", "-")
        paragraphs = "".join(f"<p>{escape(sentence)}</p>\n" for sentence in ending)
        rows = "".join([_row("th", map(_, _COLUMNS)), *(_row("td", line) for line in self._lines)])
        page = (
            f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n<title>{title}</title>\n'
            '<meta name="viewport" content="width=device-width">\n'
            f"<style>{_STYLE}</style>\n<h1>{title}</h1>\n{paragraphs}<table>\n{rows}{after_rows}"
        )
        try:
            write_atomically(self._path, page.encode(errors="replace"))
        except BadInput:
            return None
        _drop_oldest(self._path)
        return self._path


def _row(tag: str, cells: Iterable[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>\n"


def _figure(picture: Frame) -> str:
    factor = min(_PICTURE_WIDTH / picture.shape[1], 1)
    small = cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    data = base64.b64encode(cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, _PICTURE_QUALITY))[1].tobytes())
    heading = _("Where it stopped")
    return f'<h2>{heading}</h2>\n<img alt="{heading}" src="data:image/jpeg;base64,{data.decode()}">\n'


def _drop_oldest(newest: Path) -> None:
    total = 0
    for path in sorted(newest.parent.glob("????-??-??-??????-????.html"), reverse=True):
        with suppress(OSError):  # Another run may be doing the same.
            total += path.stat().st_size
            if total > MOST_BYTES and path != newest:
                path.unlink()
