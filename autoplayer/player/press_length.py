"""Whether to hold the button down. A game that samples it once a frame misses many short presses, and no long ones."""

from collections import Counter

LONG_PRESS_SECONDS = 0.07

_PRIOR_PAIRS = 7  # So that one miss is never enough.
_SHARE_WORTH_THE_TIME = 0.15


class PressLength:
    """It goes by the second click of each pair: the game has just taken the first, so it is not busy."""

    def __init__(self) -> None:
        # Each by whether the presses were long.
        self._pairs: Counter[bool] = Counter()
        self._missed: Counter[bool] = Counter()

    @property
    def is_long(self) -> bool:
        short, long = (self._missed[each] / (self._pairs[each] + _PRIOR_PAIRS) for each in (False, True))
        return short - long > _SHARE_WORTH_THE_TIME

    def pair_went(self) -> None:
        self._pairs[self.is_long] += 1

    def missed(self) -> None:
        self._missed[self.is_long] += 1
