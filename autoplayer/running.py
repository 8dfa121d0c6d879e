"""Setting the player to work on the real desktop, with the user's files."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from autoplayer.adviser import Advice, Adviser
from autoplayer.buttons.matching import is_findable
from autoplayer.buttons.words import load_words
from autoplayer.desktop.awake import kept_awake
from autoplayer.desktop.opening import pointer_of, screen_of
from autoplayer.desktop.screen import DesktopScreen, open_screen
from autoplayer.desktop.supplied import SuppliedDevice
from autoplayer.desktop.system import how_to_stop, ignored_clicks_remedy
from autoplayer.devices import Screen, WallClock
from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.game.shift import Shift
from autoplayer.geometry import Point, Region
from autoplayer.language import _
from autoplayer.player.controls import Controls
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.player.endings import Cause, NoBoard, Outcome, Result, Stop
from autoplayer.player.events import Event, Observer, Said
from autoplayer.player.finding.blind_spot import BlindSpot
from autoplayer.player.finding.game_area import GameArea, Windows
from autoplayer.player.levels.lessons import Lesson
from autoplayer.player.options import Chosen, Options
from autoplayer.player.recording.log import recording
from autoplayer.player.session import Session
from autoplayer.report import Report
from autoplayer.vision.pack import KnownButton, Settings, WrongPack, load_pack
from autoplayer.vision.pack.model import named_picture
from autoplayer.vision.pack.store import destination
from autoplayer.vision.pictures import load_picture

if TYPE_CHECKING:
    from autoplayer.desktop.android import Phone

FilePath = str | PathLike[str]

_ADVISE_EVERY_SECONDS = 0.06


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags of `autoplayer play`, and what only a program can give."""

    window: str | None = None
    region: Region | None = None
    device: str | None = None
    """The serial of an Android device. Empty for the only one."""
    templates: FilePath | None = None
    rows: int | None = None
    cols: int | None = None
    lane: bool | None = None
    shift: Shift | None = None
    wait_seconds: float | None = None
    pace_seconds: float | None = None
    buttons: Sequence[FilePath] = ()
    auto: bool = False
    teach: bool = False
    games: int | None = 1
    max_moves: int | None = None
    timeout_seconds: float | None = None
    record: FilePath | None = None
    save: FilePath | None = None
    chosen: Chosen | None = None
    controls: Controls = field(default_factory=Controls)
    supplied: SuppliedDevice | None = None


class Ending(NamedTuple):
    result: Result
    cause: Cause
    saw_nothing: bool = False
    """No board showed, and nothing in sight tells why."""


def run(request: Request, watcher: Observer = lambda _event: None, started_at: float | None = None) -> Ending:
    options = load_options(request)
    if request.save is not None:  # A bad place or a bad file of words is better refused now than after a level.
        destination(str(request.save))
    if request.auto:
        load_words()
    report = Report()
    observers: list[Observer] = [watcher, report]

    def tell(event: Event) -> None:
        for observer in observers:
            observer(event)
        if recorder and recorder.failure and recorder in observers:
            observers.remove(recorder)
            tell(Said(_("The recording has ended, and the game goes on: {cause}.").format(cause=recorder.failure)))

    with ExitStack() as stack:
        clock = WallClock()
        window = window_to_watch(request, options)
        screen = request.supplied or stack.enter_context(screen_of(request.device, window, request.region))
        pointer = screen if isinstance(screen, SuppliedDevice) else stack.enter_context(pointer_of(screen))
        on_desktop = isinstance(screen, DesktopScreen)
        recorder = None if request.record is None else stack.enter_context(recording(Path(request.record), clock))
        observers += [recorder] if recorder else []
        if request.games != 1 and not request.supplied:
            stack.enter_context(kept_awake())
        _require_still_there(request.chosen, screen, screen.windows)
        if on_desktop:
            watcher(Said(how_to_stop()))
        options = replace(options, place_given=bool(window or request.region or request.chosen or request.supplied))
        session = Session(sight_of(screen, request.controls), pointer, clock, options, tell, screen.windows)
        result, cause, saw_nothing = _explained(session.run(started_at), session.stop, screen)
        if recorder:
            recorder(result)
        if request.save is not None:
            try:
                save_lessons(session, str(request.save), (window or session.scout.title) if on_desktop else None)
            except BadInput as error:  # The game was played all the same, and its result is owed.
                reason, cause = _("nothing was saved: {cause}").format(cause=error), Cause.MACHINE
                result = replace(result, reason=reason)
        picture = None
        with suppress(BadEnvironment):
            picture = session.presser.area.picture()
        return Ending(replace(result, report=report.finish(result, picture)), cause, saw_nothing)


