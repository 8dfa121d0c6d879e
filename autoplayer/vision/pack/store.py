"""Where packs live, and reading and writing their folders."""

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from autoplayer.errors import BadInput
from autoplayer.files import data_folder, rename, write_atomically
from autoplayer.language import _
from autoplayer.vision.pack.manifest import format_manifest, parse_manifest
from autoplayer.vision.pack.model import Pack, Picture
from autoplayer.vision.pictures import load_picture, save_picture

MANIFEST = "pack.json"


def user_folder() -> Path:
    return data_folder() / "packs"


def built_in_folder() -> Path:
    """templates/ lies inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    return package / "templates" if (package / "templates").is_dir() else package.parent / "templates"


def list_packs() -> dict[str, Path]:
    """The folder of each pack that a bare name finds. The user's own hide built-in ones of the same name."""
    manifests = [*built_in_folder().glob(f"*/{MANIFEST}"), *user_folder().glob(f"*/{MANIFEST}")]
    return dict(sorted({path.parent.name: path.parent for path in manifests if path.parent.name[0] != "."}.items()))


def find_pack(name_or_path: str | Path) -> Path | None:
    """The folder of the pack at this path, or else of the pack with this name."""
    places = [_folder(name_or_path)]
    if _is_bare(name_or_path):
        places += [user_folder() / name_or_path, built_in_folder() / name_or_path]
    return next((folder for folder in places if _holds_pack(folder)), None)


def load_pack(name_or_path: str | Path) -> Pack:
    folder = find_pack(name_or_path)
    if folder is None:
        if os.path.exists(name_or_path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise BadInput(
                _("{pack} is not a pack; give a folder that holds {manifest}, as `calibrate` makes").format(
                    pack=name_or_path, manifest=MANIFEST
                )
            )
        raise BadInput(
            _("there is no pack '{pack}'; give a pack's folder, or one of these names: {names}").format(
                pack=name_or_path, names=", ".join(list_packs())
            )
        )
    try:
        pack = parse_manifest((folder / MANIFEST).read_bytes(), partial(_load_inside, folder))
    except OSError as error:
        raise BadInput(
            _("cannot read {path}: {cause}; check its permissions").format(path=folder / MANIFEST, cause=error.strerror)
        ) from error
    except BadInput as error:
        raise BadInput(_("cannot use {path}: {error}").format(path=folder / MANIFEST, error=error)) from error
    return replace(pack, name=folder.resolve().name)


def destination(name_or_path: str | Path) -> Path:
    """Where a pack of this name is written, so that `load_pack` finds it by the same word."""
    if not str(name_or_path).strip():
        raise BadInput(_("a pack needs a name; give a word, or the path of a folder"))
    folder = _folder(name_or_path)
    if _is_bare(name_or_path) and not _holds_pack(folder):
        folder = user_folder() / name_or_path
    try:
        if _holds_pack(folder) or not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
            return folder
    except OSError as error:
        raise BadInput(
            _("cannot write {folder}: {cause}; choose another place").format(folder=folder, cause=error.strerror)
        ) from error
    raise BadInput(
        _("{folder} exists and is not a pack; name a new or empty folder, so that nothing is overwritten").format(
            folder=folder
        )
    )


def save_pack(pack: Pack, name_or_path: str | Path) -> Path:
    """Write the pack in place of any that is there, and give its folder. An interruption leaves the old one whole."""
    folder = destination(name_or_path)
    if not folder.exists():
        _create(pack, folder)
        return folder
    old_files: set[str] = set()
    with suppress(BadInput):  # A damaged pack cannot say which files are its own, so they all stay.
        old_files = set(_files(load_pack(folder)))
    _write(pack, folder)
    for file in old_files - _files(pack).keys():
        with suppress(OSError):
            (folder / file).unlink()
    return folder


def _create(pack: Pack, folder: Path) -> None:
    draft = folder.parent / f".{secrets.token_hex(6)}.part"
    try:
        draft.mkdir(parents=True)
        _write(pack, draft)
    except BaseException as error:
        shutil.rmtree(draft, ignore_errors=True)
        if isinstance(error, OSError):
            raise BadInput(
                _("cannot write {folder}: {cause}; choose another place").format(folder=folder, cause=error.strerror)
            ) from error
        raise
    try:
        rename(draft, folder)
    except OSError as error:
        raise BadInput(
            _("cannot make {folder}: {cause}; the pack is whole in {draft}, so rename that").format(
                folder=folder, cause=error.strerror, draft=draft
            )
        ) from error


def _write(pack: Pack, folder: Path) -> None:
    # A new picture is named for its content, so it never needs another's file. The manifest comes last.
    new = {folder / file: picture for file, picture in _files(pack).items() if not (folder / file).exists()}
    manifest = format_manifest(pack)
    try:
        for path, picture in new.items():
            save_picture(path, picture.pixels)
        write_atomically(folder / MANIFEST, manifest)
    except BaseException:
        with suppress(OSError):
            if not _holds_pack(folder) or (folder / MANIFEST).read_bytes() != manifest:
                for path in new:
                    path.unlink(missing_ok=True)
        raise


def _files(pack: Pack) -> dict[str, Picture]:
    board = pack.board.picture if pack.board else None
    buttons = (button.picture for button in pack.buttons)
    return {picture.file: picture for picture in (*pack.pictures, *buttons, pack.surroundings, board) if picture}


def _load_inside(folder: Path, file: str) -> Picture:
    file = file.replace("\\", "/")
    try:
        inside = (folder / file).resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        inside = False
    if not inside or Path(file).is_absolute() or ".." in Path(file).parts:
        raise BadInput(
            _("the image {file!r} is not inside the pack; copy it into the folder and give its name there").format(
                file=file
            )
        )
    return Picture(Path(file).as_posix(), load_picture(folder / file))


def _folder(path: str | Path) -> Path:
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    return path.parent if path.name == MANIFEST else path


def _holds_pack(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST)  # noqa: PTH113 (Path.is_file raises on a name that is too long)


def _is_bare(name_or_path: str | Path) -> bool:
    """Whether this is a word, not a path. `./name` and a Path object are paths."""
    return isinstance(name_or_path, str) and Path(name_or_path).name == name_or_path not in ("", "..", MANIFEST)
