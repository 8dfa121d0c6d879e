"""A whole run: find a board, play it, and go on to the next."""

import math
from dataclasses import replace

from autoplayer.buttons.choosing import Need
from autoplayer.devices import Clock, Pointer, Screen
from autoplayer.errors import BadEnvironment
from autoplayer.game.board import EMPTY
from autoplayer.game.button import ButtonRole
from autoplayer.language import _
from autoplayer.player.context import RunContext
from autoplayer.player.endings import Cause, GameEnded, NoBoard, NotTheGame, Outcome, Result, Stop
from autoplayer.player.events import Finished, Found, Observer
from autoplayer.player.evidence import compare, pictures, tile_count
from autoplayer.player.finding.capture import SteadyScreen
from autoplayer.player.finding.finder import Opening, Sighting
from autoplayer.player.finding.game_area import GameArea, Windows
from autoplayer.player.finding.scout import Scout
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.levels.lessons import Lesson, Lessons
from autoplayer.player.levels.presser import Presser
from autoplayer.player.levels.waiting import await_board, press_start
from autoplayer.player.loop import BoardEnd, BoardLoop
from autoplayer.player.options import Options
from autoplayer.player.planner import Planner
from autoplayer.player.policy import Policy
from autoplayer.player.probation import Probation
from autoplayer.player.profile import Profile
from autoplayer.player.safety import SafePointer

_FRUITLESS_BOARDS = 4


