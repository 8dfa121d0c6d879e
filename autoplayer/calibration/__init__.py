"""Making, extending and saving packs from what a frame shows."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY
from autoplayer.game.rules import Groups
from autoplayer.language import _
from autoplayer.render.sheet import contact_sheet
from autoplayer.vision.pack import KnownButton, Pack, Role, Settings, WrongPack, find_pack, load_pack, save_pack
from autoplayer.vision.pack.edit import grouped, marked
from autoplayer.vision.pack.learn import extend_pack, make_pack, with_board
from autoplayer.vision.pack.store import destination
from autoplayer.vision.pictures import save_picture
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading

SHEET = "contact-sheet.png"


@dataclass(frozen=True)
class Calibration:
    pack: Pack
    folder: Path

    @property
    def sheet(self) -> Path:
        return self.folder / SHEET


def starting_pack(out: str | Path, copy_of: str | None = None, *, afresh: bool = False) -> Pack | None:
    """What a calibration into `out` adds to. It raises at once if `out` cannot take a pack."""
    folder = destination(out)
    existing = None if afresh else find_pack(out)
    if copy_of is None:
        return load_pack(existing) if existing else None
    copied = load_pack(copy_of)
    if existing == folder and not folder.samefile(find_pack(copy_of) or folder):
        raise BadInput(
            _("the pack {out} exists; to make it a copy of {other}, add --replace").format(out=out, other=copy_of)
        )
    return copied


def learned(pack: Pack | None, frame: Frame, reading: Reading) -> Pack:
    """`pack` with what a reading made with it adds, or a new pack. The board is stored, for a person to correct."""
    return with_board(extend_pack(pack, frame, reading) if pack else make_pack(frame, reading), frame, reading)


def publish(pack: Pack, name_or_path: str | Path, settings: Settings | None = None) -> Calibration:
    """Save the pack, with each setting that is given, and draw its contact sheet."""
    pack = replace(pack, settings=pack.settings.updated(settings or Settings()))
    folder = save_pack(pack, name_or_path)
    saved = Calibration(replace(pack, name=folder.resolve().name), folder)
    save_picture(saved.sheet, contact_sheet(saved.pack))
    return saved


def remember(
    name_or_path: str | Path,
    frame: Frame,
    reading: Reading,
    *,
    settings: Settings | None = None,
    groups: Groups = (),
    obstacles: Collection[int] = (),
    buttons: Collection[KnownButton] = (),
) -> Calibration:
    """Make or extend a pack from a game's first frame and what play showed. Kinds are numbered as in `reading`."""
    pack = starting_pack(name_or_path)
    own = read_board(frame, pack=pack) if pack else reading
    if own is None:
        raise WrongPack(
            _("the pack '{pack}' belongs to another game; save this one under a new name").format(pack=name_or_path)
        )
    pack, numbers = learned(pack, frame, own), _numbers(reading, own)
    for group in groups:
        if len(members := {numbers[kind] for kind in group if kind in numbers}) > 1:
            pack = grouped(pack, members)
    pack = marked(pack, [numbers[kind] for kind in obstacles if kind in numbers], Role.OBSTACLE)
    by_file = {button.picture.file: button for button in (*pack.buttons, *buttons)}
    return publish(replace(pack, buttons=tuple(by_file.values())), name_or_path, settings)


def _numbers(reading: Reading, own: Reading) -> dict[int, int]:
    """What each kind of `reading` is called in `own`, another reading of the same frame."""
    votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for cell, kind in reading.board.tiles().items():
        same = own.lattice.cell_at(reading.lattice.centre(cell))
        if own.board.holds(same) and own.board[same] > EMPTY:
            votes[kind][own.board[same]] += 1
    return {kind: numbers.most_common(1)[0][0] for kind, numbers in votes.items()}
