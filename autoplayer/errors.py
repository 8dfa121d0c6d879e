"""Errors that a user can mend. Each message names the cause and the remedy."""


class AutoplayerError(Exception):
    """The base of every error that autoplayer raises on purpose."""


class BadInput(AutoplayerError):
    """A file, a board or an argument cannot be used."""


class BadEnvironment(AutoplayerError):
    """This machine lacks a display, a permission or a library."""
