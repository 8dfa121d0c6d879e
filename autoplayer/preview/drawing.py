"""Saving a preview as a picture or a GIF."""

from collections.abc import Sequence
from itertools import count
from os.path import isdir, realpath, sep
from pathlib import Path

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.game.link import find_link
from autoplayer.language import _
from autoplayer.preview import Preview
from autoplayer.render.film import plan_frames
from autoplayer.render.gif import save_gif
from autoplayer.render.overlay import draw_link, draw_reading, enlarged
from autoplayer.vision.pictures import FORMATS, save_picture

SECONDS_A_PAIR = 0.45


def draw_preview(path: Path, frame: Frame, result: Preview) -> None:
    """Save the whole plan if `path` names a GIF, and otherwise the frame with what was read and the first pair."""
    reading, moves = result.reading, result.plan.moves if result.plan else ()
    if reading is None:
        raise BadInput(_("there is no board to draw in {path}; give a screenshot that shows one").format(path=path))
    if path.suffix.lower() == ".gif" and moves:
        save_gif(path, plan_frames(frame, reading, result.rules, moves), SECONDS_A_PAIR)
        return
    frame, reading = enlarged(frame, reading)
    drawn = draw_reading(frame, reading)
    link = find_link(reading.board, *moves[0], lane=result.rules.lane) if moves else None
    save_picture(path, draw_link(drawn, reading.lattice, link) if link else drawn)


def drawing_paths(given: str, pictures: Sequence[Path]) -> list[Path]:
    """Where each picture's drawing goes: to the path itself, or into it as a folder. Never over one of the pictures."""
    taken = {realpath(picture).casefold() for picture in pictures}
    out = Path(given)
    names_a_folder = isdir(out) or given.endswith(("/", sep))  # noqa: PTH112
    names_a_picture = out.suffix.lower() in FORMATS and not names_a_folder
    if names_a_picture and len(pictures) > 1:
        raise BadInput(
            _("{out} cannot hold the drawings of {count} screenshots; give --out a folder").format(
                out=out, count=len(pictures)
            )
        )
    if names_a_picture and realpath(out).casefold() in taken:
        raise BadInput(_("{out} is the screenshot itself; give --out another name").format(out=out))
    if names_a_picture:
        return [out]
    if not names_a_folder and out.suffix and len(pictures) == 1:
        raise BadInput(_("cannot draw a {suffix} file; end {out} in .png or .gif").format(suffix=out.suffix, out=out))
    paths = []
    for picture in pictures:
        names = (out / f"{picture.stem}-read{number if number > 1 else ''}.png" for number in count(1))
        paths.append(next(path for path in names if realpath(path).casefold() not in taken))
        taken.add(realpath(paths[-1]).casefold())
    return paths
