"""The language in which the window and the command line speak. It is English until something calls `use`."""

import ctypes
import gettext
import locale
import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh_CN": "简体中文"}
"""Each code, with the name that its speakers give it."""
CATALOGUES = Path(__file__).with_name("locale")

_CHOICE_FILE = "language.txt"
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


class _Translated(str):
    """A translation that keeps its original through `format`, `join` and `str(error)`, for `english`."""

    original: str

    def __str__(self) -> str:
        return self

    def format(self, /, *values: object, **fields: object) -> str:
        originals = {name: _original(value) for name, value in fields.items()}
        return _translated(super().format(*values, **fields), self.original.format(*values, **originals))

    def join(self, parts: Iterable[str], /) -> str:
        parts = list(parts)
        return _translated(super().join(parts), self.original.join(map(english, parts)))


def _translated(text: str, original: str) -> str:
    translated = _Translated(text)
    translated.original = original
    return translated


def _original(value: object) -> object:
    text = str(value) if isinstance(value, Exception) else value
    return text.original if isinstance(text, _Translated) else value


class _Catalogue(gettext.NullTranslations):
    """All the .po files of a language that has no plural."""

    def __init__(self, code: str) -> None:
        import polib

        super().__init__()
        self._texts = {
            entry.msgid: entry.msgstr or entry.msgstr_plural[0]
            for path in sorted((CATALOGUES / code).glob("*.po"))
            for entry in polib.pofile(path, encoding="utf-8").translated_entries()
        }

    def gettext(self, message: str) -> str:
        return self.ngettext(message, message, 1)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        original = super().ngettext(singular, plural, count)
        return _translated(self._texts.get(singular, original), original)


@cache
def _translations(code: str) -> gettext.NullTranslations:
    return gettext.NullTranslations() if code == ENGLISH else _Catalogue(code)


_current = ENGLISH


def _(message: str) -> str:
    return _translations(_current).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_current).ngettext(singular, plural, count)


def marked(message: str) -> str:
    """A message that is kept in a constant, and goes through `_` when it is shown."""
    return message


def english(message: str | Exception) -> str:
    """A message as it reads in English, for JSON and stored files. An f-string or `+` loses the original."""
    return str(_original(message))


def use(code: str) -> None:
    global _current
    if code not in LANGUAGES:
        raise ValueError(f"{code!r} is none of {', '.join(LANGUAGES)}")
    _current = code


def current() -> str:
    return _current


def preferred(folder: Path) -> str:
    """The language of AUTOPLAYER_LANGUAGE, else the one that is saved in `folder`, else the system's."""
    return _spoken([os.environ.get("AUTOPLAYER_LANGUAGE", "")]) or saved_choice(folder) or _spoken(_system()) or ENGLISH


def saved_choice(folder: Path) -> str | None:
    try:
        return _spoken((folder / _CHOICE_FILE).read_text(encoding="utf-8-sig", errors="replace").split())
    except OSError:
        return None


def save_choice(folder: Path, code: str | None) -> None:
    """With None, the system decides again."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _CHOICE_FILE).write_text(f"{code or ''}\n", encoding="utf-8")


def _spoken(names: Iterable[str]) -> str | None:
    """The first language that we have, among names such as zh, zh-Hans-CN and en_GB.UTF-8."""
    return next((code for name in names for code in LANGUAGES if name[:2].lower() == code[:2]), None)


def _system() -> list[str]:
    if names := next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None):
        return names.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        return _macos_languages()
    return []


def _macos_languages() -> list[str]:
    import plistlib

    try:
        settings = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
    except (OSError, ValueError):
        return []
    return list(settings.get("AppleLanguages", ()))
