"""A whole run: find a board, play it, and go on to the next."""

import math
from contextlib import suppress
from dataclasses import dataclass

from autoplayer.devices import Clock, Pointer, Screen
from autoplayer.game.board import EMPTY
from autoplayer.geometry import Region
from autoplayer.player.buttons import PRESS_EVERY_SECONDS, Buttons
from autoplayer.player.capture import SteadyScreen
from autoplayer.player.context import RunContext
from autoplayer.player.endings import Cause, Interrupted, NotTheGame, Outcome, Result, Stop
from autoplayer.player.events import Found, Observer
from autoplayer.player.evidence import compare, pictures, tile_count
from autoplayer.player.finder import Opening, Sighting
from autoplayer.player.identity import WindowAt
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.loop import BoardLoop
from autoplayer.player.options import Options
from autoplayer.player.planner import Planner
from autoplayer.player.policy import Policy
from autoplayer.player.probation import Probation
from autoplayer.player.profile import Profile
from autoplayer.player.rule_beliefs import RuleBeliefs
from autoplayer.player.safety import SafePointer
from autoplayer.player.scout import Scout

_SEARCH_EVERY_SECONDS = 0.2
_STEADY_SECONDS = 0.15
_DOUBTFUL_SECONDS = 1.0  # A doubt often passes: a deal in motion, a fading dialog.
_FIRST_PRESS_SECONDS = 0.5
_FRUITLESS_BOARDS = 4


@dataclass(frozen=True)
class Lesson:
    """A board as first read, and what playing it taught."""

    sighting: Sighting
    rules: RuleBeliefs
    title: str | None


