"""Pressing the button that leads on, within limits, and saying what stands in the way."""

import math
from collections import Counter
from contextlib import suppress

from autoplayer.buttons.choosing import SECOND_BEST_SECONDS, Need, Occasion, is_due, ranked, suits, why_left_alone
from autoplayer.buttons.finder import ButtonFinder, is_same
from autoplayer.buttons.reading import Button
from autoplayer.buttons.words import Topic
from autoplayer.devices import Clock, Screen, Shot
from autoplayer.errors import AutoplayerError
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.player.endings import GameEnded, Outcome, Stop
from autoplayer.player.events import Observer, Pressed, Said
from autoplayer.player.finding.game_area import GameArea, Windows
from autoplayer.player.levels.teaching import ask_for_button
from autoplayer.player.options import Options
from autoplayer.player.safety import SafePointer

MOST_SHUFFLES, MOST_RETRIES = 8, 3
"""For one board, and for one level."""

_MOST_PRESSES_IN_A_ROW, _MOST_PRESSES_IN_VAIN = 20, 2
_STILL_SECONDS, _RESTLESS_SECONDS = 0.2, 4.0  # A dialog that fades in is read once it is there.
_OVER_SECONDS = 6.0  # A screen that is still for so long is loading nothing.
_REST_SECONDS = 15.0
_GAP_SECONDS, _ANSWER_SECONDS = 0.05, 1.5


