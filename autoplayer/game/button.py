"""What a game's button does."""

from enum import StrEnum


class ButtonRole(StrEnum):
    START = "start"
    NEXT = "next"
    CONFIRM = "confirm"
    RETRY = "retry"
    SHUFFLE = "shuffle"
    CLOSE = "close"
