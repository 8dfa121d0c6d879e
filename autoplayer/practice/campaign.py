"""The practice game as free games come: a start screen, dialogs, an advert, a shop, lives and a time limit."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from autoplayer.game.link import Link
from autoplayer.geometry import Pixel, Region
from autoplayer.practice import pages
from autoplayer.practice.engine import Event, Game
from autoplayer.practice.layout import Button, within
from autoplayer.practice.level import Level
from autoplayer.practice.pages import Effect, Page
from autoplayer.practice.settings import Settings

LIVES, SHUFFLES = 3, 3
LEVELS_BETWEEN_TIME_OUTS = 4


def new_game(settings: Settings, scale: float = 1, listener: Callable[[Event, Level], None] | None = None) -> Game:
    return (Campaign if settings.campaign else Game)(settings, scale, listener)


class Campaign(Game):
    def __init__(self, settings: Settings, scale: float, listener: Callable[[Event, Level], None] | None) -> None:
        self.lives, self.shuffles = LIVES, SHUFFLES
        self.unwanted: Counter[Effect] = Counter()
        """The presses that no player would have asked for."""
        self._timed_out: int | None = None
        self._coming: list[Page] = []
        self._then: Callable[[], None] = lambda: None
        super().__init__(settings, scale, listener)
        self._show([pages.START_SCREENS[settings.seed % len(pages.START_SCREENS)]], self._then)

    def is_target(self, pixel: Pixel) -> bool:
        if self.page:
            return any(within(place, pixel) for place in self.layout.choices(self.page))
        return super().is_target(pixel)

    def _deal(self, number: int) -> None:
        super()._deal(number)
        self.button = Button.SHUFFLE

    def _shuffle(self) -> None:
        super()._shuffle()
        self.button = Button.SHUFFLE

    def _take(self, link: Link) -> None:
        super()._take(link)
        number = self.level.number
        if (
            number % LEVELS_BETWEEN_TIME_OUTS == 2
            and self._timed_out != number
            and self.level.pairs == self.level.size // 2
        ):
            self._timed_out, self.lives = number, self.lives - 1
            page = pages.time_out(self.lives) if self.lives else pages.GAME_OVER
            self.timeline.at(self._busy_until, partial(self._show, [page], partial(self._deal, number)))

    def _click(self, secondary: bool) -> None:
        if self.page is None:
            super()._click(secondary)
            return
        places: list[Region] = self.layout.choices(self.page)
        for choice, place in zip(self.page.choices, places, strict=True):
            if within(place, self.pointer) and not secondary:
                self._choose(choice.effect)
                return
        if within(self.layout.button(Button.SHUFFLE), self.pointer):
            self._go_on()

    def _choose(self, effect: Effect) -> None:
        if effect is Effect.GO_ON:
            self._show(self._coming, self._then)
            return
        self.unwanted[effect] += 1
        if effect is Effect.AGAIN:
            self._show([], partial(self._deal, 1))
        elif effect is Effect.SHOP:
            self._show(
                [pages.SHOP, *filter(None, [self.page]), *self._coming], self._then if self.page else lambda: None
            )

    def _offer(self) -> None:
        number = self.level.number
        if not self.level.won:
            super()._offer()
        elif number == self.settings.levels:
            self._show([pages.ENDING], lambda: None)
        else:
            self.lives, self.shuffles = LIVES, SHUFFLES
            after = pages.AFTER_A_LEVEL[(number - 1) % len(pages.AFTER_A_LEVEL)]
            self._show(list(after), partial(self._deal, number + 1))

    def _go_on(self) -> None:
        """The header's Shuffle is always there, and opens the shop once its stock is spent."""
        if not self.shuffles:
            self._choose(Effect.SHOP)
            return
        self.shuffles -= 1
        if self.page is None:
            self._shuffle()

    def _show(self, queue: list[Page], then: Callable[[], None]) -> None:
        self.page, self._coming, self._then = next(iter(queue), None), queue[1:], then
        self.disturbed_at = self.timeline.now
        if self.page is None:
            then()
        elif self.page.seconds:
            self.timeline.after(self.page.seconds, partial(self._choose, Effect.GO_ON))
