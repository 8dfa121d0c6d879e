"""All that the player can do to the desktop, and the clock by which it does so."""

from dataclasses import dataclass

from autoplayer.devices import Clock, Screen
from autoplayer.player.events import Observer, Said
from autoplayer.player.finding.scout import Scout
from autoplayer.player.levels.presser import Presser
from autoplayer.player.safety import SafePointer


@dataclass(frozen=True)
class RunContext:
    screen: Screen
    pointer: SafePointer
    clock: Clock
    scout: Scout
    presser: Presser
    tell: Observer

    def say(self, text: str) -> None:
        self.tell(Said(text))
