"""The page that shows while the bot plays or hints."""

from functools import partial
from typing import TYPE_CHECKING

import autoplayer
from autoplayer import Controls, Event, EventKind, FoundBoard
from autoplayer.app.following import Following
from autoplayer.app.placement import covers
from autoplayer.app.settings import add_speed
from autoplayer.app.shell import SETTLE_MILLISECONDS
from autoplayer.app.widgets import enable
from autoplayer.desktop.system import how_to_stop
from autoplayer.language import _

if TYPE_CHECKING:
    from autoplayer.app.navigation import App

_QUIET_MILLISECONDS = 4000  # With no news of the board for so long, our window may be hiding what comes next.


class Playing(Following):
    def __init__(self, app: "App", board: FoundBoard) -> None:
        choices = app.choices
        super().__init__(app.shell, hints=choices.hints, on_this_screen=board.screenshot.device is None)
        self._app, self._board, self._choices = app, board, choices
        self._won = self._boards = 0
        self._controls = self.shell.controls = Controls()
        self._controls.pace_seconds = choices.pace_seconds or None  # A pack may know how fast its game can go.
        if not choices.hints:
            add_speed(self, choices)
        self.buttons = self.row()
        self._pause = self.button(self.buttons, _("Pause"), self._toggle_pause)
        self._stop = self.button(self.buttons, _("Stop"), self.stop, "danger")
        self._pause.focus_set()
        self._count()
        self.say(_("Starting..."))
        self._picture.show_reading(board.screenshot.image, board.reading)
        self.make_room_for(board.area)
        self.shell.later(self, SETTLE_MILLISECONDS, self._begin)

    def stop(self) -> None:
        self._controls.stop()
        self.say(_("Stopping..."))
        for button in (self._pause, self._stop):
            enable(button, False)

    def _begin(self) -> None:
        def tell(event: Event) -> None:
            self.shell.post(self, partial(self._show, event))

        board, controls, games = self._board, self._controls, self._choices.games
        if self._choices.hints:
            hint = partial(autoplayer.hint, tell, board=board, controls=controls)
            self.shell.in_background(self, hint, lambda _nothing: self._app.home())
            return
        play = partial(autoplayer.play, board=board, games=games, forever=games is None, auto=True)
        self.shell.in_background(self, partial(play, on_event=tell, controls=controls), self._app.show_result)

    def _toggle_pause(self) -> None:
        pausing = not self._controls.is_paused
        (self._controls.pause if pausing else self._controls.resume)()
        self._pause.configure(text=_("Go on") if pausing else _("Pause"))
        self.say(_("Paused. The game's own clock may still run.") if pausing else _("Going on..."))

    def _show(self, event: Event) -> None:
        if event.kind is EventKind.WON:
            self._won += 1
            self._count()
        if self._controls.is_paused or self._controls.is_stopped:
            return
        self.follow(event)
        if event.reading:
            self._boards += 1
        elif event.kind is EventKind.WON or self._choices.hints:
            self.shell.later(self, _QUIET_MILLISECONDS, partial(self._give_way, self._boards))
        if self._choices.hints:
            return
        if event.kind is EventKind.PAIR and event.reading:
            to_go = _("Pairs to go: {pairs}.").format(pairs=len(event.reading.board.tiles()) // 2)
            self.say(f"{to_go} {'' if self._board.screenshot.device else how_to_stop()}")
        elif event.kind is EventKind.WON:  # After the bot's own word on it.
            self.shell.later(self, SETTLE_MILLISECONDS, partial(self._await_level, self._boards))

    def _await_level(self, boards_then: int) -> None:
        if boards_then == self._boards and not (self._controls.is_paused or self._controls.is_stopped):
            self.say(_("Waiting for the next level..."))

    def _give_way(self, boards_then: int) -> None:
        game, place = self._board.window, self.shell.place
        in_the_game = place and self._board.screenshot.device is None and (game is None or covers(place, game.area))
        if boards_then == self._boards and in_the_game and not self._controls.is_paused:
            self.make_room_for_any_board()

    def _count(self) -> None:
        games = None if self._choices.hints else self._choices.games
        sentence = _("Levels won: {won} of {games}") if games else _("Levels won: {won}")
        self.heading.configure(text=sentence.format(won=self._won, games=games))
