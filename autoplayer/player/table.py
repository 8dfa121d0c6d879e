"""What lasts for a whole run, from one board to the next."""

import math
from dataclasses import dataclass, field

from autoplayer.devices import Clock, Screen
from autoplayer.game.board import Move
from autoplayer.player.events import Observer, Said
from autoplayer.player.hand import Hand
from autoplayer.player.leftovers import Leftovers
from autoplayer.player.options import Options
from autoplayer.player.rhythm import Rhythm


@dataclass
class Table:
    screen: Screen
    hand: Hand
    clock: Clock
    options: Options
    tell: Observer
    rhythm: Rhythm = field(default_factory=Rhythm)
    leftovers: Leftovers = field(default_factory=Leftovers)
    pairs: int = 0
    refused: int = 0
    last_pair_at: float = -math.inf
    quickest_pair_seconds: float = math.inf

    @property
    def game_has_reacted(self) -> bool:
        return bool(self.pairs or self.rhythm.shows_selection)

    def clicked_pair(self, move: Move) -> None:
        now = self.clock.now()
        self.quickest_pair_seconds = min(self.quickest_pair_seconds, now - self.last_pair_at)
        self.last_pair_at = now
        self.rhythm.clicked_pair()
        self.leftovers.clicked(move, now)

    def say(self, text: str) -> None:
        self.tell(Said(text))
