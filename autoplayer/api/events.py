"""What `play` and `hint` tell a program, made from the player's own events."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from autoplayer.game.link import Link, find_link
from autoplayer.geometry import Region
from autoplayer.vision.reading import Reading

if TYPE_CHECKING:
    from autoplayer.adviser import Advice
    from autoplayer.devices import Frame
    from autoplayer.player import events


class EventKind(StrEnum):
    BOARD = "board"
    """A board has been found."""
    PAIR = "pair"
    """This pair is about to be clicked, or is the hint."""
    CHANGE = "change"
    """Tiles have gone or moved."""
    BUTTON = "button"
    WON = "won"
    WARNING = "warning"
    """A hint on a board that can no longer be won."""
    MESSAGE = "message"


@dataclass(frozen=True, eq=False)
class Event:
    kind: EventKind
    text: str = ""
    image: "Frame | None" = None
    """The board and a margin around it, as it was captured."""
    reading: Reading | None = None
    """The board as the bot believes it to be, with its cells' places in `image`."""
    area: Region | None = None
    """Where `image` lies on the screen."""
    link: Link | None = None


class PlayerEvents:
    """Gives the public form of each of the player's events that has one."""

    def __init__(self) -> None:
        self._found: events.Found | None = None

    def public(self, event: "events.Event") -> Event | None:
        from autoplayer.player import events
        from autoplayer.player.learning.groups import as_pictures

        match event:
            case events.Said(text):
                return Event(EventKind.MESSAGE, text)
            case events.Pressed(label):
                return Event(EventKind.BUTTON, label)
            case events.Finished(cleared=True):
                return Event(EventKind.WON)
            case events.Found():
                self._found, kind, link = event, EventKind.BOARD, None
            case events.Chose():
                kind, link = EventKind.PAIR, find_link(event.board, *event.move, lane=event.rules.lane)
            case events.Progressed():
                kind, link = EventKind.CHANGE, None
            case _:
                return None
        assert self._found  # A board is found before it is played.
        reading = Reading(as_pictures(event.board), self._found.lattice)
        return Event(kind, "", event.view.frame, reading, self._found.area, link)


def hint_event(advice: "Advice") -> Event:
    if (scene := advice.scene) is None:
        return Event(EventKind.WON if advice.cleared else EventKind.MESSAGE, advice.text)
    kind = EventKind.WARNING if advice.lost else EventKind.PAIR
    return Event(kind, advice.text, scene.frame, scene.reading, scene.area, advice.link)
