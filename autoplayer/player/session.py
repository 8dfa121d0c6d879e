"""A whole run: wait for a board, play it, and go on to the next."""

from contextlib import suppress
from dataclasses import dataclass

from autoplayer.devices import Clock, Pointer, Screen
from autoplayer.geometry import Region
from autoplayer.player.buttons import PRESS_EVERY_SECONDS, Buttons
from autoplayer.player.endings import Cause, Interrupted, Outcome, Result, Stop
from autoplayer.player.events import Found, Observer
from autoplayer.player.finder import Finder, Opening, Sighting
from autoplayer.player.hand import Hand
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.options import Options
from autoplayer.player.recovery import Replaced
from autoplayer.player.round import Round
from autoplayer.player.table import Table

_SEARCH_EVERY_SECONDS = 0.2
_STEADY_SECONDS = 0.15
_DOUBTFUL_SECONDS = 1.0  # A doubt often passes: a deal in motion, a fading dialog.
_FIRST_PRESS_SECONDS = 0.5
_FRUITLESS_ROUNDS = 4


@dataclass(frozen=True)
class Lesson:
    """A board as first read, and what playing it taught."""

    sighting: Sighting
    knowledge: Knowledge


class Session:
    def __init__(
        self, screen: Screen, pointer: Pointer, clock: Clock, options: Options, tell: Observer = lambda _: None
    ) -> None:
        self.table = Table(screen, Hand(pointer, clock, tell, options.timeout_seconds), clock, options, tell)
        self._likely = options.likely
        self._board_area: Region | None = None
        self._cleared = self._lost = 0
        self._was_redealt = False
        self.lesson: Lesson | None = None
        self.cause = Cause.GAME

    def run(self, started_at: float | None = None) -> Result:
        """The result's times count from `started_at`, or else from now."""
        started_at = self.table.clock.now() if started_at is None else started_at
        try:
            self._play_games()
            stop = Stop(Outcome.CLEARED, None)
        except Stop as early:
            stop = early
        except KeyboardInterrupt:
            stop = Stop(Outcome.STOPPED, "interrupted", Cause.USER)
        self.cause, table = stop.cause, self.table
        first_click = table.hand.first_click_at
        return Result(
            stop.outcome,
            table.pairs,
            table.refused,
            self._cleared,
            None if first_click is None else first_click - started_at,
            table.clock.now() - started_at,
            stop.reason,
        )

    def _play_games(self) -> None:
        games, waiting = self.table.options.games, None
        fruitless = 0
        while games is None or self._cleared + self._lost < games:
            pairs = self.table.pairs
            waiting = self._play_round(waiting or self._await_board())
            fruitless = fruitless + 1 if self.table.pairs == pairs else 0
            if fruitless == _FRUITLESS_ROUNDS:
                raise Stop(Outcome.STUCK, "the board reads differently each time; try `autoplayer calibrate`")
        if self._lost:
            raise Stop(Outcome.STUCK, f"{self._lost} of the {games} boards were dealt anew before they were cleared")

    def _play_round(self, opening: Opening) -> Opening | None:
        """Play one board. If another takes its place, give that."""
        table, sighting, eye, board = self.table, opening.sighting, opening.eye, opening.board
        knowledge = Knowledge(
            self._likely, opening.kinship(), table.say, lane=table.options.lane, shift=table.options.shift
        )
        self.lesson = self.lesson or Lesson(sighting, knowledge)
        table.tell(Found(eye.look(), eye.lattice, board, afresh=True))
        round_ = Round(table, opening, knowledge)
        try:
            round_.play()
        except Replaced as replaced:
            table.pairs += round_.unconfirmed_pairs
            # The first deal that comes unasked may only be the rest of a board that we began on too early.
            self._lost += replaced.new_deal and (round_.ran_out_of_moves or self._was_redealt)
            self._was_redealt |= replaced.new_deal
            table.say("A new board has been dealt." if replaced.new_deal else "Reading the board afresh.")
            return replaced.sighting.open(table.screen)
        finally:
            self._board_area = round_.eye.area
            self._likely = knowledge.likely
        self._cleared += 1
        if table.options.games != 1:
            table.say(f"Board {self._cleared + self._lost} is cleared.")
        return None

    def _await_board(self) -> Opening:
        table = self.table
        finder, buttons = Finder(table.screen, table.options), Buttons(table)
        start = table.clock.now()
        press_at = start + _FIRST_PRESS_SECONDS
        while True:
            looked_at = table.clock.now()
            with table.hand.thinking():
                sightings = sorted(finder.sightings(), key=lambda each: not each.reading.confident)
            patient = looked_at - start < min(_DOUBTFUL_SECONDS, table.options.wait_seconds)
            for sighting in sightings:
                if sighting.playable and (sighting.reading.confident or not patient):
                    opening = sighting.open(table.screen)
                    table.clock.sleep(max(looked_at + _STEADY_SECONDS - table.clock.now(), 0))
                    if opening.still_shows():
                        return opening
            if looked_at - start >= table.options.wait_seconds:
                if finder.misfit and table.pairs:  # The boards already played are owed their result.
                    raise Stop(Outcome.STUCK, str(finder.misfit))
                raise finder.misfit or self._no_board(sightings)
            table.hand.idle(_SEARCH_EVERY_SECONDS)
            if table.clock.now() >= press_at and not sightings:
                with suppress(Interrupted):
                    if buttons.press(over=self._board_area):
                        press_at = table.clock.now() + PRESS_EVERY_SECONDS

    def _no_board(self, sightings: list[Sighting]) -> Stop:
        if sightings and sightings[0].reading.doubts:
            doubts = "; ".join(sightings[0].reading.doubts)
            return Stop(
                Outcome.STUCK,
                f"something like a board shows, but the read is too doubtful to click on ({doubts.rstrip('.')}); "
                "uncover it, or teach its tiles with `autoplayer calibrate`",
            )
        if self.table.options.games is None and self._cleared and not self._lost:
            return Stop(Outcome.CLEARED, "no further board came")
        return Stop(Outcome.NO_BOARD, f"no board showed within {self.table.options.wait_seconds:g} s")