class Session:
    def __init__(
        self,
        screen: Screen,
        pointer: Pointer,
        clock: Clock,
        options: Options,
        tell: Observer = lambda _: None,
        window_at: WindowAt = lambda _: None,
    ) -> None:
        screen = SteadyScreen(screen)
        self.options, self.profile = options, Profile()
        self.lesson: Lesson | None = None
        self.cause = Cause.GAME
        self._clock, self._pointer = clock, SafePointer(pointer, clock, tell, options.timeout_seconds)
        self._scout = Scout(screen, options, window_at)
        self._run = RunContext(screen, self._pointer, clock, self._scout, Buttons(screen, options.controls), tell)
        self._probation = Probation()
        self._likely = options.likely
        self._board_area: Region | None = None
        self._pairs = self._refused = self._cleared = self._lost = 0
        self._was_redealt = False

    def run(self, started_at: float | None = None) -> Result:
        """The result's times count from `started_at`, or else from now."""
        started_at = self._clock.now() if started_at is None else started_at
        try:
            self._play_boards()
            stop = Stop(Outcome.CLEARED, None)
        except Stop as early:
            stop = early
        except KeyboardInterrupt:
            stop = Stop(Outcome.STOPPED, "interrupted", Cause.USER)
        self.cause, first_click = stop.cause, self._pointer.first_click_at
        first_click = None if first_click is None else first_click - started_at
        seconds = self._clock.now() - started_at
        return Result(stop.outcome, self._pairs, self._refused, self._cleared, first_click, seconds, stop.reason)

    def say(self, text: str) -> None:
        self._run.say(text)

    def _play_boards(self) -> None:
        games, waiting, fruitless = self.options.games, None, 0
        while games is None or self._cleared + self._lost < games:
            pairs, opening = self._pairs, waiting or self._await_board()
            try:
                waiting = self._play_board(opening)
            except NotTheGame as verdict:
                waiting = self._try_another(opening, verdict)
            fruitless = fruitless + 1 if self._pairs == pairs else 0
            if fruitless == _FRUITLESS_BOARDS:
                raise Stop(Outcome.STUCK, "the board reads differently each time; try `autoplayer calibrate`")
        if self._lost:
            raise Stop(Outcome.STUCK, f"{self._lost} of the {games} boards were dealt anew before they were cleared")

    def _play_board(self, opening: Opening) -> Opening | None:
        """Return when the board is cleared. If another takes its place, give that."""
        rules = opening.rule_beliefs(self._likely, self.options, self.say)
        known = Knowledge(opening, rules, self.profile, self._probation, self._clock.now(), self.say)
        most = math.inf if self.options.max_moves is None else self.options.max_moves - self._pairs
        policy = Policy(self.options, Planner(self._pointer.thinking), most)
        loop = BoardLoop(self._run, opening, known, policy, self._pairs)
        self._scout.adopt(opening)
        self._run.tell(Found(opening.view, opening.capture.lattice, opening.board, afresh=True))
        try:
            replacement = loop.play()
        finally:
            self._pairs, self._refused = self._pairs + known.taken, self._refused + known.refused
            self._board_area, self._likely = loop.capture.area, rules.likely
            if self.lesson is None or (known.taken and self._pairs == known.taken):
                self.lesson = Lesson(opening.sighting, rules, self._scout.title)
        if replacement:
            return self._replace(known, replacement)
        self._cleared += 1
        if self.options.games != 1:
            self.say(f"Board {self._cleared + self._lost} is cleared.")
        return None

    def _replace(self, known: Knowledge, sighting: Sighting) -> Opening:
        # While all our tiles lie where they did, the others are only the rest of the deal.
        view, board = known.belief.view, known.belief.board
        still_there = known.belief.best and not (compare(view, board).wrong & (pictures(board) > EMPTY)).any()
        new_deal = tile_count(sighting.reading.board) > tile_count(board) + 2 and known.taken > 0 and not still_there
        self._probation = self._probation if still_there or self._scout.knows_tiles(sighting) else Probation()
        self._pairs += len(known.belief.pairs)
        # The first deal that comes unasked may only be the rest of a board that we began on too early.
        self._lost += new_deal and (known.attempts.stuck_at is not None or self._was_redealt)
        self._was_redealt |= new_deal
        self.say("A new board has been dealt." if new_deal else "Reading the board afresh.")
        return sighting.open(self._run.screen)

    def _try_another(self, opening: Opening, verdict: NotTheGame) -> Opening:
        title = self._scout.title
        reason = f"{verdict.reason}, so what shows{f' in the window {title!r}' if title else ''} may not be the game"
        with self._pointer.thinking():
            other = self._scout.another(opening.sighting) if verdict.harmless and not self._pairs else None
        if other is None:
            raise Stop(Outcome.STUCK, f"{reason}; point it at the game with --window or --region", verdict.cause)
        self.say(f"{reason[0].upper()}{reason[1:]}. Trying another board.")
        self._probation, self.profile, self.lesson = Probation(), Profile(), None
        return other.open(self._run.screen)

    def _await_board(self) -> Opening:
        start = self._clock.now()
        press_at = start + _FIRST_PRESS_SECONDS
        while True:
            looked_at = self._clock.now()
            patient = looked_at - start < min(_DOUBTFUL_SECONDS, self.options.wait_seconds)
            with self._pointer.thinking():
                sightings = self._scout.candidates()
            for sighting in sightings:
                if sighting.playable and (sighting.reading.confident or not patient):
                    opening = sighting.open(self._run.screen)
                    self._clock.sleep(max(looked_at + _STEADY_SECONDS - self._clock.now(), 0))
                    if opening.still_shows():
                        self._probation = self._probation if self._scout.knows_tiles(sighting) else Probation()
                        return opening
            if looked_at - start >= self.options.wait_seconds:
                raise self._no_board(sightings)
            self._pointer.idle(_SEARCH_EVERY_SECONDS)
            if self._clock.now() >= press_at and not sightings:
                with suppress(Interrupted):
                    if self._run.press_button(self._board_area, anywhere=True):
                        press_at = self._clock.now() + PRESS_EVERY_SECONDS

    def _no_board(self, sightings: list[Sighting]) -> Exception:
        if misfit := self._scout.misfit:  # The boards already played are owed their result.
            return Stop(Outcome.STUCK, str(misfit)) if self._pairs else misfit
        if sightings and sightings[0].reading.doubts:
            doubts = "; ".join(sightings[0].reading.doubts)
            return Stop(
                Outcome.STUCK,
                f"something like a board shows, but the read is too doubtful to click on ({doubts.rstrip('.')}); "
                "uncover it, or teach its tiles with `autoplayer calibrate`",
            )
        if self.options.games is None and self._cleared and not self._lost:
            return Stop(Outcome.CLEARED, "no further board came")
        return Stop(Outcome.NO_BOARD, f"no board showed within {self.options.wait_seconds:g} s")
