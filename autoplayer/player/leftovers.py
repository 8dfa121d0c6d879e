"""Tiles that were taken, but still block links in a game that removes them only when their animation ends."""

import math
from collections import deque

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Move
from autoplayer.game.link import is_linked

_LONGEST_SECONDS = 1.0
_UNSEEN_SECONDS = 0.4  # A tile that shrinks or fades is out of sight before it is gone.
_SPARE_SECONDS = 0.1
_FORGETTING = 0.995  # A dropped click can pass for a blocked link.
_MEMORY = 16


class Leftovers:
    def __init__(self) -> None:
        self.blocking_seconds = 0.0
        """How long after its second click a pair is known to block."""
        self._recent: deque[tuple[Move, float]] = deque(maxlen=_MEMORY)

    def clicked(self, move: Move, at: float) -> None:
        self._recent.appendleft((move, at))
        self.blocking_seconds *= _FORGETTING

    def open_seconds(self, board: Board, move: Move, now: float, *, lane: bool) -> float:
        """How long ago the pair was clicked that opened this link. Infinite if that was long ago, or never."""
        for earlier, at in self._recent:
            if now - at > _LONGEST_SECONDS:
                break
            board = board.with_cells({cell: OBSTACLE for cell in earlier if board[cell] == EMPTY})
            if not is_linked(board, *move, lane=lane):
                return now - at
        return math.inf

    def seconds_to_wait(self, board: Board, move: Move, now: float, *, lane: bool) -> float:
        if not self.blocking_seconds:
            return 0.0
        return max(self.blocking_seconds - self.open_seconds(board, move, now, lane=lane), 0.0)

    def refused(self, open_seconds: float, removal_seconds: float) -> None:
        """The game refused a link that had been open for so long. Its pairs take `removal_seconds` to vanish."""
        if open_seconds < removal_seconds + _UNSEEN_SECONDS:
            longer = max(open_seconds, removal_seconds, self.blocking_seconds) + _SPARE_SECONDS
            self.blocking_seconds = min(longer, _LONGEST_SECONDS)
