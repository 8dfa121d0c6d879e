"""The lines that may be rows of the board, and the record of what was left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from autoplayer.game.typed.cells import BLANK, cell_names, unpaired
from autoplayer.language import _


@dataclass(frozen=True)
class Row:
    line: int
    text: str
    names: list[str]
    bracketed: bool = False
    """Brackets say where a row starts and ends, so it holds no label."""

    @classmethod
    def of(cls, line: int, text: str, *, bracketed: bool = False) -> "Row":
        return cls(line, text, cell_names(text), bracketed)


class Skip(NamedTuple):
    line: int
    text: str
    note: str


@dataclass
class Skipped:
    """Everything but blank lines and punctuation that is in the text and not on the board."""

    parts: list[Skip] = field(default_factory=list)

    def line(self, line: int, text: str) -> None:
        self.add(line, text, _("line {line} is not a row of the board, and was skipped: {text}"))

    def comment(self, line: int, text: str) -> None:
        self.parts.append(Skip(line, text, comment_note(line, text)))

    def add(self, line: int, text: str, note: str) -> None:
        self.parts.append(Skip(line, text, note.format(line=line, text=excerpt(text))))


def comment_note(line: int, text: str) -> str:
    return _("line {line} has a comment, which was skipped: {text}").format(line=line, text=excerpt(text))


def excerpt(text: str) -> str:
    text = " ".join(text.split())
    return repr(text if len(text) <= 40 else f"{text[:40]}...")


def unpaired_in(rows: Iterable[Row]) -> set[str]:
    return unpaired(name for row in rows for name in row.names)


def is_rectangle(rows: Iterable[Row]) -> bool:
    return len({len(row.names) for row in rows}) == 1


def without_blank_margins(rows: Sequence[Row]) -> list[Row]:
    """Separators around the whole board are not cells. Keeping them would add a lane."""
    filled = {number: [at for at, name in enumerate(row.names) if name != BLANK] for number, row in enumerate(rows)}
    filled = {number: places for number, places in filled.items() if places}
    if not filled:
        return []
    start, stop = min(places[0] for places in filled.values()), max(places[-1] for places in filled.values()) + 1
    return [replace(row, names=row.names[start:stop]) for row in rows[min(filled) : max(filled) + 1]]
