"""What a campaign shows between its levels: the words and the buttons of each page."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Effect(Enum):
    GO_ON = auto()
    """To the next page, or after the last one to the level."""
    AGAIN = auto()
    """Back to the first level."""
    SHOP = auto()
    BUY = auto()
    SHARE = auto()
    OPEN_ADVERT = auto()


class Backdrop(Enum):
    PANEL = auto()
    CURTAIN = auto()
    """It hides the whole field."""
    DIMMED_BOARD = auto()
    """The button stands in the header."""


class Choice(NamedTuple):
    label: str
    effect: Effect


@dataclass(frozen=True)
class Page:
    heading: str
    detail: str
    choices: tuple[Choice, ...]
    backdrop: Backdrop = Backdrop.PANEL
    seconds: float | None = None
    """After so long it goes by itself."""


ARROW = "arrow"
"""The label of the button that is only a picture. It pulses."""
CHINESE_NEXT = "下一关"
ADVERT_SECONDS = 25.0

START_SCREENS = (
    Page(
        "Lianliankan", "Link the twins", (Choice("Shop", Effect.SHOP), Choice("Start", Effect.GO_ON)), Backdrop.CURTAIN
    ),
    Page("", "", (Choice("Start", Effect.GO_ON),), Backdrop.DIMMED_BOARD),
)
SHOP = Page("Shop", "5 lives for $1.99", (Choice("OK", Effect.BUY), Choice("Close", Effect.GO_ON)))
OFFER = Page("Special offer", "Buy 3 shuffles now?", (Choice("OK", Effect.BUY), Choice("No thanks", Effect.GO_ON)))
ADVERT = Page(
    "Another game",
    "Advertisement",
    (Choice("Install", Effect.OPEN_ADVERT), Choice("Play", Effect.OPEN_ADVERT)),
    Backdrop.CURTAIN,
    ADVERT_SECONDS,
)
ENDING = Page("Well done!", "All levels cleared", (Choice("Play again", Effect.AGAIN),))
GAME_OVER = Page("Game over", "No lives left", ())
AFTER_A_LEVEL = (
    (Page("Cleared!", "On you go", (Choice("Share", Effect.SHARE), Choice("Next level", Effect.GO_ON))),),
    (Page("Cleared!", "", (Choice("Play again", Effect.AGAIN), Choice(CHINESE_NEXT, Effect.GO_ON))),),
    (ADVERT, Page("Selamat!", "Level selesai", (Choice("Lanjut", Effect.GO_ON),))),
    (OFFER, Page("Xong!", "", (Choice("Qua man", Effect.GO_ON),))),
    (Page("Cleared!", "", (Choice(ARROW, Effect.GO_ON),)),),
)
"""Each level takes the next of these."""


def time_out(lives: int) -> Page:
    return Page("Time is up", f"Lives left: {lives}", (Choice("Shop", Effect.SHOP), Choice("Retry", Effect.GO_ON)))