class Session:
    def __init__(
        self,
        screen: Screen,
        pointer: Pointer,
        clock: Clock,
        options: Options,
        tell: Observer = lambda _event: None,
        windows: Windows = list,
    ) -> None:
        screen = SteadyScreen(screen)
        self.options, self.profile, self.lessons = options, Profile(is_touch=pointer.is_touch), Lessons()
        self.stop = Stop(Outcome.CLEARED, None)
        """What ended the run."""
        self._pointer = SafePointer(pointer, clock, tell, options.timeout_seconds, options.controls)
        self._clock = clock = self._pointer.clock
        self.scout = Scout(screen, options, windows)
        self.presser = Presser(screen, windows, self._pointer, clock, options, tell)
        if options.chosen:
            self.presser.area = GameArea(screen, windows, options.chosen.window, options.chosen.area)
        self._run = RunContext(screen, self._pointer, clock, self.scout, self.presser, tell)
        self._probation = Probation()
        self._likely = options.likely
        self._pairs = self._refused = self._cleared = self._lost = 0
        self._was_redealt = self._level_lost = False

    @property
    def cause(self) -> Cause:
        return self.stop.cause

    def run(self, started_at: float | None = None) -> Result:
        """The result's times count from `started_at`, or else from now."""
        started_at = self._clock.now() if started_at is None else started_at
        try:
            self._play_boards()
            stop = Stop(Outcome.CLEARED, None)
        except NoBoard as missing:
            all_won = self.options.games is None and self._cleared and not self._lost
            stop = missing.after_a_loss() if self._level_lost else missing.after_a_win() if all_won else missing
        except Stop as early:
            stop = early
        except BadEnvironment as error:  # The pairs that were played are owed their result.
            stop = Stop(Outcome.STUCK, str(error), Cause.DEVICE)
        except KeyboardInterrupt:
            stop = Stop(Outcome.STOPPED, _("interrupted"), Cause.USER)
        self.stop, first_click = stop, self._pointer.first_click_at
        first_click = None if first_click is None else first_click - started_at
        seconds = self._clock.now() - started_at
        result = Result(stop.outcome, self._pairs, self._refused, self._cleared, first_click, seconds, stop.reason)
        return replace(result, game_ended=isinstance(stop, GameEnded))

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
                raise Stop(Outcome.STUCK, _("the board reads differently at each look; close whatever moves over it"))
        if self._lost:
            sentence = _("the game dealt anew before the end on {lost} of the {games} boards")
            raise Stop(Outcome.STUCK, sentence.format(lost=self._lost, games=games))

    def _await_board(self) -> Opening:
        opening = await_board(self._run, self.options, Need.NEXT_BOARD if self._pairs else Need.FIRST_BOARD)
        self._probation = self._probation if self.scout.knows(opening.sighting) else Probation()
        return opening

    def _play_board(self, opening: Opening) -> Opening | None:
        """Return when the board is cleared. If another takes its place, give that."""
        rules, started_at = opening.rule_beliefs(self._likely, self.options, self.say), self._clock.now()
        self.lessons.recall(opening, rules)
        known = Knowledge(opening, rules, self.profile, self._probation, started_at, self.say)
        most = math.inf if self.options.max_moves is None else self.options.max_moves - self._pairs
        policy = Policy(self.options, Planner(self._pointer.thinking), most)
        loop, lesson = (
            BoardLoop(self._run, opening, known, policy, self._pairs),
            Lesson(opening.sighting, opening.capture.labeller, rules),
        )
        self.scout.adopt(opening)
        self.presser.board_found(self.scout.area_at(opening.capture.area))
        self._run.tell(
            Found(opening.view, opening.capture.lattice, opening.board, afresh=True, area=opening.capture.area)
        )
        end: BoardEnd | Sighting | None = None
        try:
            end = loop.play()
        finally:
            self._pairs, self._refused, self._likely = (
                self._pairs + known.taken,
                self._refused + known.refused,
                rules.likely,
            )
            self._run.tell(
                Finished(
                    end is BoardEnd.CLEARED,
                    known.taken,
                    known.refused,
                    self._clock.now() - started_at,
                    rules.in_words(),
                )
            )
            if known.taken or not self.lessons.kept:
                self.lessons.add(lesson)
        if isinstance(end, Sighting):
            return self._replace(known, end)
        self._level_lost = end is BoardEnd.LOST
        if self._level_lost:
            self.say(_("Trying the level again."))
            return None
        self._cleared += 1
        self.presser.board_cleared()
        if self.options.games != 1:
            self.say(_("Board {number} is cleared.").format(number=self._cleared + self._lost))
        return None

    def _replace(self, known: Knowledge, sighting: Sighting) -> Opening:
        # While all our tiles lie where they did, the others are only the rest of the deal.
        view, board = known.belief.view, known.belief.board
        still_there = known.belief.best and not (compare(view, board).wrong & (pictures(board) > EMPTY)).any()
        new_deal = tile_count(sighting.reading.board) > tile_count(board) + 2 and known.taken > 0 and not still_there
        self._probation = self._probation if still_there or self.scout.knows_tiles(sighting) else Probation()
        if not self._pairs:
            self.lessons = Lessons()
        if new_deal and self.options.auto and any(each.role is not ButtonRole.SHUFFLE for each in self.presser.presses):
            self.presser.count_retry()
            self.say(_("Trying the level again."))
        else:  # The first deal that comes unasked may only be the rest of a board that we began on too early.
            self._lost += new_deal and (known.attempts.stuck_at is not None or self._was_redealt)
            self._was_redealt |= new_deal
            self.say(_("A new board has been dealt.") if new_deal else _("Reading the board afresh."))
        return sighting.open(self._run.screen)

    def _try_another(self, opening: Opening, verdict: NotTheGame) -> Opening | None:
        """None when a button has started the game, and its board is to be awaited."""
        title, may_go_on = self.scout.title, verdict.harmless and not self._pairs
        doubt = _("{evidence}, so what shows may not be the game")
        if title:
            doubt = _("{evidence}, so what shows in the window {title!r} may not be the game")
        reason = doubt.format(evidence=verdict.reason, title=title)
        asleep = may_go_on and self.options.auto and not self._probation.reacted
        other = None
        if not (asleep and press_start(self._run, opening.sighting, asleep=True)):
            with self._pointer.thinking():
                other = self.scout.another(opening.sighting) if may_go_on else None
            if other is None:
                advice = _("{reason}; point it at the game with --window or --region")
                raise Stop(Outcome.STUCK, advice.format(reason=reason), verdict.cause)
            self.say(_("{reason}. Trying another board.").format(reason=reason[0].upper() + reason[1:]))
        self._probation, self.profile, self.lessons = Probation(), Profile(is_touch=self._pointer.is_touch), Lessons()
        return other.open(self._run.screen) if other else None
