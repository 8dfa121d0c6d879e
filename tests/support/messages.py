"""Every message that needs a translation. `python -m tests.support.messages [PATH...]` prints stubs for the missing."""

import ast
import sys
from pathlib import Path
from typing import NamedTuple

import click
import polib

import autoplayer
from autoplayer.cli.main import autoplayer as root_command
from autoplayer.cli.translating import translated
from autoplayer.language import CATALOGUES

SOURCE = Path(autoplayer.__file__).parent
MARKS = {"_": 1, "marked": 1, "ngettext": 2}

# The words of click that our commands can show.
CLICKS_WORDS = (
    "Usage:",
    "Options",
    "Commands",
    "default: {default}",
    "required",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing command.",
    "Missing argument",
    "Missing option",
    "Invalid value: {message}",
    "Invalid value for {param_hint}: {message}",
    "No such option {name!r}.",
    "No such command {name!r}.",
    "Did you mean {possibility}?",
    "Got unexpected extra argument ({args})",
    "Option {name!r} does not take a value.",
    "Option {name!r} requires an argument.",
    "{value!r} is not {choice}.",
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    "{name} {filename!r} is not readable.",
)


class Message(NamedTuple):
    path: Path
    text: str
    plural: str = ""


def syntax_trees(folder=SOURCE):
    return [(path, ast.parse(path.read_bytes())) for path in sorted(folder.rglob("*.py"))]


def called_name(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None) if isinstance(node, ast.Call) else None


def marked_in(trees):
    for path, tree in trees:
        for node in ast.walk(tree):
            texts = node.args[: MARKS[called_name(node)]] if called_name(node) in MARKS else []
            if texts and all(isinstance(text, ast.Constant) for text in texts):
                yield Message(path, *(text.value for text in texts))


def clicks_words():
    known = {message.text: message for message in marked_in(syntax_trees(Path(click.__file__).parent))}
    return [known.get(text, Message(Path(click.__file__), text)) for text in CLICKS_WORDS]


def contexts(command=root_command, parent=None, name="autoplayer"):
    """A context for the command, and for each one under it."""
    context = click.Context(command, parent, name, **command.context_settings)
    yield context
    for each in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from contexts(command.get_command(context, each), context, each)


def help_texts():
    for context in contexts():
        texts = []
        translated(context.command, context, lambda text, texts=texts: texts.append(text) or text)
        path = Path(sys.modules[context.command.callback.__module__].__file__)
        yield from (Message(path, text) for text in texts)


def messages():
    return [*marked_in(syntax_trees()), *help_texts(), *clicks_words()]


def entries(code="zh_CN"):
    """Each entry of the language, with the name of its file."""
    return [(path.name, entry) for path in sorted((CATALOGUES / code).glob("*.po")) for entry in polib.pofile(path)]


def missing(wanted, present):
    have = {entry.msgid for _name, entry in present if entry.translated()}
    return list({message.text: message for message in wanted if message.text not in have}.values())


def unused(wanted, present):
    texts = {message.text for message in wanted}
    return [(name, entry.msgid) for name, entry in present if entry.msgid not in texts]


if __name__ == "__main__":
    places = [Path(argument).resolve() for argument in sys.argv[1:]]
    wanted, present = messages(), entries()
    chosen = [each for each in wanted if not places or any(map(each.path.resolve().is_relative_to, places))]
    for _path, text, plural in missing(chosen, present):
        print(polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural={0: ""} if plural else {}).__unicode__(0))
    for name, text in unused(wanted, present):
        print(f"unused in {name}: {text!r}", file=sys.stderr)
