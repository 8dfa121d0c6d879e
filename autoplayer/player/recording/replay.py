"""Reading a recording's frames again, to see where today's code reads them otherwise."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, Board, Cell, Move
from autoplayer.game.link import Link, find_link
from autoplayer.game.rules import Rules, odd_families
from autoplayer.geometry import Pixel
from autoplayer.language import _
from autoplayer.player.learning.groups import PICTURES
from autoplayer.player.recording.log import LOG, Entry, read_log
from autoplayer.render.overlay import draw_link
from autoplayer.render.wording import cell_in_words
from autoplayer.solver import Plan, Verdict, solve
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.pack import Pack
from autoplayer.vision.pictures import load_picture
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading
from autoplayer.vision.tracker import Tracker

_CELLS_NAMED = 4


@dataclass
class Deal:
    board: Board
    rules: Rules = field(default_factory=Rules)
    """As the player knew them last."""
    pairs_tried: int = 0
    slide: str | None = None
    """In words, when the tiles moved as none of the nine shifts."""

    def plan(self, budget_seconds: float) -> Plan:
        """An odd count proves nothing: a tile may have been hidden, or a group not yet learned."""
        plan = solve(self.board, self.rules, budget_seconds=budget_seconds)
        return replace(plan, verdict=Verdict.UNKNOWN) if self.slide or odd_families(self.board, self.rules) else plan


class Replay:
    def __init__(self, folder: Path, pack: Pack | None = None) -> None:
        self.deals: list[Deal] = []
        self.differences: list[tuple[str, str]] = []
        """The frame's name, and how it reads today."""
        self.ending: str | None = None
        """The outcome. None when the run was killed."""
        self.reason: str | None = None
        self.last_note: str | None = None
        self._folder, self._pack = folder, pack
        self._tracker: Tracker | None = None
        self._scenes: list[tuple[str, tuple[Lattice, Link] | None]] = []
        for number, entry in read_log(folder):
            try:
                self._follow(entry)
            except (AttributeError, IndexError, KeyError, OverflowError, TypeError, ValueError) as error:
                raise BadInput(
                    _("line {number} of {path} is damaged; mend or delete that line").format(
                        number=number, path=folder / LOG
                    )
                ) from error

    @property
    def frames(self) -> int:
        return len(self._scenes)

    def film(self) -> Iterator[Frame]:
        """Each frame, with the pair that was chosen on it."""
        for name, link in self._scenes:
            yield draw_link(self._load(name), *link) if link else self._load(name)

    def _follow(self, entry: Entry) -> None:
        match entry["event"]:
            case "board" | "moved":
                self._locate(entry)
            case "pair":
                self._look_again(entry)
            case "progress" if "frame" in entry:
                self._load(entry["frame"])
                self._scenes.append((entry["frame"], None))
            case "end":
                self.ending, self.reason = str(entry["outcome"]), str(entry.get("reason") or "") or None
            case "note":
                self.last_note = str(entry.get("text") or "") or None

    def _locate(self, entry: Entry) -> None:
        frame, board = self._load(entry["frame"]), Board.of(entry["grid"])
        pitch_x, pitch_y = map(float, entry["pitch"])
        lattice = Lattice(Pixel(*map(float, entry["first_centre"])), pitch_x, pitch_y, board.rows, board.cols)
        if not (1 <= pitch_x * board.cols <= 2 * frame.shape[1] and 1 <= pitch_y * board.rows <= 2 * frame.shape[0]):
            raise ValueError("the lattice does not fit the frame")
        self._scenes.append((entry["frame"], None))
        if entry["event"] == "moved" and self._tracker:
            self._tracker = Tracker(lattice, self._tracker.labeller)
            return
        if max(board.counts()) >= PICTURES:
            raise ValueError("a first read has no such kind")
        self.deals.append(Deal(board))
        self._tracker = Tracker.learn(frame, lattice, board)
        if difference := _difference(read_board(frame, pack=self._pack), board, lattice):
            self.differences.append((entry["frame"], difference))

    def _look_again(self, entry: Entry) -> None:
        deal, board = self.deals[-1], Board.of(entry["grid"])
        assert self._tracker  # A deal always comes with one.
        deal.rules = Rules(bool(entry["lane"]), entry["shift"], entry["groups"])
        deal.slide = entry.get("slide")
        deal.pairs_tried += 1
        view = self._tracker.look(self._load(entry["frame"]))
        missed = [cell for cell, kind in Board.of(entry["seen"]).tiles().items() if not view.shows(cell, kind)]
        if missed:
            difference = _("today's read no longer sees the tiles at {cells}").format(cells=_named(missed))
            self.differences.append((entry["frame"], difference))
        move = Move(Cell(*entry["move"][:2]), Cell(*entry["move"][2:]))
        link = find_link(board, *move) if all(map(board.holds, move)) else None
        self._scenes.append((entry["frame"], (self._tracker.lattice, link) if link else None))

    def _load(self, name: str) -> Frame:
        path = self._folder / name
        if not path.resolve().is_relative_to(self._folder.resolve()):
            raise BadInput(
                _("the recording names {name!r}, which is outside its folder; delete that line of {log}").format(
                    name=name, log=LOG
                )
            )
        return load_picture(path)


def _difference(reading: Reading | None, board: Board, lattice: Lattice) -> str | None:
    """How a fresh read departs from the recorded one. The kinds' numbers need not agree."""
    if reading is None:
        return _("today's read finds no board")
    today = {}
    for cell in reading.board.cells():
        if reading.board[cell] != EMPTY:
            today[lattice.cell_at(reading.lattice.centre(cell))] = reading.board[cell]
    then = {cell: board[cell] for cell in board.cells() if board[cell] != EMPTY}
    if apart := sorted(today.keys() ^ then.keys()):
        return _("today's read disagrees on whether there is a tile at {cells}").format(cells=_named(apart))
    if regrouped := [cell for cell in then if _twins(then, cell) != _twins(today, cell)]:
        return _("today's read matches other tiles with those at {cells}").format(cells=_named(regrouped))
    return None


def _twins(tiles: dict[Cell, int], of: Cell) -> set[Cell]:
    return {cell for cell, kind in tiles.items() if kind == tiles[of]}


def _named(cells: list[Cell]) -> str:
    named = _("; ").join(map(cell_in_words, cells[:_CELLS_NAMED]))
    more = len(cells) - _CELLS_NAMED
    return _("{cells} and {count} more").format(cells=named, count=more) if more > 0 else named
