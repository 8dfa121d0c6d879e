"""Playing one board: look, decide, act. Every click on a tile and every wait happens here."""

import math
from contextlib import suppress
from enum import Enum, auto

from autoplayer.buttons.choosing import Need
from autoplayer.game.board import Move
from autoplayer.game.button import ButtonRole
from autoplayer.language import _
from autoplayer.player.actions import Action, Hover, Pause, PressButton, Reconsider, Search, Wait
from autoplayer.player.changes import Change
from autoplayer.player.context import RunContext
from autoplayer.player.end_dialog import EndDialog
from autoplayer.player.endings import Hindered, Interrupted, Stop
from autoplayer.player.events import Chose, Found, Progressed
from autoplayer.player.evidence import tile_count
from autoplayer.player.finding.capture import BoardCapture
from autoplayer.player.finding.finder import Opening, Sighting
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.policy import Policy
from autoplayer.player.profile import Purpose
from autoplayer.player.selection import Click

_LEAST_POLL_SECONDS, _MOST_POLL_SECONDS, _IDLE_POLL_SECONDS = 0.001, 0.012, 0.06
_EFFECTS_SECONDS = 1.0  # By then the link and the sparks have gone from the empty cells.
_SILENCE_SECONDS = 10.0
_MOST_NEW_TILES = 24
_LAST_TILES = 4


class BoardEnd(Enum):
    CLEARED = auto()
    LOST = auto()
    """A button that deals anew has been pressed."""


