"""A pack's manifest: JSON that a person may have edited."""

import difflib
import json
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from autoplayer.errors import BadInput
from autoplayer.game.board import EMPTY, OBSTACLE, Cell
from autoplayer.game.button import ButtonRole
from autoplayer.game.rules import Groups, Rules
from autoplayer.game.shift import Shift
from autoplayer.language import _, marked
from autoplayer.vision.pack.model import Kind, KnownButton, Pack, Picture, Role, Settings, StoredBoard
from autoplayer.vision.pack.names import cell_name, parse_cell

VERSION = 3
_ADDED_IN = {"board": 2, "buttons": 3}
"""A pack is written as the lowest version that holds it, so that older releases read it where they can."""
MAX_LINES = 200
MAX_KIND = 9999  # The player keeps higher numbers for tiles that it finds were misread.
MIN_PITCH, MAX_PITCH = 8, 1000
MAX_PACE_SECONDS = 3600
_PICTURE_GONE = marked("some cells show a picture that is no longer in the pack")


class Check(NamedTuple):
    passes: Callable[[Any], bool]
    wanted: str
    """What the field should be, as a marked message."""
    limits: tuple[object, object] = (None, None)
    """The message's {least} and {most}."""
    choices: Iterable[str] = ()

    def in_words(self) -> str:
        least, most = self.limits
        return _(self.wanted).format(least=least, most=most, choices=", ".join(self.choices))


def _is_whole(value: Any, least: int = 1, most: int = 10**6) -> bool:
    return _is_number(value, least, most) and value == int(value)


def _is_number(value: Any, least: float, most: float) -> bool:
    return type(value) in (int, float) and least <= value <= most


def _is_list(value: Any, each: Callable[[Any], bool]) -> bool:
    return isinstance(value, list) and all(map(each, value))


def _is_grid(value: Any) -> bool:
    numbers = _is_list(value, lambda row: _is_list(row, lambda label: _is_whole(label, least=OBSTACLE)))
    return numbers and len(value) >= 3 and len(value[0]) >= 3 and len(set(map(len, value))) == 1


def _whole(least: int, most: int) -> Check:
    wanted = marked("a whole number from {least} to {most}")
    return Check(lambda value: _is_whole(value, least, most), wanted, (least, most))


def _one_of(choices: list[str]) -> Check:
    return Check(lambda value: value in choices, marked("one of {choices}"), choices=choices)


_TEXT = Check(lambda value: isinstance(value, str), marked("text in quotes"))
_PACK_FIELDS = {
    "version": _whole(1, VERSION),
    "window": _TEXT,
    "lane": Check(lambda value: isinstance(value, bool), marked("true, false or null")),
    "shift": _one_of(list(Shift)),
    "pace_seconds": Check(
        lambda value: _is_number(value, 0, MAX_PACE_SECONDS),
        marked("seconds, from {least} to {most}"),
        (0, MAX_PACE_SECONDS),
    ),
    "rows": _whole(1, MAX_LINES),
    "cols": _whole(1, MAX_LINES),
    "pitch": Check(
        lambda value: _is_list(value, lambda side: _is_number(side, MIN_PITCH, MAX_PITCH)) and len(value) == 2,
        marked("a cell's width and height, each from {least} to {most} pixels, as [40, 52]"),
        (MIN_PITCH, MAX_PITCH),
    ),
    "surroundings": _TEXT,
    "groups": Check(
        lambda value: _is_list(value, lambda group: _is_list(group, _is_whole)),
        marked("lists of pictures' numbers, as [[28, 29], [30, 31]]"),
    ),
    "kinds": Check(lambda value: isinstance(value, list) and value != [], marked("a list of at least one entry")),
    "buttons": Check(lambda value: isinstance(value, list), marked("a list of buttons")),
    "board": Check(lambda value: isinstance(value, dict), marked("fields between {{ and }}, or null")),
}
_KIND_FIELDS = {
    "number": _whole(1, MAX_KIND),
    "name": _TEXT,
    "role": _one_of(list(Role)),
    "count": _whole(0, 10**6),
    "pictures": Check(
        lambda value: _is_list(value, _TEXT.passes) and value != [], marked('a list of files, as ["01.png"]')
    ),
}
_BUTTON_FIELDS = {"role": _one_of(list(ButtonRole)), "name": _TEXT, "picture": _TEXT}
_BOARD_FIELDS = {
    "picture": _TEXT,
    "grid": Check(
        _is_grid, marked("three or more rows of one length, each of three or more cells: 0, -1 or a picture's number")
    ),
    "doubtful": Check(
        lambda value: _is_list(value, lambda name: isinstance(name, str) and parse_cell(name) is not None),
        marked('a list of cells, as ["r2c5", "r3c0"]'),
    ),
    "doubts": Check(lambda value: _is_list(value, _TEXT.passes), marked("a list of sentences in quotes")),
}