def _explained(result: Result, stop: Stop, screen: "DesktopScreen | Phone | SuppliedDevice") -> Ending:
    """With what only the device knows: where the bot looked, and what may block its clicks."""
    is_black = screen.is_black
    if isinstance(stop, NoBoard):
        reason = stop.reason_in(screen.describe())
        return Ending(replace(result, reason=reason), stop.cause, saw_nothing=not (stop.in_sight or is_black))
    if is_black and result.outcome is Outcome.STUCK:
        result = replace(result, reason=_("the board is out of sight {place}").format(place=screen.describe()))
    return Ending(with_remedy(result, stop.cause) if isinstance(screen, DesktopScreen) else result, stop.cause)


def advise(request: Request) -> Iterator[Advice]:
    """Each new piece of advice, until the controls stop it."""
    options, clock, controls, told = load_options(request), WallClock(), request.controls, None
    with screen_of(request.device, window_to_watch(request, options), request.region) as screen:
        adviser = Adviser(sight_of(screen, controls), clock, options)
        while not controls.is_stopped:
            if controls.is_paused:
                told = None
            elif (advice := adviser.advise()) != told:
                yield (told := advice)
            clock.sleep(_ADVISE_EVERY_SECONDS)


def sight_of(screen: Screen, controls: Controls) -> Screen:
    """The caller's window can cover the desktop, but not a phone."""
    return BlindSpot(screen, controls) if isinstance(screen, DesktopScreen) else screen


def with_remedy(result: Result, cause: Cause) -> Result:
    if cause is not Cause.MACHINE:
        return result
    return replace(result, reason=_("; ").join((result.reason or "", ignored_clicks_remedy())))


def _require_still_there(chosen: Chosen | None, screen: Screen, windows: Windows) -> None:
    if not (chosen and chosen.window):
        return
    if not GameArea(screen, windows, chosen.window, chosen.area).shows_at(Point(*map(int, chosen.area.centre))):
        sentence = _("the window {title!r} has moved or is covered; bring it to the front, and look again")
        raise BadInput(sentence.format(title=chosen.window.title))


def load_options(request: Request) -> Options:
    """A flag overrides what the pack remembers."""
    pack = None if request.templates is None else load_pack(str(request.templates))
    remembered = pack.settings if pack else Settings()
    kept = pack.buttons if pack else ()
    return Options(
        pack=pack,
        rows=request.rows,
        cols=request.cols,
        lane=request.lane,
        shift=request.shift,
        wait_seconds=DEFAULT_WAIT_SECONDS if request.wait_seconds is None else request.wait_seconds,
        overnight=request.games is None and request.wait_seconds is None,
        pace_seconds=(remembered.pace_seconds or 0.0) if request.pace_seconds is None else request.pace_seconds,
        buttons=[*map(_load_button, request.buttons), *(each for each in kept if request.auto or not each.role)],
        auto=request.auto,
        teach=request.teach,
        games=request.games,
        max_moves=request.max_moves,
        timeout_seconds=request.timeout_seconds,
        chosen=request.chosen,
        controls=request.controls,
    )


def window_to_watch(request: Request, options: Options) -> str | None:
    """A title that a pack remembers counts only while such a window is open: many hold a level or a score."""
    remembered = options.pack.settings.window if options.pack else None
    if request.window or request.region or request.chosen or request.supplied or request.device is not None:
        return request.window
    if not remembered:
        return None
    with open_screen(window=remembered) as screen:
        return remembered if screen.areas() else None


def save_lessons(session: Session, name_or_path: str, window: str | None) -> None:
    """Keep the tiles and the buttons in a pack, with the rules of the first board and the pace."""
    from autoplayer.calibration import remember

    if not session.lessons.kept:
        return
    first, *later = session.lessons.kept
    finder, quickest = session.presser.finder, session.profile.quickest_pair_seconds
    pace = session.options.pace_seconds or (math.floor(quickest * 100) / 100 if quickest < math.inf else None)
    settings = Settings(window, first.rules.lane, first.rules.shifts.known, pace or None)

    def save(lesson: Lesson) -> Path:
        rules, reading = lesson.rules, lesson.sighting.reading
        kinds = reading.board.counts().keys()
        groups = (tuple(kind for kind in group if kind in kinds) for group in rules.groups.groups)
        return remember(
            name_or_path,
            lesson.sighting.shot.frame,
            reading,
            settings=settings,
            groups=tuple(group for group in groups if len(group) > 1),
            obstacles=tuple(rules.obstacles.pictures & kinds),
            buttons=[*finder.given, *finder.remembered],
        ).folder

    folder = save(first)
    for lesson in later:
        with suppress(WrongPack):  # A level with a wholly new set of tiles is read from nothing each time.
            save(lesson)
    session.say(_("Saved what was learned in {folder}.").format(folder=folder))


def _load_button(path: FilePath) -> KnownButton:
    picture = load_picture(Path(path))
    if not is_findable(picture):
        sentence = _("{path} is too small or too plain to be found; cut out the whole button, with its label")
        raise BadInput(sentence.format(path=path))
    return KnownButton(None, Path(path).name, named_picture("button", picture))
