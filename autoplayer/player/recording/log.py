"""Keeping a run in a folder: the board's frames, the clicks and the decisions. docs/recordings.md has the format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import cv2
import numpy as np

from autoplayer.devices import Clock
from autoplayer.errors import BadInput
from autoplayer.files import NO_ROOM
from autoplayer.game.rules import Rules
from autoplayer.game.shift import Shift
from autoplayer.language import _, english
from autoplayer.player.endings import Result
from autoplayer.player.events import Chose, Clicked, Event, Found, Progressed, Said
from autoplayer.player.evidence import pictures
from autoplayer.vision.tracker import View

FORMAT = "autoplayer-recording"
VERSION = 1
LOG = "events.jsonl"

Entry = dict[str, Any]


class Recorder:
    """Writes each frame before the line that names it, and each line at once, so a kill loses one line at most."""

    def __init__(self, folder: Path, log: TextIO, clock: Clock) -> None:
        self._folder, self._log, self._clock = folder, log, clock
        self._started_at = clock.now()
        self._frames = 0
        self.failure: str | None = None
        self._write({"format": FORMAT, "version": VERSION})

    def __call__(self, event: Event | Result) -> None:
        """A disk that fills ends the recording, and not the game."""
        try:
            self._record(event)
        except BadInput as error:
            self.failure = self.failure or str(error)

    def _record(self, event: Event | Result) -> None:
        match None if self.failure else event:
            case Found(view, lattice, board, afresh):
                place = {"first_centre": list(lattice.first), "pitch": [lattice.pitch_x, lattice.pitch_y]}
                self._add("board" if afresh else "moved", frame=self._keep(view), **place, grid=board.grid)
            case Chose(view, board, move, rules):
                seen = np.where(view.plain & (view.kinds == pictures(board)), view.kinds, 0).tolist()
                pair = [*move.first, *move.second]
                self._add("pair", frame=self._keep(view), grid=board.grid, seen=seen, move=pair, **_named(rules))
            case Clicked(point):
                self._add("click", at=list(point))
            case Progressed(view, board, pairs):
                self._add("progress", pairs=pairs, **({"frame": self._keep(view)} if board.cleared else {}))
            case Said(text):
                self._add("note", text=english(text))
            case Result(outcome, pairs, refused, reason=reason):
                self._add("end", outcome=outcome, pairs=pairs, refused=refused, reason=reason and english(reason))

    def _keep(self, view: View) -> str:
        self._frames += 1
        name = f"frames/{self._frames:06}.png"
        with _writing(self._folder):
            (self._folder / name).write_bytes(cv2.imencode(".png", view.frame)[1].tobytes())
        return name

    def _add(self, event: str, **fields: object) -> None:
        self._write({"event": event, "seconds": round(self._clock.now() - self._started_at, 3), **fields})

    def _write(self, entry: Entry) -> None:
        with _writing(self._folder):
            print(json.dumps(entry, separators=(",", ":")), file=self._log, flush=True)


def _named(rules: Rules) -> Entry:
    named = isinstance(rules.shift, Shift)
    shift = {"shift": rules.shift} if named else {"shift": Shift.NONE, "slide": english(str(rules.shift))}
    return {"lane": rules.lane, **shift, "groups": rules.groups}


@contextmanager
def recording(folder: Path, clock: Clock) -> Iterator[Recorder]:
    with _writing(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise BadInput(
                _("{folder} exists and is not an empty folder; give --record a new one").format(folder=folder)
            )
        (folder / "frames").mkdir(parents=True)
        log = (folder / LOG).open("x", encoding="utf-8")
    try:
        yield Recorder(folder, log, clock)
    finally:
        with suppress(OSError):  # Closing writes what a full disk has refused once more.
            log.close()


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            problem = _("cannot record in {folder}: {cause}; free some space, or record on another disk")
        else:
            problem = _("cannot record in {folder}: {cause}; choose another place")
        raise BadInput(problem.format(folder=folder, cause=error.strerror)) from error


def read_log(folder: Path) -> list[tuple[int, Entry]]:
    """Each event with its line number. A last line that a kill cut short is left out."""
    path = folder / LOG
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise BadInput(
            _("cannot read {path} as a recording; give a folder that `play --record` made").format(path=path)
        ) from error
    entries, lines = [], text.split("\n")
    for number, line in enumerate(lines, 1):
        try:
            entry = json.loads(line)
        except ValueError:
            entry = None
        if isinstance(entry, dict):
            entries.append((number, entry))
        elif line.strip() and number < len(lines):
            raise BadInput(
                _("line {number} of {path} is not a JSON object; mend or delete that line").format(
                    number=number, path=path
                )
            )
    header = entries[0][1] if entries else {}
    if header.get("format") != FORMAT:
        raise BadInput(
            _("{path} does not start as a recording does; give a folder that `play --record` made").format(path=path)
        )
    if header.get("version") != VERSION:
        raise BadInput(
            _("{path} has format version {version!r}, not {known}; upgrade autoplayer").format(
                path=path, version=header.get("version"), known=VERSION
            )
        )
    return entries[1:]
