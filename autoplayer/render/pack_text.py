"""A pack as text for a person."""

import unicodedata
from collections import defaultdict

from rich.cells import cell_len

from autoplayer.game.board import EMPTY, OBSTACLE, Cell
from autoplayer.language import _
from autoplayer.render.stored_board import print_stored_board
from autoplayer.render.wording import size_in_words
from autoplayer.vision.pack import Pack, Role
from autoplayer.vision.pack.names import cell_names


def print_pack(pack: Pack) -> None:
    """The settings, the kinds, the groups and the stored board."""
    print(_table(_settings(pack)), _table(_kinds(pack)), sep="\n\n", end="\n\n")
    board = pack.board
    if board is None:
        print(_("No board is stored. Calibrate the pack again to see one here, and to correct its cells."))
        return
    size = size_in_words(board.rows, board.cols)
    print(_("The board last calibrated: {size}, and the ring of cells around them").format(size=size))
    print_stored_board(pack, board)
    if board.doubtful:
        print(_("Cells in doubt: {cells}").format(cells=cell_names(board.doubtful)))
    for doubt in board.doubts:
        print(_("In doubt: {doubt}").format(doubt=_printable(_(doubt))))


def differences(before: Pack, after: Pack) -> list[str]:
    """What a correction of cells did, a line for each change."""
    was, now = before.board_values, after.board_values
    moved: defaultdict[tuple[int, int], list[Cell]] = defaultdict(list)
    for cell in sorted(now):
        if was[cell] != now[cell]:
            moved[was[cell], now[cell]].append(cell)
    lines = [
        _("{cells}: was {old}, now {new}").format(cells=cell_names(cells), old=_in_words(old), new=_in_words(new))
        for (old, new), cells in moved.items()
    ]
    gone = {kind.number for kind in before.kinds} - {kind.number for kind in after.kinds}
    lines += [_("Picture {number} has no sample left, and is removed").format(number=number) for number in sorted(gone)]
    if before.board and after.board and before.board.doubtful:
        lines.append(_("Cells still in doubt: {count}").format(count=len(after.board.doubtful)))
    return lines


def _in_words(value: int) -> str:
    return {EMPTY: _("empty"), OBSTACLE: _("an obstacle")}.get(value, _("picture {number}").format(number=value))


def _printable(text: str) -> str:
    """Text from a manifest, with whatever would steer a terminal spelt out."""
    return "".join(ascii(letter)[1:-1] if unicodedata.category(letter) == "Cc" else letter for letter in text)


def _settings(pack: Pack) -> list[list[str]]:
    settings = pack.settings
    facts = {
        _("Window"): settings.window,
        _("Lane"): None if settings.lane is None else _("yes") if settings.lane else _("no"),
        _("Shift"): settings.shift,
        _("Pace"): None if settings.pace_seconds is None else _("{seconds:g} s").format(seconds=settings.pace_seconds),
        _("Largest board"): size_in_words(pack.rows, pack.cols),
        _("Cell"): _("{width:.4g} pixels wide, {height:.4g} high").format(width=pack.pitch[0], height=pack.pitch[1]),
        _("Groups"): "  ".join("+".join(map(str, group)) for group in pack.groups) or _("no groups"),
    }
    return [[name, fact or _("not known")] for name, fact in facts.items()]


def role_in_words(role: Role) -> str:
    return {Role.TILE: _("tile"), Role.OBSTACLE: _("obstacle"), Role.EMPTY: _("empty")}[role]


def _kinds(pack: Pack) -> list[list[str]]:
    rows = [[_("Picture"), _("Name"), _("Role"), _("Count"), _("Samples"), _("In doubt")]]
    for kind in pack.kinds:
        doubted = pack.board.doubtful.intersection(pack.board.cells_of([kind.number])) if pack.board else ()
        role = role_in_words(kind.role)
        facts = kind.number, kind.name, role, kind.count or "-", len(kind.pictures), len(doubted) or ""
        rows.append(list(map(str, facts)))
    return rows


def _table(rows: list[list[str]]) -> str:
    rows = [list(map(_printable, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = ([text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)] for row in rows)
    return "\n".join("  ".join(row).rstrip() for row in padded)
