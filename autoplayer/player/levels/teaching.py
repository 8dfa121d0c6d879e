"""Asking the user to point at a button that has no words."""

import math

from autoplayer.buttons.choosing import ROLES, Need
from autoplayer.buttons.finder import ButtonFinder
from autoplayer.buttons.matching import is_findable
from autoplayer.buttons.reading import Button
from autoplayer.buttons.shapes import button_at
from autoplayer.devices import Clock, crop
from autoplayer.geometry import Point, Region
from autoplayer.language import _, marked
from autoplayer.player.events import Observer, Said
from autoplayer.player.finding.game_area import GameArea
from autoplayer.player.safety import SafePointer
from autoplayer.vision.pack import KnownButton
from autoplayer.vision.pack.model import named_picture

_ASKING_SECONDS, _RESTING_SECONDS, _UNLIGHTING_SECONDS = 60.0, 2.0, 0.5
_POLL_SECONDS = 0.1
_TREMBLING_POINTS = 4
_REQUESTS = {
    Need.FIRST_BOARD: marked("Point at the button that starts the game, without clicking, and hold still for 2 s."),
    Need.NEXT_BOARD: marked("Point at the button for the next level, without clicking, and hold still for 2 s."),
    Need.UNCOVER: marked("Point at the button that closes this dialog, without clicking, and hold still for 2 s."),
    Need.FREE_PAIR: marked("Point at the button that shuffles, without clicking, and hold still for 2 s."),
}


def ask_for_button(
    need: Need, area: GameArea, finder: ButtonFinder, pointer: SafePointer, clock: Clock, tell: Observer
) -> Button | None:
    """It is added to those that the finder was given. None if the user does not point at one in time."""
    tell(Said(_(_REQUESTS[need])))
    region = area.region()
    point = region and _resting_place(region, pointer, clock)
    if not (region and point and area.shows_at(point)):
        return None
    pointer.move(Point(region.x + 1, region.y + region.height // 2))  # The pointer may light the button.
    clock.sleep(_UNLIGHTING_SECONDS)
    shot = area.screen.grab(region)
    picture = crop(shot.frame, button_at(shot.frame, shot.to_pixel(point), shot.scale)).copy()
    if not is_findable(picture):
        tell(Said(_("That place is too plain to be found again; next time, point at the button's words or symbol.")))
        return None
    role = ROLES[need][0]
    known = KnownButton(role, f"{role}, as shown", named_picture("button", picture))
    finder.given.append(known)
    return Button(role, known.name, point, picture, permanent=False, known=known)


def _resting_place(region: Region, pointer: SafePointer, clock: Clock) -> Point | None:
    """Only a mouse that has moved since we asked points at anything."""
    give_up, place, since = clock.now() + _ASKING_SECONDS, pointer.check_stop(), math.inf
    while clock.now() < give_up:
        pointer.idle(_POLL_SECONDS)
        if math.dist(position := pointer.check_stop(), place) > _TREMBLING_POINTS:
            place, since = position, clock.now()
        if clock.now() - since >= _RESTING_SECONDS and region.holds(place):
            return place
    return None
