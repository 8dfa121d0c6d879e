"""The corrections that a person makes to whole kinds of a pack. Each gives a new pack."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from autoplayer.errors import BadInput
from autoplayer.game.rules import Groups
from autoplayer.language import _
from autoplayer.vision.pack.learn import nearest_kinds
from autoplayer.vision.pack.model import Kind, Pack, Role
from autoplayer.vision.pack.names import lettered


def kind_named(pack: Pack, word: str) -> Kind:
    """The kind with this number, or else with this name."""
    word = word.strip()
    named = [kind for kind in pack.kinds if word and kind.name == word]
    found = [kind for kind in pack.kinds if word.lstrip("0") == str(kind.number)] or named
    if not found:
        raise BadInput(
            _("the pack has no picture '{word}'; give a number or a name from its contact sheet").format(word=word)
        )
    if len(found) > 1:
        raise BadInput(
            _("{count} pictures are named '{word}'; give the number of one").format(count=len(found), word=word)
        )
    return found[0]


def renamed(pack: Pack, number: int, name: str) -> Pack:
    return replace(
        pack, kinds=tuple(replace(kind, name=name) if kind.number == number else kind for kind in pack.kinds)
    )


def marked(pack: Pack, numbers: Collection[int], role: Role) -> Pack:
    kinds = tuple(replace(kind, role=role) if kind.number in numbers else kind for kind in pack.kinds)
    if role is Role.TILE:
        return replace(pack, kinds=kinds)
    board = pack.board and pack.board.settled(pack.board.cells_of(numbers))
    return replace(ungrouped(pack, numbers), kinds=kinds, board=board)


def grouped(pack: Pack, numbers: Collection[int]) -> Pack:
    """These kinds match each other, and so whatever any of them matched before."""
    if len(set(numbers)) < 2:
        raise BadInput(_("a group needs two pictures or more; give them with commas between, as 28,29"))
    if others := [kind for kind in pack.kinds if kind.number in numbers and kind.role is not Role.TILE]:
        raise BadInput(
            _("picture {number} is marked as no tile; undo that with --tile before you group it").format(
                number=others[0].number
            )
        )
    return _joined(pack, numbers)


def _joined(pack: Pack, numbers: Collection[int]) -> Pack:
    joined = set(numbers).union(*(group for group in pack.groups if set(group) & set(numbers)))
    return replace(pack, groups=_tidy([*ungrouped(pack, joined).groups, joined]))


def ungrouped(pack: Pack, numbers: Collection[int]) -> Pack:
    return replace(pack, groups=_tidy(set(group) - set(numbers) for group in pack.groups))


def merged(pack: Pack, numbers: list[int]) -> Pack:
    """These kinds become one, with the number, name and role of the first."""
    if len(set(numbers)) < 2:
        raise BadInput(_("a merge needs two pictures or more; give them with commas between, as 4,17"))
    kinds = {kind.number: kind for kind in pack.kinds}
    first, *others = dict.fromkeys(numbers)
    parts = [kinds[first], *map(kinds.pop, others)]
    pictures = tuple(picture for part in parts for picture in part.pictures)
    kinds[first] = replace(kinds[first], pictures=pictures, count=sum(part.count for part in parts))
    board = pack.board and pack.board.relabelled(dict.fromkeys(pack.board.cells_of(others), first))
    return replace(ungrouped(_joined(pack, numbers), others), kinds=tuple(kinds.values()), board=board)


def split(pack: Pack, labels: list[str]) -> Pack:
    """Move pictures, named as on the contact sheet (7b), out of their kind into a new one."""
    parsed = [re.fullmatch(r"0*([0-9]+)([a-z]+)", label.strip().lower()) for label in labels]
    found = [match.groups() for match in parsed if match]
    if len(found) < len(parsed) or len({number for number, _letter in found}) != 1:
        raise BadInput(
            _("cannot split off '{samples}'; name samples of one picture as the sheet does: 7b,7c").format(
                samples=",".join(labels)
            )
        )
    kind, letters = kind_named(pack, found[0][0]), {letter for _number, letter in found}
    pictures = lettered(kind)
    if strays := letters - pictures.keys():
        raise BadInput(
            _("picture {number} has no sample {stray}; it has {letters}").format(
                number=kind.number, stray=min(strays), letters=", ".join(pictures)
            )
        )
    moved = tuple(picture for letter, picture in pictures.items() if letter in letters)
    kept = tuple(picture for picture in kind.pictures if picture not in moved)
    if not kept:
        raise BadInput(
            _("picture {number} would have no sample left; split off only those that do not belong").format(
                number=kind.number
            )
        )
    parts = [replace(kind, pictures=kept), Kind(pack.next_number, moved, role=kind.role)]
    board = pack.board and pack.board.relabelled(nearest_kinds(pack.board, pack.board.cells_of([kind.number]), parts))
    # With no stored board, how the count divides is not known until the next screenshot is added.
    old, new = (replace(part, count=len(board.cells_of([part.number])) if board else 0) for part in parts)
    return replace(pack, kinds=(*(old if each is kind else each for each in pack.kinds), new), board=board)


def _tidy(groups: Iterable[Collection[int]]) -> Groups:
    return tuple(sorted(tuple(sorted(group)) for group in groups if len(group) > 1))