class Presser:
    def __init__(
        self, screen: Screen, windows: Windows, pointer: SafePointer, clock: Clock, options: Options, tell: Observer
    ) -> None:
        self.finder = ButtonFinder(screen, lambda: options.words, options.buttons)
        self.area = GameArea(screen, windows, None, None)
        self.presses: list[Button] = []
        """Since the last pair."""
        self.changed_at = -math.inf
        """When a press last changed the screen."""
        self._pointer, self._clock, self._options, self._tell = pointer, clock, options, tell
        self._has_levels = self._won = self._asked = False
        self._shuffles = self._retries = 0
        self._in_vain: Counter[str] = Counter()
        self._last_shot: Shot | None = None
        self._pressed_at = self._read_at = self._still_since = -math.inf
        self._hindrance: str | None = None

    def board_found(self, area: GameArea) -> None:
        self._has_levels |= self._won and not any(button.begins_anew for button in self.presses)
        self.area, self._won, self._shuffles = area, False, 0

    def pair_went(self, *, first: bool) -> None:
        """The button that led here has worked. What shows beside the `first` pair of a board is no dialog."""
        for button in self.presses[-1:]:
            self.finder.remember(button)
        self.presses, self._in_vain, self._hindrance, self._asked = [], Counter(), None, False
        if first and (self._options.presses_buttons or self.finder.in_play is None):
            shot = self.area.grab()
            self.finder.in_play = shot.frame if shot else None

    def board_cleared(self) -> None:
        self._won, self._retries = True, 0

    def count_retry(self) -> None:
        if self._retries == MOST_RETRIES:
            reason = _("this level was lost {count} times in a row; play it yourself, and start again at the next")
            raise Stop(Outcome.STUCK, reason.format(count=MOST_RETRIES + 1))
        self._retries += 1

    def press(self, need: Need, since: float, *, asleep: bool = False) -> Button | None:
        """The need arose at `since`. A board that is `asleep` is dimmed or takes no clicks, so has no game to lose."""
        for area, first_shot in self._shots(need):
            if (shot := self._once_still(first_shot)) is None:
                continue
            occasion = self._occasion(need, since, asleep=asleep)
            best = self._best(area, shot, occasion)
            if self._has_ended(best, shot, occasion):
                raise GameEnded
            if best and is_due(best, occasion) and self.finder.is_still_there(best, shot.area, shot.scale):
                self._press(best, shot.area, need)
                self.area = area
                return best
        return None

    def in_sight(self, need: Need) -> str:
        """What shows in place of a board that can be played, as a clause. Empty when there is nothing to tell."""
        if self._options.auto:
            if self._hindrance or need is Need.FREE_PAIR:
                return self._hindrance or ""
            if self._pointer.is_touch:
                return _("no button that leads on can be read (give a screenshot of one with --next)")
            return _("no button that leads on can be read (show one with --teach)")
        with suppress(AutoplayerError), self._pointer.thinking():  # A run without --auto must not need the OCR.
            for area, shot in self._shots(need, in_game_only=True):
                buttons = ranked(self.finder.page(shot).buttons, self._occasion(need, -math.inf))
                if button := next((each for each in buttons if area.shows_at(each.point)), None):
                    return _("{button} shows, which --auto would press").format(button=str(button))
        return ""

    def _best(self, area: GameArea, shot: Shot, occasion: Occasion) -> Button | None:
        options = self._options
        with self._pointer.thinking():
            found = self.finder.buttons(shot, occasion.need, read=options.auto, thoroughly=bool(self._in_vain))
        buttons = [each for each in found if suits(each, occasion) and (not options.auto or area.shows_at(each.point))]
        self._hindrance = next(filter(None, map(why_left_alone, buttons)), None)
        best = next(filter(self._may_press, ranked(buttons, occasion)), None)
        unsure = best is None or (self._won and best.begins_anew and not best.known)
        if (
            options.teach
            and unsure
            and not (self._asked or self._hindrance)
            and occasion.seconds >= SECOND_BEST_SECONDS
        ):
            self._asked = True
            return ask_for_button(occasion.need, area, self.finder, self._pointer, self._clock, self._tell) or best
        return best

    def _occasion(self, need: Need, since: float, *, asleep: bool = False) -> Occasion:
        now, roles = self._clock.now(), {button.role for button in self.presses}
        has_levels = self._has_levels or ButtonRole.NEXT in roles
        anew = self._options.games != 1 and not has_levels and now - max(since, self._still_since) >= _OVER_SECONDS
        anew = asleep if need is Need.FIRST_BOARD else anew
        return Occasion(need, now - max(since, self._pressed_at), self.area.board, anew, bool(roles))

    def _shots(self, need: Need, *, in_game_only: bool = False) -> list[tuple[GameArea, Shot]]:
        """Before the first pair, the game is where the user says, or in a window that names it."""
        options, area = self._options, self.area
        if not (options.auto or in_game_only):  # The user's own pictures count wherever they show.
            return [(area, area.screen.grab(each)) for each in area.screen.areas()]
        vouched = need is not Need.FIRST_BOARD or options.place_given or self.presses
        for each in [area] if vouched or area.board else area.front_windows():
            if (shot := each.grab()) and (vouched or self._names_the_game(each, shot)):
                return [(each, shot)]
        return []

    def _names_the_game(self, area: GameArea, shot: Shot) -> bool:
        if area.window and Topic.GAME in self._options.words.topics_of(area.window.title):
            return True
        with self._pointer.thinking():
            return self._options.auto and any(map(area.shows_at, self.finder.page(shot).places_of(Topic.GAME)))

    def _once_still(self, shot: Shot) -> Shot | None:
        if self._options.auto:
            self._pointer.idle(_STILL_SECONDS)
            earlier, shot = shot, self.area.screen.grab(shot.area)
            if not is_same(earlier, shot) and self._clock.now() - self._read_at < _RESTLESS_SECONDS:
                return None
        self._read_at = self._clock.now()
        if not (self._last_shot and is_same(self._last_shot, shot)):
            self._last_shot, self._still_since = shot, self._read_at
        return shot

    def _has_ended(self, best: Button | None, shot: Shot, occasion: Occasion) -> bool:
        """After a win the game says that it is over, or one that had levels offers only to play again."""
        if not (self._options.auto and self._options.games is None and self._won):
            return False
        if best and not (best.begins_anew or (self._has_levels and best.role is not ButtonRole.NEXT)):
            return False
        only_again = self._has_levels and best is not None and best.begins_anew and is_due(best, occasion)
        return only_again or bool(self.finder.page(shot).places_of(Topic.END))

    def _may_press(self, button: Button) -> bool:
        spent = self._shuffles >= MOST_SHUFFLES and button.role in (ButtonRole.SHUFFLE, None) and not self._won
        repeats = sum(each.label == button.label for each in self.presses) * button.permanent
        rested = self._clock.now() - self._pressed_at > _REST_SECONDS  # Two clicks in a row may both have been lost.
        in_vain = max(self._in_vain[button.label] * (not rested), repeats) >= _MOST_PRESSES_IN_VAIN
        return not (spent or in_vain or len(self.presses) >= _MOST_PRESSES_IN_A_ROW)

    def _press(self, button: Button, within: Region, need: Need) -> None:
        if button.begins_anew and need in (Need.UNCOVER, Need.FREE_PAIR) and not self._in_vain[button.label]:
            self.count_retry()
        self._tell(Said(_("Pressing {button}.").format(button=str(button))))
        self._tell(Pressed(button.label))
        self._pointer.move(button.point)
        self._clock.sleep(_GAP_SECONDS)
        before = self.area.screen.grab(within)
        self._pointer.click(_GAP_SECONDS)
        if self._changes(before):
            self.changed_at = self._clock.now()
        else:
            self._in_vain[button.label] += 1
        self.presses.append(button)
        self._shuffles += need is Need.FREE_PAIR or button.role is ButtonRole.SHUFFLE
        self._pressed_at = self._read_at = self._clock.now()

    def _changes(self, before: Shot) -> bool:
        """It is watched from the press on, since one alert may give way to another that looks the same."""
        give_up = self._clock.now() + _ANSWER_SECONDS
        while is_same(before, self.area.screen.grab(before.area)):
            if self._clock.now() > give_up:
                return False
            self._pointer.idle(_GAP_SECONDS / 2)
        return True
