"""What has been tried in vain on this board, so that the policy tries something else, and knows when to give up."""

import math
from collections import Counter
from dataclasses import dataclass, field

from autoplayer.game.board import Cell


@dataclass
class Attempts:
    """Since the board last changed."""

    since: float
    alive_at: float
    """When the game last reacted, or a failure last taught something."""
    refusals: Counter[frozenset[Cell]] = field(default_factory=Counter)
    refusals_since_search: int = 0
    pair_stayed: bool = False
    """Then the game cannot be busy with the last pair."""
    ignored: Counter[int] = field(default_factory=Counter)
    """Clicks that did not select a tile, for each picture."""
    unexplained: int = 0
    """Failures for which no haste of ours is to blame."""
    clicked: bool = False
    failures: int = 0
    failures_in_a_row: int = 0
    deselections: int = 0
    paired_in_a_row: int = 0
    """Second clicks with no click on a first tile between them."""
    failures_at_right_click: int = 0
    last_click_was_right: bool = False
    searched_at: float = -math.inf
    sought_button_at: float = -math.inf
    pressed_button_at: float = -math.inf
    stuck_at: float | None = None
    """When no pair was left."""
    reconsidered: bool = False

    @property
    def may_miss_clicks(self) -> bool:
        """One ignored click that our haste explains is no sign of it."""
        return self.failures > 1 or self.unexplained > 0 or self.pair_stayed
