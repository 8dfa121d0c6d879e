"""Click in the user's language: its own words, and the help of every command, which therefore needs no marking."""

import copy
import inspect
import re
from collections.abc import Callable, Iterable

import click

from autoplayer import language
from autoplayer.files import data_folder
from autoplayer.language import _

Translate = Callable[[str], str]

_VERBATIM = "\b\n"
_WIDEST_SUMMARY = 100
_UNBREAKABLE = re.compile(r"[（“]*(?:[!-~]+|\S)[，。；：、？）”]* *")

language_option = click.option(
    "--language",
    type=click.Choice(list(language.LANGUAGES)),
    is_eager=True,
    expose_value=False,
    callback=lambda _context, _option, code: language.use(code or language.current()),
    help="The language of messages. By default, the one chosen in the window, or else the system's.",
)


def speak_users_language() -> None:
    language.use(language.preferred(data_folder()))
    click.Command.context_class = _Context
    # Click asks the global gettext domain, which reads compiled catalogues only.
    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=_, ngettext=language.ngettext)


def translated(command: click.Command, context: click.Context, translate: Translate = _) -> click.Command:
    """A copy of the command that serves to show its help."""
    shown = copy.copy(command)
    shown.help, shown.epilog = _paragraphs(command.help, translate), _paragraphs(command.epilog, translate)
    shown.params, shown.add_help_option = [copy.copy(each) for each in command.get_params(context)], False
    for parameter in shown.params:
        parameter.help = _paragraphs(parameter.help, translate)
    if isinstance(command, click.Group):
        commands = {name: command.get_command(context, name) for name in command.list_commands(context)}
        summaries = {
            name: click.Command(name, short_help=translate(each.get_short_help_str(_WIDEST_SUMMARY)))
            for name, each in commands.items()
            if each and not each.hidden
        }
        vars(shown)["get_command"] = lambda _context, name: summaries.get(name)
    return shown


def _paragraphs(text: str | None, translate: Translate) -> str | None:
    """Each paragraph is a message. One that keeps its line breaks is an example, unless it ends as a sentence."""

    def paragraph(words: str) -> str:
        if not words.startswith(_VERBATIM):
            return translate(words.replace("\n", " "))
        return _VERBATIM + translate(words.removeprefix(_VERBATIM)) if re.search(r"\w\.$", words) else words

    return text and "\n\n".join(map(paragraph, inspect.cleandoc(text).split("\n\n")))


class _WideFormatter(click.HelpFormatter):
    """Click counts characters and breaks lines at spaces. Chinese takes two columns a character, and has no spaces."""

    def write_text(self, text: str) -> None:
        width = self.width - self.current_indent
        paragraphs = (
            each if each.startswith(_VERBATIM) else _VERBATIM + "\n".join(_wrapped(each, width))
            for each in text.split("\n\n")
        )
        super().write_text("\n\n".join(paragraphs))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        terms_width = min(max(len(term) for term, _text in rows), col_max)
        width = self.width - self.current_indent - terms_width - col_spacing
        wrapped = [(term, text and _VERBATIM + "\n".join(_wrapped(text, width))) for term, text in rows]
        super().write_dl(wrapped, col_max, col_spacing)


def _wrapped(text: str, width: int) -> list[str]:
    from rich.cells import cell_len

    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and cell_len(lines[-1] + piece.rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


class _Context(click.Context):
    def get_help(self) -> str:
        if language.current() == language.ENGLISH:
            return super().get_help()
        self.formatter_class = _WideFormatter
        return translated(self.command, self).get_help(self)
