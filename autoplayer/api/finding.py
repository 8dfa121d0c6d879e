"""Looking before playing: at the machine, and at the boards in sight, so that a person can pick one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from autoplayer.api.arguments import as_region, as_serial, require_type
from autoplayer.geometry import Region
from autoplayer.player.controls import Controls
from autoplayer.vision.reading import Reading

if TYPE_CHECKING:
    from autoplayer.devices import Frame, Window


@dataclass(frozen=True, eq=False)
class Screenshot:
    """Of one monitor or one phone."""

    image: "Frame"
    area: Region
    """What `image` shows, in the units that the pointer moves in."""
    device: str | None
    region: Region | None
    """What the caller limited it to."""
    windows: "Sequence[Window]"


@dataclass(frozen=True, eq=False)
class FoundBoard:
    screenshot: Screenshot
    reading: Reading
    """Its cells' places are in the screenshot's pixels."""
    area: Region
    """Where its cells lie on the screen."""
    window: "Window | None"
    pack: str | None
    """The user's pack that knows this game."""
    playable: bool
    """False if the read is too doubtful to click on."""


def doctor(*, device: str | bool | None = None) -> list[tuple[str, bool, str]]:
    """The checks of `autoplayer doctor`: what was tried, whether it passed, and what was found."""
    from autoplayer.desktop.doctor import findings

    return list(findings(as_serial(device)))


def phones() -> list[str]:
    """The serials of the Android devices that are ready."""
    from autoplayer.desktop.android.adb import ready_serials

    return ready_serials()


def take_screenshots(
    *,
    region: tuple[int, int, int, int] | None = None,
    device: str | bool | None = None,
    controls: Controls | None = None,
) -> list[Screenshot]:
    """One of each monitor, or one of a phone."""
    from autoplayer.desktop.opening import screen_of
    from autoplayer.running import sight_of

    limit, serial = as_region(region), as_serial(device)
    with screen_of(serial, None, limit) as screen:
        sight = sight_of(screen, controls or Controls())
        shots, windows = [sight.grab(area) for area in sight.areas()], screen.windows()
    return [Screenshot(shot.frame, shot.area, serial, limit, windows) for shot in shots]


def find_boards(screenshots: Iterable[Screenshot] | None = None) -> list[FoundBoard]:
    """The boards in these screenshots, or on the screen now, the playable ones first."""
    require_type(Iterable, screenshots=screenshots)
    shots = take_screenshots() if screenshots is None else screenshots
    return sorted((board for shot in shots for board in _boards_in(shot)), key=lambda board: not board.playable)


def _boards_in(screenshot: Screenshot) -> Iterator[FoundBoard]:
    from autoplayer.calibration.recognition import read_with_own_packs
    from autoplayer.devices import Shot
    from autoplayer.player.finding.finder import BOARDS_IN_SIGHT, Sighting
    from autoplayer.player.finding.game_area import window_at

    require_type(Screenshot, screenshot=screenshot)
    shot = Shot(screenshot.image, screenshot.area)
    for reading, pack in read_with_own_packs(shot.frame, BOARDS_IN_SIGHT):
        sighting = Sighting(shot, reading)
        half_x, half_y = (round(pitch / shot.scale / 2) for pitch in (reading.lattice.pitch_x, reading.lattice.pitch_y))
        area = sighting.area._replace(x=sighting.area.x - half_x, y=sighting.area.y - half_y)
        window = window_at(lambda: screenshot.windows, sighting.centre)
        yield FoundBoard(screenshot, reading, area, window, pack, sighting.playable)
