"""Showing a game in play on standard error: a live board for a person, plain lines for a pipe."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from autoplayer.game.board import Board, Cell
from autoplayer.language import _
from autoplayer.player.events import Chose, Event, Found, Observer, Progressed, Said
from autoplayer.player.learning.groups import as_pictures
from autoplayer.render.terminal import coloured_board

if TYPE_CHECKING:
    from rich.console import RenderableType

_BAR_WIDTH = 30
_REFRESHES_A_SECOND = 8
_LINES_A_BOARD = 4


@dataclass
class Standing:
    board: Board | None = None
    marked: tuple[Cell, ...] = ()
    dealt: int = 0
    """Pairs on this board when it was found."""
    started_at: float | None = None
    changed_at: float = field(default_factory=time.perf_counter)

    @property
    def done(self) -> int:
        return max(self.dealt - len(self.board.tiles()) // 2, 0) if self.board else 0

    def follow(self, event: Event) -> None:
        self.changed_at = time.perf_counter()
        match event:
            case Found(board=board, afresh=True):
                self.board, self.marked, self.dealt, self.started_at = board, (), len(board.tiles()) // 2, None
            case Chose(board=board, move=move):
                self.board, self.marked, self.started_at = board, move, self.started_at or self.changed_at
            case Progressed(board=board, pending=False):
                self.board, self.marked = board, ()

    def line(self) -> str:
        seconds = self.changed_at - (self.started_at or self.changed_at)
        sentence = _("{done} of {dealt} pairs, {rate:.1f} a second")
        return sentence.format(done=self.done, dealt=self.dealt, rate=self.done / seconds if seconds else 0)

    def __rich__(self) -> "RenderableType":
        from rich.console import Group
        from rich.text import Text

        if (board := self.board) is None:
            return Text(_("Looking for a board..."))
        filled = _BAR_WIDTH * self.done // max(self.dealt, 1)
        bar = Text(f"[{'#' * filled}{'-' * (_BAR_WIDTH - filled)}] {self.line()}")
        return Group(coloured_board(as_pictures(board), marked=self.marked), bar)


@contextmanager
def watching() -> Iterator[Observer]:
    standing = Standing()
    if not sys.stderr.isatty():
        yield lambda event: _log(standing, event)
        return
    from rich.console import Console
    from rich.live import Live

    console = Console(stderr=True, markup=False, highlight=False, emoji=False)

    def show(event: Event) -> None:
        standing.follow(event)
        if text := _text(event):
            console.print(text)

    with Live(standing, console=console, refresh_per_second=_REFRESHES_A_SECOND, transient=True, redirect_stdout=False):
        yield show


def _log(standing: Standing, event: Event) -> None:
    def stage() -> int:
        return _LINES_A_BOARD * standing.done // max(standing.dealt, 1)

    before = stage()
    standing.follow(event)
    if text := _text(event) or (standing.line() if before < stage() < _LINES_A_BOARD else None):
        click.echo(text, err=True)


def _text(event: Event) -> str | None:
    match event:
        case Said(text):
            return text
        case Found(board=board, afresh=True):
            sentence = _("Found a board of {rows} rows by {cols} columns: {tiles} tiles with {pictures} pictures.")
            tiles, pictures = len(board.tiles()), len(board.counts())
            return sentence.format(rows=board.rows, cols=board.cols, tiles=tiles, pictures=pictures)
    return None
