"""The three places where the demo can play: the user's screen, a private Xvfb, or memory."""

import importlib.util
import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from autoplayer.demo.example import open_practice
from autoplayer.desktop import xvfb
from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import display_problem, open_screen
from autoplayer.desktop.system import environment
from autoplayer.devices import Clock, Pointer, Screen, WallClock
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.practice.art.widgets import TITLE
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop

_WINDOW_SECONDS = 10.0


@dataclass(frozen=True)
class Stage:
    screen: Screen
    pointer: Pointer
    clock: Clock
    window: Region
    game_was_won: Callable[[], bool]
    """The game's own word. Asking ends the game."""


def best_stage(settings: Settings) -> tuple[str, AbstractContextManager[Stage]]:
    """A sentence that says where the demo will play, and that stage."""
    if importlib.util.find_spec("_tkinter") is None:
        return _("This Python has no tkinter, so the bot plays the practice game in memory."), _in_memory(settings)
    if display_problem() is None:
        return _("The bot plays the practice game on your screen, with your mouse."), _on_screen(settings)
    if xvfb.available():
        where = _("The bot cannot find windows on a screen here, so it plays on a private Xvfb display.")
        return where, _on_private_display(settings)
    return _("The bot cannot find windows on a screen here, so it plays in memory."), _in_memory(settings)


@contextmanager
def _in_memory(settings: Settings) -> Iterator[Stage]:
    desktop = SimulatedDesktop(settings)
    yield Stage(desktop, desktop, desktop, desktop.window, lambda: desktop.levels_won > 0)


@contextmanager
def _on_private_display(settings: Settings) -> Iterator[Stage]:
    with xvfb.private_display() as variables, environment(variables), _on_screen(settings) as stage:
        yield stage


@contextmanager
def _on_screen(settings: Settings) -> Iterator[Stage]:
    flags = [f"--{name}={getattr(settings, name)}" for name in ("seed", "theme", "rows", "cols", "shift")]
    with open_practice(*flags) as game:

        def game_was_won() -> bool:
            game.terminate()
            return any(json.loads(line)["event"] == "won" for line in game.communicate()[0].splitlines())

        try:
            clock = WallClock()
            with open_screen(window=TITLE) as screen, open_pointer() as pointer:
                yield Stage(screen, pointer, clock, _window_of(screen, clock), game_was_won)
        finally:
            game.kill()


def _window_of(screen: Screen, clock: Clock) -> Region:
    give_up = clock.now() + _WINDOW_SECONDS
    while not (areas := screen.areas()):
        if clock.now() > give_up:
            raise BadEnvironment(_("the practice game's window cannot be found; run `autoplayer doctor`"))
        clock.sleep(0.05)
    return areas[0]
