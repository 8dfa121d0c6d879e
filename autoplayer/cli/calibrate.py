"""`autoplayer calibrate`."""

import os
import shlex
import subprocess
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import click

from autoplayer.cli import options
from autoplayer.cli.region import screen_region
from autoplayer.cli.screenshots import complain_of, no_board_in, picture_region, screenshots, show_reading
from autoplayer.cli.status import Status, complain
from autoplayer.errors import BadInput
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.player.defaults import DEFAULT_WAIT_SECONDS
from autoplayer.render.wording import pictures_in_words

if TYPE_CHECKING:
    from autoplayer.devices import Frame
    from autoplayer.vision.pack import Pack
    from autoplayer.vision.reading import Reading


@click.command("calibrate", short_help="Make or extend a pack, from screenshots or the screen.")
@click.argument("images", metavar="[IMAGE...]", nargs=-1)
@click.option("--out", metavar="PACK", required=True, help="The pack to make or add to: a name, or a folder's path.")
@click.option("--replace", "afresh", is_flag=True, help="Start the pack afresh, instead of adding to it.")
@options.window
@click.option(
    "--wait",
    type=options.Seconds(),
    default=DEFAULT_WAIT_SECONDS,
    show_default=True,
    help="How long to wait for a board on the screen.",
)
@options.looking
@options.planning
@click.option("--pace", type=options.Seconds(), help="The least time that `play` is to take over each pair.")
def command(
    images: tuple[str, ...],
    out: str,
    afresh: bool,
    window: str | None,
    device: str | None,
    wait: float,
    templates: str | None,
    region: Region | str | None,
    rows: int | None,
    cols: int | None,
    lane: bool | None,
    shift: Shift | None,
    pace: float | None,
) -> Status:
    """Learn a game's tiles from screenshots, or with none from the live screen, and save them as a pack.

    The pack also keeps --window, --lane, --shift and --pace for `play`. With --templates, a new pack starts as a
    copy of that one. Check the contact sheet that it draws, and correct the pack with `autoplayer packs edit`.

    \b
    autoplayer calibrate game.png --out mygame
    autoplayer calibrate --window shisen --shift down --out mygame
    autoplayer play --templates mygame
    """
    from autoplayer.calibration import publish, starting_pack
    from autoplayer.vision.pack import Settings

    start = starting_pack(out, templates, afresh=afresh)
    calibration = _Calibration(start, rows, cols)
    if images:
        calibration.learn_from_screenshots(images, picture_region(region))
    else:
        remembered = start.settings.window if start and device is None else None
        calibration.learn_from_screen(device, window or remembered, screen_region(region, device), wait)
    if calibration.pack is None or calibration.pack is start:
        complain(_("nothing was saved"))
        return calibration.status
    saved = publish(calibration.pack, out, Settings(window or None, lane, shift, pace))
    pictures, new = pictures_in_words(len(saved.pack.kinds)), len(saved.pack.kinds) - len(start.kinds if start else ())
    text = _("Saved {pictures} ({new} new) in {folder}") if start else _("Saved {pictures} in {folder}")
    click.echo(text.format(pictures=pictures, new=new, folder=saved.folder))
    click.echo(_("Check them in {sheet}").format(sheet=saved.sheet))
    _advise(saved.pack, calibration, _quoted(out))
    click.echo(_("Then: autoplayer play --templates {out}").format(out=_quoted(out)))
    return calibration.status


def _advise(pack: "Pack", calibration: "_Calibration", out: str) -> None:
    """Name the command that corrects each read that was in doubt."""
    from autoplayer.vision.pack.names import cell_name

    for source, confident in calibration.reads[:-1]:
        if not confident and source != calibration.reads[-1][0]:
            click.echo(
                _(
                    "{source} was in doubt, but a pack stores only the last board. To correct its cells, first run: "
                    "autoplayer calibrate {screenshot} --out {out}"
                ).format(source=source, screenshot=_quoted(source), out=out)
            )
    if pack.board and pack.board.doubtful:
        cell = cell_name(min(pack.board.doubtful))
        click.echo(
            _("The read is in doubt. To see it with row and column numbers: autoplayer packs show {out}").format(
                out=out
            )
        )
        click.echo(_("To correct a cell: autoplayer packs edit {out} --cell {cell} PICTURE").format(out=out, cell=cell))
        click.echo(_("PICTURE is a picture's number, or new, empty, obstacle, or same if the cell was read right."))


def _quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


@dataclass
class _Calibration:
    """The pack as it grows, and the worst that has happened on the way."""

    pack: "Pack | None"
    rows: int | None
    cols: int | None
    status: Status = Status.DONE
    reads: list[tuple[str, bool]] = field(default_factory=list)
    """Where each board came from, and whether it was read beyond doubt."""

    def learn_from_screenshots(self, images: tuple[str, ...], region: Region | None) -> None:
        from autoplayer.vision.pictures import load_picture
        from autoplayer.vision.reader import read_board

        for image, fault in screenshots(images):
            try:
                if fault:
                    raise fault
                frame = load_picture(image)
                reading = read_board(frame, pack=self.pack, region=region, rows=self.rows, cols=self.cols)
            except BadInput as error:
                complain_of(image, error)
                self.status = max(self.status, Status.BAD_INPUT)
                continue
            if reading:
                self._learn(image, frame, reading)
            else:
                self._missed(no_board_in(image, None, outlined=bool(region and self.rows and self.cols)))

    def learn_from_screen(
        self, device: str | None, window: str | None, region: Region | None, wait_seconds: float
    ) -> None:
        from autoplayer.calibration.waiting import board_on_screen
        from autoplayer.desktop.opening import screen_of

        with screen_of(device, window, region) as screen:
            click.echo(
                _("Looking for a board for up to {seconds:g} s. Bring the game to the front.").format(
                    seconds=wait_seconds
                ),
                err=True,
            )
            seen = board_on_screen(screen, self.pack, self.rows, self.cols, wait_seconds, cropped=region is not None)
            if seen:
                self._learn(_("The screen"), *seen)
            elif screen.is_black:
                self._missed(_("no board showed {place}").format(place=screen.describe()))
            else:
                text = _(
                    "no board showed {place}. If the game was in front, point to its board with "
                    "--region X,Y,W,H --rows N --cols N."
                )
                self._missed(text.format(place=screen.describe()))

    def _missed(self, complaint: str) -> None:
        complain(complaint)
        self.status = max(self.status, Status.NO_BOARD)

    def _learn(self, source: str, frame: "Frame", reading: "Reading") -> None:
        from autoplayer.calibration import learned

        show_reading(source, reading)
        self.pack = learned(self.pack, frame, reading)
        self.reads.append((source, reading.confident))
        self.status = max(self.status, Status.DONE if reading.confident else Status.UNFINISHED)
