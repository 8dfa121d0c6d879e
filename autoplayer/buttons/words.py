"""What the words on a button or in a dialog mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from pathlib import Path

from autoplayer.errors import BadInput
from autoplayer.files import data_folder, read_text
from autoplayer.game.button import ButtonRole
from autoplayer.language import _

FILE = "words.txt"

_NAME_ENDS, _WORD_ENDS = re.compile(r"[:=,;\t]"), re.compile(r"[,;、|\t]")
_ASIDE = re.compile(r"[(\[].*?[)\]]")  # As in "Shuffle (F5)".
_ICON = re.compile(r"^\S (?=...)|(?<=...) \S$")  # An icon beside a label is read as a letter.
_LONG_WORD = re.compile("[a-z ]{6,}")
_WITHOUT_NUMBERS = (ButtonRole.CONFIRM, ButtonRole.RETRY, ButtonRole.CLOSE)  # On these, a number is a price or a bonus.
_OFTEN_MISREAD = re.compile("[\u1ea0-\u1ef9]")  # The OCR model drops these Vietnamese letters, or gives another.


class Topic(StrEnum):
    NEVER = "never"
    COST = "cost"
    ADVERT = "advert"
    PAUSED = "paused"
    END = "end"
    GAME = "game"


@dataclass(frozen=True)
class Words:
    patterns: Mapping[str, re.Pattern[str]]
    long_words: Mapping[str, ButtonRole]
    """Those that are still known with one letter misread, as an underlined one often is."""

    def role_of(self, label: str) -> ButtonRole | None:
        plain = _plain(_ASIDE.sub("", unicodedata.normalize("NFKC", label)))
        role = self._whole(plain) or self._whole(_ICON.sub("", plain))
        if role is None and 2 * len(self.patterns[ButtonRole.NEXT].sub("", plain)) <= len(plain) > 0:
            return ButtonRole.NEXT  # Its words make up half of the label or more, as in "Go to next level".
        return None if role in _WITHOUT_NUMBERS and re.search(r"\d", label) else role

    def topics_of(self, text: str) -> set[Topic]:
        return {topic for topic in Topic if self.patterns[topic].search(_plain(text))}

    def _whole(self, plain: str) -> ButtonRole | None:
        exact = (role for role in ButtonRole if self.patterns[role].fullmatch(plain))
        as_long = (word for word in self.long_words if len(word) == len(plain))
        nearly = (self.long_words[word] for word in as_long if sum(map(str.__ne__, word, plain)) == 1)
        return next(chain(exact, nearly), None)


def load_words() -> Words:
    """The built-in words, and those of the user's own file."""
    lists: defaultdict[str, list[str]] = defaultdict(list)
    long_words = {}
    for path in (Path(__file__).with_name(FILE), data_folder() / FILE):
        for name, word in _entries(path) if path.exists() else ():
            lists[name].append(_pattern(word))
            if name in list(ButtonRole) and _LONG_WORD.fullmatch(_plain(word)):
                long_words[_plain(word)] = ButtonRole(name)
    return Words({name: re.compile("|".join(patterns)) for name, patterns in lists.items()}, long_words)


def _entries(path: Path) -> Iterator[tuple[str, str]]:
    names, begun = [*ButtonRole, *Topic], False
    for number, line in enumerate(unicodedata.normalize("NFKC", read_text(path)).splitlines(), 1):
        line = line.partition("#")[0]
        name, *rest = _NAME_ENDS.split(line, maxsplit=1)
        words = [word for word in _WORD_ENDS.split("".join(rest)) if _plain(word)]
        if _plain(name) in names:
            begun = True
            yield from ((_plain(name), word) for word in words)
        elif words or (begun and _plain(line)):  # Anything else is an empty line, or a title.
            raise BadInput(
                _(
                    "line {number} of {path} begins with {word!r}; begin it with one of {names}, then a colon and the "
                    "words"
                ).format(number=number, path=path, word=name.strip(), names=", ".join(names))
            )


def _pattern(word: str) -> str:
    letters = [r"\w?" if _OFTEN_MISREAD.match(each) else re.escape(_plain(each)) for each in word if _plain(each)]
    pattern = " ?".join(letters)
    return f"(?<![a-z]){pattern}(?![a-z])" if re.search("[a-z]", _plain(word)) else pattern


def _plain(text: str) -> str:
    """Small letters with no marks, one space between words. Currency signs and crosses count as letters."""
    decomposed = unicodedata.normalize("NFKD", text).casefold().replace("đ", "d")
    kept = (
        each if each.isalpha() or each in "×✕" or unicodedata.category(each) == "Sc" else " "
        for each in decomposed
        if not unicodedata.combining(each)
    )
    return " ".join("".join(kept).split())
