"""Playing the demo and saving its film."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from autoplayer.demo.camera import SECONDS_A_FRAME, Camera
from autoplayer.demo.stages import best_stage
from autoplayer.player.endings import Cause, Outcome, Result
from autoplayer.player.events import Observer, Said
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from autoplayer.practice.settings import Settings
from autoplayer.render.gif import save_gif
from autoplayer.running import with_remedy

_END_SCREEN_SECONDS = 0.6


@dataclass(frozen=True)
class Show:
    result: Result
    cause: Cause
    won: bool
    """By the game's word, not the bot's."""
    gif: Path | None


def run_demo(settings: Settings, gif: Path | None, tell: Observer) -> Show:
    where, opening = best_stage(settings)
    tell(Said(where))
    with opening as stage:
        camera = Camera(stage.screen, stage.clock, stage.pointer.position, stage.window)
        session = Session(camera, stage.pointer, stage.clock, Options(), tell)
        result = with_remedy(session.run(), session.cause)
        if result.outcome is Outcome.CLEARED:
            camera.roll_on(_END_SCREEN_SECONDS)
        won = stage.game_was_won()
    if not result.pairs:
        return Show(result, session.cause, won, None)
    gif = gif or _free_name()
    save_gif(gif, camera.frames(), SECONDS_A_FRAME)
    return Show(result, session.cause, won, gif)


def _free_name() -> Path:
    names = (Path(f"autoplayer-demo{f'-{number}' if number > 1 else ''}.gif") for number in count(1))
    return next(name for name in names if not name.exists())
