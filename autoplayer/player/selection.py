"""Which tile is selected. It is read from the screen with the pointer off the tile, so hover cannot fake it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2

from autoplayer.game.board import EMPTY, Board, Cell, Move
from autoplayer.player.evidence import cells_of, is_lit, of_own_picture
from autoplayer.player.profile import LONGEST_BUSY_SECONDS, Haste, Profile, Purpose
from autoplayer.vision.tracker import View

_PULSE_SECONDS = 0.12  # A highlight that pulses may look unlit for so long.
_LONGEST_LAG_SECONDS = 0.3
_SAMPLE_SECONDS = 0.03


@dataclass(frozen=True)
class Click:
    cell: Cell
    purpose: Purpose
    move: Move | None = None
    """The pair that it is a step towards."""
    haste: Haste = field(default_factory=Haste)


@dataclass(frozen=True)
class Answer:
    """What came of a click that was to select or deselect."""

    click: Click
    clicked_at: float
    seen_at: float
    worked: bool
    held_by: Cell | None
    """The tile that was selected before the click, if it still is."""


@dataclass(frozen=True, eq=False)
class Selection:
    cell: Cell | None = None
    lit_at: float = -math.inf
    """When the highlight of `cell` was last seen. Never, if the game shows none and we only suppose it selected."""
    unlit: Mapping[Cell, View | None] = field(default_factory=dict)
    """The tiles clicked since the last pair, the latest last, each with a look at it from before. None if not ours."""
    awaited: Click | None = None
    last_clicked: Cell | None = None
    clicked_at: float = -math.inf
    haste: Haste = field(default_factory=Haste)
    """Of the latest click."""
    pointer: Cell | None = None
    """None beside the board."""
    pointer_since: float = -math.inf
    before_pointer: View | None = None
    before_click: View | None = None
    last_pointer: Cell | None = None
    """Where the pointer was before it last moved or clicked."""
    hovered_seconds: float = 0.0
    """For how long the pointer lay on the last tile. A picture that lags shows that hover later, but for no longer."""
    lit_since: Mapping[Cell, float] = field(default_factory=dict)
    unsure: bool = False
    """A pair has failed, and the screen has not yet been read with the pointer parked."""
    calm: View | None = None
    """The board as the last pair left it."""
    seemed_selected: frozenset[Cell] = frozenset()
    """Tiles that have seemed selected since then, though we never clicked them. A hint may look so too."""

    @property
    def is_ours(self) -> bool:
        return self.cell is not None and self.unlit.get(self.cell) is not None

    def after_pointing(self, cell: Cell | None, view: View, now: float) -> "Selection":
        if cell == self.pointer:
            return self
        hovered = self.hovered_seconds if self.pointer is None else min(now - self.pointer_since, _LONGEST_LAG_SECONDS)
        moved = replace(self, pointer=cell, pointer_since=now, before_pointer=view)
        return replace(moved, last_pointer=self.pointer, hovered_seconds=hovered)

    def shows_hover(self, view: View) -> bool:
        cell, before = self.pointer, self.before_pointer
        if not (cell and before and self.clicked_at < self.pointer_since):
            return False
        return bool(before.plain[cell]) and view.changed(cell, before)

    def after_click(self, click: Click, now: float) -> "Selection":
        unlit = {cell: view for cell, view in self.unlit.items() if cell != click.cell}
        sudden = now - self.pointer_since < _SAMPLE_SECONDS and self.last_pointer != click.cell
        if sudden and self.last_pointer and self.before_pointer:
            unlit.setdefault(self.last_pointer, self.before_pointer)  # A game may take the click to be there.
        unlit[click.cell] = self.unlit.get(click.cell) or self.before_pointer
        if click.purpose is Purpose.DESELECT_BY_RIGHT_BUTTON and click.cell != self.cell:
            del unlit[click.cell]  # What may change it is a menu.
        if click.cell == self.cell and self.unlit.get(click.cell) is None:
            unlit[click.cell] = None
        return replace(
            self,
            unlit=unlit,
            awaited=click,
            last_clicked=click.cell,
            clicked_at=now,
            haste=click.haste,
            last_pointer=click.cell,
            lit_since={},
            before_click=self.before_pointer,
        )

    def reset(self, unlit: Mapping[Cell, View | None] | None = None) -> "Selection":
        """Nothing is known to be selected. With `unlit`, one of those tiles may be, or one that we never clicked."""
        return replace(
            self, cell=None, lit_at=-math.inf, awaited=None, haste=Haste(), unlit=unlit or {}, unsure=unlit is not None
        )

    def after_look(self, view: View, board: Board, profile: Profile, now: float) -> tuple["Selection", Answer | None]:
        if self.unsure:
            if self.pointer is not None or (self.unlit and now - self.pointer_since < profile.answer_seconds):
                return self, None
            looked = replace(self, unsure=False)._with_unclicked(view, board)
            return replace(looked, lit_since=dict.fromkeys(looked.unlit, -math.inf))._read(view, profile, now), None
        click = self.awaited
        if self.pointer and self.pointer == (click.cell if click else self.cell):
            return self, None
        on_board = {cell: before for cell, before in self.unlit.items() if board[cell] > EMPTY}
        read = replace(self, unlit=on_board)._read(view, profile, now)
        if click is None:
            return read, None
        selecting = click.purpose is Purpose.SELECT
        worked = (read.cell == click.cell) == selecting
        seconds = profile.answer_seconds + (self._hover_seconds(profile) if selecting else _PULSE_SECONDS)
        if click.purpose is Purpose.DESELECT and not profile.second_click_has_failed:
            seconds = max(seconds, LONGEST_BUSY_SECONDS)  # A game may first show it as a wrong pair.
        if not worked and profile.shows_selection is not False and now - self.clicked_at < seconds:
            return replace(self, lit_since=read.lit_since, lit_at=max(self.lit_at, read.lit_at)), None
        if selecting and not worked and is_lit(view, click.cell, self.unlit.get(click.cell)):  # Faintly, but it lasts.
            read, worked = replace(read, cell=click.cell, lit_at=now), True
        if not selecting and not worked and self._has_faded(click.cell, view):
            return self.reset(), Answer(click, self.clicked_at, now, worked=True, held_by=None)
        seen_at = max(read.lit_since.get(click.cell, now), self.clicked_at)
        held = self.cell if self.cell and self._is_lit(self.cell, view, profile) else None
        if not worked and selecting and not held:
            read = read._with_unclicked(view, board) if profile.shows_selection else replace(read, cell=click.cell)
        return replace(read, awaited=None), Answer(click, self.clicked_at, seen_at, worked, held)

    def _read(self, view: View, profile: Profile, now: float) -> "Selection":
        if profile.shows_selection is False:
            return self
        lit = [cell for cell in self.unlit if cell != self.pointer and self._is_lit(cell, view, profile)]
        # A tile that was seen unlit cannot be selected until it is clicked again, though a hint may light it.
        open_to_doubt = (*lit, self.pointer, self.cell, self.awaited and self.awaited.cell)
        unlit = {cell: before for cell, before in self.unlit.items() if cell in open_to_doubt}
        read = replace(self, unlit=unlit, lit_since={cell: self.lit_since.get(cell, now) for cell in lit})
        for cell in reversed(lit):
            if cell == self.cell or now - read.lit_since[cell] >= self._hover_seconds(profile):
                return replace(read, cell=cell, lit_at=now)
        supposed = self.lit_at == -math.inf and not (self.awaited and self.awaited.cell == self.cell)
        if supposed or self.cell == self.pointer or now - self.lit_at < _PULSE_SECONDS:
            return read
        return replace(read, cell=None, lit_at=-math.inf)

    def _has_faded(self, cell: Cell, view: View) -> bool:
        """In a lossy picture a tile may never look quite as it did, but it can look much less selected."""
        unlit, lit = self.unlit.get(cell), self.before_click
        if lit is None or not view.changed(cell, lit):
            return False
        return unlit is None or 2 * cv2.norm(view.crops[cell], unlit.crops[cell]) < cv2.norm(
            lit.crops[cell], unlit.crops[cell]
        )

    def _hover_seconds(self, profile: Profile) -> float:
        """A highlight that lasts longer is a selection."""
        return 0.0 if profile.hovers is False else self.hovered_seconds + profile.fade_seconds

    def _is_lit(self, cell: Cell, view: View, profile: Profile) -> bool:
        return not (profile.bold and view.plain[cell]) and is_lit(view, cell, self.unlit.get(cell))

    def _with_unclicked(self, view: View, board: Board) -> "Selection":
        """One tile alone that has become highlighted may be selected, though we never clicked it."""
        highlighted = of_own_picture(view.fits, board) & ~view.plain & (self.calm.plain if self.calm else True)
        lit = [cell for cell in cells_of(highlighted) if cell != self.pointer]
        if len(lit) != 1 or lit[0] in self.seemed_selected:
            return self
        return replace(self, unlit={lit[0]: self.calm, **self.unlit}, seemed_selected=self.seemed_selected | {lit[0]})
