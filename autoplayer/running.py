"""Setting the player to work on the real desktop, with the user's files."""

import math
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from autoplayer.buttons.matching import is_findable
from autoplayer.buttons.words import load_words
from autoplayer.desktop.awake import kept_awake
from autoplayer.desktop.opening import pointer_of, screen_of
from autoplayer.desktop.screen import DesktopScreen, open_screen
from autoplayer.desktop.system import ignored_clicks_remedy
from autoplayer.devices import WallClock
from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.player.endings import Cause, Outcome, Result
from autoplayer.player.events import Event, Observer, Said
from autoplayer.player.levels.lessons import Lesson
from autoplayer.player.options import Options
from autoplayer.player.recording.log import recording
from autoplayer.player.session import Session
from autoplayer.report import Report
from autoplayer.vision.pack import KnownButton, Settings, WrongPack, load_pack
from autoplayer.vision.pack.model import named_picture
from autoplayer.vision.pack.store import destination
from autoplayer.vision.pictures import load_picture

FilePath = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Request:
    """The flags of `autoplayer play`."""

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


class Ending(NamedTuple):
    result: Result
    cause: Cause
    report: Path | None


def run(request: Request, watcher: Observer = lambda _: None, started_at: float | None = None) -> Ending:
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
            tell(Said(f"The recording has ended, and the game goes on: {recorder.failure}."))

    with ExitStack() as stack:
        clock = WallClock()
        window = window_to_watch(request, options)
        screen = stack.enter_context(screen_of(request.device, window, request.region))
        pointer = stack.enter_context(pointer_of(screen))
        recorder = None if request.record is None else stack.enter_context(recording(Path(request.record), clock))
        observers += [recorder] if recorder else []
        if request.games != 1:
            stack.enter_context(kept_awake())
        options = replace(options, place_given=bool(window or request.region))
        session = Session(screen, pointer, clock, options, tell, screen.windows)
        result, cause = session.run(started_at), session.cause
        on_desktop = isinstance(screen, DesktopScreen)
        result = with_remedy(result, cause) if on_desktop else result
        if result.outcome is Outcome.STUCK and not isinstance(screen, DesktopScreen) and screen.is_black:
            result = replace(result, reason=f"the board is out of sight {screen.describe()}")
        if result.outcome is Outcome.NO_BOARD:
            waited, *in_sight = (result.reason or "").partition(";")
            result = replace(result, reason="".join([f"{waited} {screen.describe()}", *in_sight]))
        if recorder:
            recorder(result)
        if request.save is not None:
            try:
                save_lessons(session, str(request.save), (window or session.scout.title) if on_desktop else None)
            except BadInput as error:  # The game was played all the same, and its result is owed.
                result, cause = replace(result, reason=f"nothing was saved: {error}"), Cause.MACHINE
        picture = None
        with suppress(BadEnvironment):
            picture = session.presser.area.picture()
        return Ending(result, cause, report.finish(result, picture))


def with_remedy(result: Result, cause: Cause) -> Result:
    return replace(result, reason=f"{result.reason}; {ignored_clicks_remedy()}") if cause is Cause.MACHINE else result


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
    )


def window_to_watch(request: Request, options: Options) -> str | None:
    """A title that a pack remembers counts only while such a window is open: many hold a level or a score."""
    remembered = options.pack.settings.window if options.pack else None
    if request.window or request.region or request.device is not None or not remembered:
        return request.window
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
    session.say(f"Saved what was learned in {folder}.")


def _load_button(path: FilePath) -> KnownButton:
    picture = load_picture(Path(path))
    if not is_findable(picture):
        raise BadInput(f"{path} is too small or too plain to be found; cut out the whole button, with its label")
    return KnownButton(None, Path(path).name, named_picture("button", picture))
