"""Which of the buttons in sight leads on, and which must be left alone."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from autoplayer.buttons.reading import Button
from autoplayer.buttons.words import Topic
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Region
from autoplayer.language import _

SECOND_BEST_SECONDS = 3.0
"""How long a better button, or the game itself, gets to act first."""


class Need(Enum):
    FIRST_BOARD = auto()
    NEXT_BOARD = auto()
    UNCOVER = auto()
    """In mid-game, the board is hidden or takes no clicks."""
    FREE_PAIR = auto()
    """No pair is left."""


_START, _NEXT, _CONFIRM, _RETRY, _SHUFFLE, _CLOSE = ButtonRole
ROLES = {
    Need.FIRST_BOARD: (_START, _NEXT, _CONFIRM, _RETRY),
    Need.NEXT_BOARD: (_NEXT, _CONFIRM, _START, _RETRY, _CLOSE),
    Need.UNCOVER: (_CONFIRM, _NEXT, _START, _SHUFFLE, _RETRY, _CLOSE),
    Need.FREE_PAIR: (_SHUFFLE, _CONFIRM, _RETRY, _START, _CLOSE),
}
"""The best first."""


@dataclass(frozen=True)
class Occasion:
    need: Need
    seconds: float
    """Since the need arose, or a button was last pressed."""
    board: Region | None
    may_begin_anew: bool
    """With a permanent button, such as a toolbar's New. That would throw away the levels won so far."""
    has_pressed: bool = False


def ranked(buttons: Iterable[Button], occasion: Occasion) -> list[Button]:
    """Those that suit the occasion and are safe, the best first. The best may not be `due` yet."""
    roles = ROLES[occasion.need]

    def rank(button: Button) -> tuple[bool, bool, int, float]:
        distance = math.dist(button.point, occasion.board.centre) if occasion.board else 0
        return button.permanent, not button.has_face, roles.index(button.role) if button.role else -1, distance

    suiting = [button for button in buttons if suits(button, occasion)]
    if any(button.role is _CONFIRM and why_left_alone(button) for button in suiting):  # Its dialog is in the way.
        suiting = [button for button in suiting if button.role in (_NEXT, _CLOSE, None)]
    return sorted((button for button in suiting if not why_left_alone(button)), key=rank)


def why_left_alone(button: Button) -> str | None:
    if button.role in (_CLOSE, None) or (button.role is _NEXT and button.has_face):
        return None
    if Topic.ADVERT in button.topics:
        why = _("the button {label!r} may belong to an advert, so it is left alone")
    elif Topic.NEVER in button.topics and button.role is not _START and not button.permanent:
        why = _("the button {label!r} may agree to buy, share, log in or delete, so it is left alone")
    elif Topic.PAUSED in button.topics and button.role is _RETRY:
        why = _("the button {label!r} would begin a paused level again, so it is left alone")
    else:
        return None
    return why.format(label=button.label)


def is_due(button: Button, occasion: Occasion) -> bool:
    if button.role is None:  # The user's own. A permanent one may be a shuffle with no words on it.
        waits = button.permanent and occasion.need is not Need.FREE_PAIR
    else:  # Many games shuffle by themselves.
        waits = button.permanent or not button.has_face or button.role in (_RETRY, _CLOSE)
    return not waits or occasion.seconds >= SECOND_BEST_SECONDS


def suits(button: Button, occasion: Occasion) -> bool:
    need, role, over_the_board = occasion.need, button.role, bool(occasion.board and occasion.board.holds(button.point))
    if role is None:
        return over_the_board or need is not Need.UNCOVER
    if role not in ROLES[need]:
        return False
    if role is _CLOSE and len(button.label) == 1 and not button.known:  # A browser's tab has a cross too.
        return over_the_board and not button.permanent
    if need is Need.FIRST_BOARD:  # A button beside a board that is awake may throw away a game in progress.
        if occasion.board:
            return button.has_face and (over_the_board or (role is _START and occasion.may_begin_anew))
        return button.has_face and (role is not _CONFIRM or occasion.has_pressed)
    if not button.permanent:
        return button.has_face or not (need is Need.UNCOVER and role in (_NEXT, _SHUFFLE))
    if button.begins_anew:
        return occasion.may_begin_anew and need is not Need.UNCOVER
    return (role, need) in ((_NEXT, Need.NEXT_BOARD), (_SHUFFLE, Need.FREE_PAIR))