def parse_manifest(data: bytes, load: Callable[[str], Picture]) -> Pack:
    """The pack that a manifest describes. `load` fetches a picture by its name there."""
    document = _decoded(data)
    if isinstance(document, dict) and _is_whole(document.get("version"), least=VERSION + 1):
        raise BadInput(
            _("it has version {version}, but this autoplayer reads {known}; upgrade autoplayer").format(
                version=document["version"], known=VERSION
            )
        )
    pack = _checked(document, _PACK_FIELDS, ("version", "rows", "cols", "pitch", "kinds"), _("the manifest"))
    kinds = tuple(_kind(entry, _entry(place, "kinds"), load) for place, entry in enumerate(pack["kinds"], 1))
    number, uses = Counter(kind.number for kind in kinds).most_common(1)[0]
    if uses > 1:
        raise BadInput(
            _("{uses} entries have the number {number}; renumber one, or list their files in one entry").format(
                uses=uses, number=number
            )
        )
    for key, version in _ADDED_IN.items():
        if key in pack and pack["version"] < version:
            raise BadInput(
                _('version {given} has no "{key}"; make "version" {version}').format(
                    given=int(pack["version"]), key=key, version=version
                )
            )
    return Pack(
        kinds=kinds,
        pitch=(float(pack["pitch"][0]), float(pack["pitch"][1])),
        rows=int(pack["rows"]),
        cols=int(pack["cols"]),
        surroundings=load(pack["surroundings"]) if pack.get("surroundings") else None,
        groups=_groups(pack.get("groups", []), kinds),
        settings=Settings(
            window=pack["window"] if pack.get("window", "").strip() else None,
            lane=pack.get("lane"),
            shift=Shift(pack["shift"]) if "shift" in pack else None,
            pace_seconds=pack.get("pace_seconds"),
        ),
        board=_board(pack["board"], kinds, load) if "board" in pack else None,
        buttons=tuple(_button(entry, place, load) for place, entry in enumerate(pack.get("buttons", []), 1)),
    )


def format_manifest(pack: Pack) -> bytes:
    """One field a line and one kind a line, so that it is easy to edit and to compare."""
    settings = pack.settings
    head = {
        "version": max((version for key, version in _ADDED_IN.items() if getattr(pack, key)), default=1),
        "window": settings.window,
        "lane": settings.lane,
        "shift": settings.shift,
        "pace_seconds": settings.pace_seconds and round(settings.pace_seconds, 3),
        "rows": pack.rows,
        "cols": pack.cols,
        "pitch": [round(side, 2) for side in pack.pitch],
        "surroundings": pack.surroundings and pack.surroundings.file,
        "groups": pack.groups,
    }
    kinds = [
        {"number": kind.number, "name": kind.name, "role": kind.role, "count": kind.count}
        | {"pictures": [picture.file for picture in kind.pictures]}
        for kind in pack.kinds
    ]
    for entry, checks in [(head, _PACK_FIELDS), *((kind, _KIND_FIELDS) for kind in kinds)]:
        _checked(json.loads(_shown(entry)), checks, (), _("the pack"))  # Never write what could not be read back.
    fields = "".join(f'  "{key}": {_shown(value)},\n' for key, value in head.items())
    entries = ",\n".join(f"    {_shown(kind)}" for kind in kinds)
    board = f',\n  "board": {_board_text(pack.board)}' if pack.board else ""
    lines = (_shown({"role": each.role, "name": each.name, "picture": each.picture.file}) for each in pack.buttons)
    buttons = ',\n  "buttons": [\n    ' + ",\n    ".join(lines) + "\n  ]" if pack.buttons else ""
    return f'{{\n{fields}  "kinds": [\n{entries}\n  ]{buttons}{board}\n}}\n'.encode(errors="backslashreplace")


def _board_text(board: StoredBoard) -> str:
    head = {
        "picture": board.picture.file,
        "doubtful": [cell_name(cell) for cell in sorted(board.doubtful)],
        "doubts": board.doubts,
    }
    fields = "".join(f'    "{key}": {_shown(value)},\n' for key, value in head.items())
    grid = [[board.labels[Cell(row, col)] for col in range(-1, board.cols + 1)] for row in range(-1, board.rows + 1)]
    rows = ",\n".join(f"      {_shown(row)}" for row in grid)
    return f'{{\n{fields}    "grid": [\n{rows}\n    ]\n  }}'


