"""Pressing the button that leads on, within limits, and saying what stands in the way."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from autoplayer.buttons.choosing import SECOND_BEST_SECONDS, Need, Occasion, is_due, objection, ranked, suits
from autoplayer.buttons.finder import ButtonFinder, is_same
from autoplayer.buttons.reading import Button
from autoplayer.buttons.words import Topic
from autoplayer.devices import Clock, Screen, Shot
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Region
from autoplayer.player.endings import GameEnded, Outcome, Stop
from autoplayer.player.events import Observer, Pressed, Said
from autoplayer.player.game_area import GameArea, Windows
from autoplayer.player.options import Options
from autoplayer.player.safety import SafePointer
from autoplayer.player.teaching import ask_for_button

MOST_SHUFFLES, MOST_RETRIES = 8, 3
"""For one board, and for one level."""

_MOST_PRESSES_IN_A_ROW, _MOST_PRESSES_IN_VAIN = 20, 2
_STILL_SECONDS, _RESTLESS_SECONDS = 0.2, 2.0  # A dialog that fades in is read once it is there.
_GAP_SECONDS, _ANSWER_SECONDS = 0.05, 1.5
_WINDOWS_TO_READ = 3


class Presser:
    def __init__(
        self, screen: Screen, windows: Windows, pointer: SafePointer, clock: Clock, options: Options, tell: Observer
    ) -> None:
        self.finder = ButtonFinder(screen, options.words, options.buttons)
        self.area = GameArea(screen, windows, None, None)
        self.retries = 0
        self.changed_at = -math.inf
        """When a press last changed the screen."""
        self._pointer, self._clock, self._options, self._tell = pointer, clock, options, tell
        self._has_levels = self._won = False
        self._shuffles = 0
        self._presses: list[Button] = []
        self._in_vain: Counter[tuple[str, ButtonRole | None]] = Counter()
        self._pressed_at = self._read_at = -math.inf
        self._hindrance: str | None = None

    @property
    def began_anew(self) -> bool:
        """Whether a button that may deal the level again was pressed since the last pair."""
        return any(button.role is not ButtonRole.SHUFFLE for button in self._presses)

    def board_found(self, area: GameArea) -> None:
        roles = {button.role for button in self._presses}
        self._has_levels |= self._won and (ButtonRole.NEXT in roles or not roles & {ButtonRole.START, ButtonRole.RETRY})
        self.area, self._won, self._shuffles = area, False, 0

    def pair_went(self, *, first: bool) -> None:
        """The buttons that led here have worked. What shows beside the `first` pair of a board is no dialog."""
        for button in self._presses[-1:]:
            self.finder.remember(button)
        self._presses, self._in_vain, self._hindrance = [], Counter(), None
        if first and (self._options.auto or self._options.buttons or self.finder.in_play is None):
            shot = self._grab(self.area)
            self.finder.in_play = shot.frame if shot else None

    def board_cleared(self) -> None:
        self._won, self.retries = True, 0

    def press(self, need: Need, since: float) -> Button | None:
        """The need arose at `since`. In mid-game a button for the next level is given but not pressed."""
        occasion = self._occasion(need, since)
        for area, shot in self._still_shots(need):
            with self._pointer.thinking():
                buttons = self.finder.buttons(shot, need, read=self._options.auto)
            buttons = [button for button in buttons if suits(button, occasion) and area.shows_at(button.point)]
            best = next(filter(self._may_press, ranked(buttons, occasion)), None)
            self._hindrance = next((f"{_name(each)} {why}" for each in buttons if (why := objection(each))), None)
            unsure = best is None or best.permanent or best.role is ButtonRole.RETRY
            if self._options.teach and unsure and occasion.seconds >= SECOND_BEST_SECONDS and not self._presses:
                best = ask_for_button(need, area, self.finder, self._pointer, self._clock, self._tell) or best
            if self._has_ended(best, shot, occasion):
                raise GameEnded
            if best and need is Need.UNCOVER and best.role is ButtonRole.NEXT and not best.known:
                return best
            if best and is_due(best, occasion) and self.finder.is_still_there(best, shot.area, shot.scale):
                self._press(best, shot.area, need)
                return best
        return None

    def has_pressed(self, button: Button) -> bool:
        return button in self._presses

    def in_sight(self, need: Need) -> str:
        """What shows in place of a board that can be played, as a clause. Empty when there is nothing to tell."""
        if self._options.auto:
            if self._hindrance:
                return f"; {self._hindrance}, so it is left alone"
            return "; no button that leads on can be read (show one with --teach)" if need is not Need.FREE_PAIR else ""
        occasion = self._occasion(need, -math.inf)
        for area, shot in self._shots(need):
            with self._pointer.thinking():
                buttons = ranked(self.finder.page(shot).buttons, occasion)
            if button := next((each for each in buttons if area.shows_at(each.point)), None):
                return f"; {_name(button)} shows, which --auto would press"
        return ""

    def _occasion(self, need: Need, since: float) -> Occasion:
        anew = self._options.games != 1 and not self._has_levels
        return Occasion(need, self._clock.now() - max(since, self._pressed_at), self.area.board, anew)

    def _still_shots(self, need: Need) -> Iterator[tuple[GameArea, Shot]]:
        for area, shot in self._shots(need):
            self._pointer.idle(_STILL_SECONDS * self._options.auto)
            later = area.screen.grab(shot.area) if self._options.auto else shot
            if is_same(shot, later) or self._clock.now() - self._read_at > 2 * _RESTLESS_SECONDS:
                yield area, later
                self._read_at = self._clock.now()

    def _shots(self, need: Need) -> Iterator[tuple[GameArea, Shot]]:
        """Before the first board, the game is where the user says, or in a window that names it."""
        options, area = self._options, self.area
        if need is not Need.FIRST_BOARD or area.window or area.board:
            yield from ((area, shot) for shot in [self._grab(area)] if shot)
            return
        if options.place_given or (options.buttons and not options.auto):
            yield from ((area, area.screen.grab(each)) for each in area.screen.areas())
            return
        for window in [each for each in area.windows() if each.area and not each.owner][:_WINDOWS_TO_READ]:
            if (shot := self._grab(own := replace(area, window=window))) and self._names_the_game(window.title, shot):
                yield own, shot

    def _names_the_game(self, title: str, shot: Shot) -> bool:
        if Topic.GAME in self._options.words.topics_of(title):
            return True
        with self._pointer.thinking():
            return self._options.auto and Topic.GAME in self.finder.page(shot).topics

    def _grab(self, area: GameArea) -> Shot | None:
        region: Region | None = area.region()
        return region and area.screen.grab(region)

    def _has_ended(self, best: Button | None, shot: Shot, occasion: Occasion) -> bool:
        """After a win the game says that it is over, or one that had levels offers only to play again."""
        forever = self._options.auto and self._options.games is None
        if not (forever and self._won) or (best and best.role in (ButtonRole.NEXT, None)):
            return False
        only_again = self._has_levels and best is not None and best.role is ButtonRole.RETRY and is_due(best, occasion)
        return only_again or Topic.END in self.finder.page(shot).topics

    def _may_press(self, button: Button) -> bool:
        spent = self._shuffles >= MOST_SHUFFLES and button.role in (ButtonRole.SHUFFLE, None) and not self._won
        in_vain = self._in_vain[button.label, button.role] >= _MOST_PRESSES_IN_VAIN
        shuffled = (
            button.permanent and sum(each.label == button.label for each in self._presses) >= _MOST_PRESSES_IN_VAIN
        )
        return not (spent or in_vain or shuffled or len(self._presses) >= _MOST_PRESSES_IN_A_ROW)

    def _press(self, button: Button, within: Region, need: Need) -> None:
        if button.begins_anew and need in (Need.UNCOVER, Need.FREE_PAIR):
            if self.retries >= MOST_RETRIES:
                raise Stop(Outcome.STUCK, f"this level was lost {MOST_RETRIES + 1} times in a row")
            self.retries += 1
        self._tell(Said(f"Pressing {_name(button)}."))
        self._tell(Pressed(button.label, button.role))
        self._pointer.move(button.point)
        self._clock.sleep(_GAP_SECONDS)
        before = self.area.screen.grab(within)
        self._pointer.click(_GAP_SECONDS)
        if self._changes(before):
            self.changed_at = self._clock.now()
        else:
            self._in_vain[button.label, button.role] += 1
        self._presses.append(button)
        self._shuffles += need is Need.FREE_PAIR
        self._pressed_at = self._read_at = self._clock.now()

    def _changes(self, before: Shot) -> bool:
        """It is watched from the press on, since one alert may give way to another that looks the same."""
        give_up = self._clock.now() + _ANSWER_SECONDS
        while is_same(before, self.area.screen.grab(before.area)):
            if self._clock.now() > give_up:
                return False
            self._pointer.idle(_GAP_SECONDS / 2)
        return True


def _name(button: Button) -> str:
    return f"the button {button.label!r}"