class BoardLoop:
    def __init__(self, run: RunContext, opening: Opening, known: Knowledge, policy: Policy, pairs_before: int) -> None:
        self._run, self._known, self._policy = run, known, policy
        self.capture = opening.capture
        self._pairs_before = pairs_before
        self._acted_at = self._explained_at = run.clock.now()
        self._ground_due_at, self._earlier = math.inf, known.belief
        self._announced: Move | None = None
        self._end_dialog: EndDialog | None = None

    def play(self) -> BoardEnd | Sighting:
        """A sighting is of a board that has taken this one's place."""
        known, clock, may_skip_look = self._known, self._run.clock, False
        while True:
            try:
                if not may_skip_look or clock.now() - known.belief.seen_at > known.profile.unseen_seconds:
                    self._look()
                if known.belief.board.cleared or self._ended_behind_a_dialog():
                    return BoardEnd.CLEARED
                now = clock.now()
                action = self._policy.decide(known, now)
                known.attempts.alive_at += clock.now() - now  # The time that we think is not the game's silence.
                if isinstance(action, Click):
                    may_skip_look = self._click(action, now)
                    continue
                may_skip_look = isinstance(action, Pause)
                if end := self._act(action, now):
                    return end
            except Hindered as stop:
                in_sight = self._run.presser.in_sight(Need.FREE_PAIR if stop.no_pair else Need.UNCOVER)
                raise Stop(stop.outcome, _("; ").join(filter(None, (stop.reason, in_sight)))) from None
            except Interrupted:
                may_skip_look, known.profile.others_play = False, True
                self._park_afresh()

    def _look(self) -> None:
        known, clock, before = self._known, self._run.clock, self._known.belief.board
        self._run.pointer.check()
        now = clock.now()  # Taken first, so that a stall of our own cannot run a time out unseen.
        view = self.capture.look()
        known.profile.looked(clock.now() - now)
        taken = known.taken
        if confirmed := known.looked(view, now):
            if known.taken > taken and not confirmed.board.cleared:
                self._run.presser.pair_went(first=not taken)
            self._announced = self._announced if confirmed.change is Change.TAKEN else None
            self._ground_due_at = now + _EFFECTS_SECONDS
            self.capture.learn_ground(view, confirmed.board, before=before if confirmed.cost >= 1 else None)
            self._run.tell(
                Progressed(view, confirmed.board, self._pairs_before + known.taken, bool(known.belief.pairs))
            )
        elif now > self._ground_due_at and known.belief.is_in_full_view:
            self._ground_due_at = math.inf
            self.capture.learn_ground(view, before)
        if now - self._earlier.seen_at > _EFFECTS_SECONDS / 2:
            self._read_tiles_that_appeared()

    def _read_tiles_that_appeared(self) -> None:
        belief, earlier, self._earlier = self._known.belief, self._earlier, self._known.belief
        if belief.best and not belief.board.cleared:
            cells = belief.unknown_pictures(earlier.view, self._known.obstacles.pictures)
            if 1 < cells.sum() <= _MOST_NEW_TILES and self.capture.learn_twins(belief.view, belief.board, cells):
                self._park_afresh()  # The looks that the selection rests on know nothing of the new kinds.

    def _click(self, click: Click, decided_at: float) -> bool:
        """It is put off, for another look, if choosing it or telling of it took long."""
        known, belief, run = self._known, self._known.belief, self._run
        if click.move and set(click.move) != set(self._announced or ()):
            self._announced = click.move
            run.tell(Chose(belief.view, belief.expected, click.move, known.rules.rule_sets(belief.expected)[0]))
        if click.purpose is Purpose.PAIR and self._end_dialog is None and tile_count(belief.expected) == 2:
            self._end_dialog = EndDialog(run.screen, self.capture.area)
        start = run.clock.now()
        hold = known.profile.press_seconds(again=known.attempts.may_miss_clicks)
        if start - decided_at > max(known.profile.look_seconds, 2 * _MOST_POLL_SECONDS):
            return False
        run.pointer.move(self.capture.point(click.cell))
        known.pointed(click.cell, click.move, start)
        run.pointer.click(hold, secondary=click.purpose is Purpose.DESELECT_BY_RIGHT_BUTTON)
        self._acted_at = run.clock.now()
        known.clicked(click, self._acted_at - hold)
        if known.profile.is_touch:  # A finger leaves the glass.
            known.pointed(None, known.intent, self._acted_at)
        known.profile.tapped(self._acted_at - start)
        return True

    def _act(self, action: Action, now: float) -> BoardEnd | Sighting | None:
        known, run = self._known, self._run
        match action:
            case Wait(why, seconds, due_at):
                if now - max(known.paired_at, self._explained_at) > _SILENCE_SECONDS:
                    self._explained_at = now
                    run.say(_(why.value).format(seconds=round(now - known.paired_at)))
                # The longer a wait has been, the less a few more milliseconds matter.
                poll = min(max((now - self._acted_at) / 8, _LEAST_POLL_SECONDS), _MOST_POLL_SECONDS)
                pause = min(seconds, _IDLE_POLL_SECONDS) if seconds > 0 else poll
                too_early = pause < due_at - now < known.profile.look_seconds
                run.clock.sleep(due_at - now + _LEAST_POLL_SECONDS if too_early else pause)
            case Pause(seconds):
                run.clock.sleep(seconds + _LEAST_POLL_SECONDS)
            case Hover(cell, move):
                run.pointer.move(self.capture.point(cell) if cell else self.capture.parking)
                known.pointed(cell, move, run.clock.now())
            case PressButton(need, since):
                return self._press(need, since)
            case Reconsider(lost):
                known.reconsider(lost, now)
            case Search():
                return self._search()
        return None

    def _press(self, need: Need, since: float) -> BoardEnd | None:
        run, attempts, start = self._run, self._known.attempts, self._run.clock.now()
        button = run.presser.press(need, since)
        attempts.sought_button_at = now = run.clock.now()
        attempts.alive_at += now - start
        if button is None or run.presser.changed_at < start:
            return None
        if button.role is ButtonRole.NEXT:  # A game may take the last pairs itself, behind its dialog.
            return BoardEnd.CLEARED if tile_count(self._known.belief.expected) <= _LAST_TILES else BoardEnd.LOST
        attempts.pressed_button_at = attempts.alive_at = now
        attempts.failures_in_a_row = 0
        run.pointer.move(self.capture.parking)
        return BoardEnd.LOST if button.begins_anew else None

    def _search(self) -> Sighting | None:
        known, run = self._known, self._run
        with run.pointer.thinking():
            found = run.scout.look_again(self.capture, known)
        known.searched(run.clock.now())
        if not isinstance(found, BoardCapture):
            return found
        self.capture = found
        run.presser.area = run.scout.area_at(found.area)
        run.say(_("Found the board again in another place."))
        run.tell(Found(found.look(), found.lattice, known.belief.board, afresh=False, area=found.area))
        self._park_afresh()
        return None

    def _park_afresh(self) -> None:
        while True:
            with suppress(Interrupted):
                self._run.pointer.move(self.capture.parking)
                return self._known.start_afresh(self._run.clock.now())

    def _ended_behind_a_dialog(self) -> bool:
        """A browser's alert freezes the page before the last pair is erased."""
        known, belief = self._known, self._known.belief
        frozen = known.attempts.failures > 1 and belief.selection.awaited is None and not belief.pairs
        if not (frozen and self._end_dialog and tile_count(belief.board) == 2 and self._end_dialog.has_opened()):
            return False
        known.taken += 1
        return True