def _decoded(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise BadInput(
            _(
                "the manifest is not JSON at line {line}, column {column} ({cause}); mend the commas and quotes there"
            ).format(line=error.lineno, column=error.colno, cause=error.msg)
        ) from None
    except (RecursionError, ValueError):
        raise BadInput(_("the manifest cannot be read as JSON; save it as UTF-8, or make the pack again")) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, uses in Counter(key for key, _value in pairs).items():
        if uses > 1:
            raise BadInput(_("the manifest gives {field} twice in one place; keep one").format(field=_shown(key)))
    return dict(pairs)


def _checked(entry: Any, checks: dict[str, Check], required: tuple[str, ...], place: str) -> dict[str, Any]:
    """The fields of `entry` that are not null, once each has passed its check."""
    if not isinstance(entry, dict):
        raise BadInput(_("{place} should be fields between {{ and }}").format(place=place))
    for key, value in entry.items():
        if key not in checks:
            # A misspelt field that was skipped would change how the bot plays, with no sign of why.
            known = difflib.get_close_matches(key.lower(), checks, n=1) or checks
            raise BadInput(
                _("{place} has the unknown field {field}; use {known}").format(
                    place=place, field=_shown(key), known=", ".join(map(_shown, known))
                )
            )
        if value is not None and not checks[key].passes(value):
            raise BadInput(
                _('"{key}" in {place} is {value}; it should be {wanted}').format(
                    key=key, place=place, value=_shown(value)[:60], wanted=checks[key].in_words()
                )
            )
    for key in required:
        if entry.get(key) is None:
            raise BadInput(
                _('{place} has no "{key}"; it should be {wanted}').format(
                    place=place, key=key, wanted=checks[key].in_words()
                )
            )
    return {key: value for key, value in entry.items() if value is not None}


def _entry(place: int, field: str) -> str:
    return _('entry {place} of "{field}"').format(place=place, field=field)


def _kind(entry: Any, place: str, load: Callable[[str], Picture]) -> Kind:
    kind = _checked(entry, _KIND_FIELDS, ("number", "pictures"), place)
    return Kind(
        number=int(kind["number"]),
        pictures=tuple(map(load, kind["pictures"])),
        name=kind.get("name", ""),
        role=Role(kind.get("role", Role.TILE)),
        count=int(kind.get("count", 0)),
    )


def _button(entry: Any, place: int, load: Callable[[str], Picture]) -> KnownButton:
    button = _checked(entry, _BUTTON_FIELDS, ("picture",), _entry(place, "buttons"))
    role = ButtonRole(button["role"]) if "role" in button else None
    return KnownButton(role, button.get("name", button["picture"]), load(button["picture"]))


def _board(entry: Any, kinds: tuple[Kind, ...], load: Callable[[str], Picture]) -> StoredBoard:
    board = _checked(entry, _BOARD_FIELDS, ("picture", "grid"), '"board"')
    grid = board["grid"]
    try:
        picture = load(board["picture"])
    except BadInput as error:
        raise BadInput(
            _('{error}; or, to do without the stored board, take "board" out of the manifest').format(error=error)
        ) from error
    height, width = picture.pixels.shape[:2]
    if height % len(grid) or width % len(grid[0]):
        raise BadInput(
            _(
                "{file} has {width}x{height} pixels, which do not divide into the {rows} rows of {cols} cells in "
                '"grid"; undo the change to either, or take "board" out of the manifest'
            ).format(file=picture.file, width=width, height=height, rows=len(grid), cols=len(grid[0]))
        )
    labels = {Cell(row, col): int(label) for row, line in enumerate(grid, -1) for col, label in enumerate(line, -1)}
    doubtful = {cell for cell in map(parse_cell, board.get("doubtful", [])) if cell is not None}
    if outside := doubtful - labels.keys():
        raise BadInput(
            _('"doubtful" names the cell {cell}, which is not in "grid"; take it out').format(
                cell=cell_name(min(outside))
            )
        )
    # Whoever merges or removes kinds by hand should not have to mend the grid as well.
    gone = set(labels.values()) - {EMPTY, OBSTACLE, *(kind.number for kind in kinds)}
    orphans = {cell: EMPTY for cell, label in labels.items() if label in gone}
    doubts = [*board.get("doubts", []), *([_PICTURE_GONE] if gone else [])]
    rows, cols = len(grid) - 2, len(grid[0]) - 2
    return StoredBoard(picture, rows, cols, labels | orphans, frozenset(doubtful.union(orphans)), tuple(doubts))


def _groups(groups: list[list[int]], kinds: tuple[Kind, ...]) -> Groups:
    if strays := {number for group in groups for number in group} - {kind.number for kind in kinds}:
        raise BadInput(
            _('"groups" names picture {stray}, which is not in "kinds"; take it out').format(stray=min(strays))
        )
    return Rules(groups=tuple(tuple(map(int, group)) for group in groups if len(set(group)) > 1)).groups


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
