"""The language in which the window and the command line speak."""

import gettext

_translations = gettext.NullTranslations()


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def marked(message: str) -> str:
    """A message that is kept in a constant, and goes through `_` when it is shown."""
    return message
