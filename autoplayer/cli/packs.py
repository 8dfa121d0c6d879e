"""`autoplayer packs`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from autoplayer.cli.status import Status, complain
from autoplayer.errors import BadInput
from autoplayer.language import _
from autoplayer.render.wording import pictures_in_words, size_in_words

if TYPE_CHECKING:
    from autoplayer.vision.pack import Pack

Words = tuple[str, ...]


@click.group("packs", invoke_without_command=True, short_help="List the packs, or show or correct one.")
@click.pass_context
def command(context: click.Context) -> Status | None:
    """List the packs that --templates finds by name: your own, and those of the practice game."""
    if context.invoked_subcommand:
        return None
    from autoplayer.vision.pack import list_packs, load_pack
    from autoplayer.vision.pack.store import user_folder

    status, folders = Status.DONE, list_packs()
    yours, built_in = _("yours"), _("built in")
    for name, folder in folders.items():
        try:
            origin = yours if folder.parent == user_folder() else built_in
            columns = _padded(name, folders), _padded(origin, (yours, built_in)), _summary(load_pack(folder))
            click.echo("  ".join(columns))
        except BadInput as error:
            complain(error)
            status = Status.BAD_INPUT
    click.echo(_("Your packs are kept in {folder}").format(folder=user_folder()), err=True)
    return status


@command.command(short_help="Print a pack's settings, pictures and stored board.")
@click.argument("name", metavar="PACK")
def show(name: str) -> Status:
    """Print a pack: its settings, pictures and groups, and the board that was last calibrated.

    On the board a number is a picture, `.` an empty cell and `#` an obstacle, and `?` follows a cell in doubt. The
    cell in the row headed r2 and the column headed c5 is r2c5 to `packs edit --cell`.
    """
    from autoplayer.render.pack_text import print_pack
    from autoplayer.vision.pack import find_pack, load_pack

    pack = load_pack(name)
    pictures = pictures_in_words(len(pack.kinds))
    click.echo(_("{pack}: {pictures}, in {folder}").format(pack=pack.name, pictures=pictures, folder=find_pack(name)))
    click.echo()
    print_pack(pack)
    return Status.DONE


@command.command(short_help="Correct the cells or the pictures of a pack.")
@click.argument("name", metavar="PACK")
@click.option("--rename", nargs=2, multiple=True, metavar="PICTURE NAME", help="Give a picture a name.")
@click.option("--split", multiple=True, metavar="SAMPLES", help="Move samples, as 7b,7c, to a new picture.")
@click.option(
    "--cell",
    nargs=2,
    multiple=True,
    metavar="CELLS WHAT",
    help="Say what cells of the board show: a PICTURE, new (one new picture), empty, obstacle, or same (as read).",
)
@click.option("--merge", multiple=True, metavar="PICTURES", help="These are one picture, with the first's number.")
@click.option("--ungroup", multiple=True, metavar="PICTURES", help="Take these out of their groups.")
@click.option("--group", multiple=True, metavar="PICTURES", help="These differ, but match each other.")
@click.option("--obstacle", multiple=True, metavar="PICTURES", help="These block a link and never clear.")
@click.option("--empty", multiple=True, metavar="PICTURES", help="These are how an empty cell looks.")
@click.option("--tile", multiple=True, metavar="PICTURES", help="These are tiles after all.")
def edit(
    name: str,
    rename: tuple[tuple[str, str], ...],
    split: Words,
    cell: tuple[tuple[str, str], ...],
    merge: Words,
    ungroup: Words,
    group: Words,
    **roles: Words,
) -> Status:
    """Correct a pack, and draw its contact sheet again.

    PICTURES are numbers or names from the sheet, with commas between. CELLS take commas too: r2c5 is the cell that
    the sheet heads r2 and c5, and r0c0:r0c9 is a block. Each option can be repeated, and they are applied in the
    order of this list. With no option, the command checks a pack.json that you edited.

    \b
    autoplayer packs edit mygame --merge 4,17 --obstacle 12
    autoplayer packs edit mygame --group 28,29,30,31 --rename 28 plum
    autoplayer packs edit mygame --cell r2c5 7 --cell r0c1,r3c4 new --cell r7c0:r7c9 empty
    """
    from autoplayer.calibration import publish
    from autoplayer.vision.pack import Role, edit, load_pack

    pack = load_pack(name)

    def numbers(kinds: str) -> list[int]:
        given = (edit.kind_named(unmerged, word).number for word in _words(kinds))
        return [survivors.get(number, number) for number in given]

    survivors: dict[int, int] = {}
    for kind, new_name in rename:
        pack = edit.renamed(pack, edit.kind_named(pack, kind).number, new_name)
    for pictures in split:
        pack = edit.split(pack, _words(pictures))
    pack, changes = _with_cells_corrected(pack, cell) if cell else (pack, [])
    unmerged = pack
    for kinds in merge:
        first, *others = numbers(kinds)
        pack = edit.merged(pack, [first, *others])
        survivors = {old: first if new in others else new for old, new in survivors.items()}
        survivors |= dict.fromkeys(others, first)
    for change, lists in ((edit.ungrouped, ungroup), (edit.grouped, group)):
        for kinds in lists:
            pack = change(pack, numbers(kinds))
    for role in (Role.OBSTACLE, Role.EMPTY, Role.TILE):
        for kinds in roles[role]:
            pack = edit.marked(pack, numbers(kinds), role)
    saved = publish(pack, name)
    for change_made in changes:
        click.echo(change_made)
    click.echo(f"{saved.pack.name}: {_summary(saved.pack)}")
    click.echo(_("Check it in {sheet}").format(sheet=saved.sheet))
    return Status.DONE


def _with_cells_corrected(pack: "Pack", given: tuple[tuple[str, str], ...]) -> tuple["Pack", list[str]]:
    """The corrected pack, and a line for each change, which shows a mistake or a new picture's number."""
    from autoplayer.render.pack_text import differences
    from autoplayer.vision.pack.correct import Correction, corrected

    after = corrected(pack, [Correction(_words(cells), label) for cells, label in given])
    return after, differences(pack, after)


def _words(text: str) -> list[str]:
    return text.replace("，", ",").split(",")


def _summary(pack: "Pack") -> str:
    settings = pack.settings
    facts = [pictures_in_words(len(pack.kinds)), size_in_words(pack.rows, pack.cols)]
    if settings.window is not None:
        facts.append(_("window {title!r}").format(title=settings.window))
    if settings.lane is not None:
        facts.append(_("lane") if settings.lane else _("no lane"))
    if settings.shift is not None:
        facts.append(_("shift {shift}").format(shift=settings.shift))
    if settings.pace_seconds is not None:
        facts.append(_("pace {seconds:g} s").format(seconds=settings.pace_seconds))
    facts += [_("group {numbers}").format(numbers="+".join(map(str, group))) for group in pack.groups]
    return _(", ").join(facts)


def _padded(text: str, column: Iterable[str]) -> str:
    from rich.cells import cell_len, set_cell_size

    return set_cell_size(text, max(map(cell_len, column)))
