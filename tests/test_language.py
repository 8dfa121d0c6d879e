"""Every message has its translation. `python -m tests.support.messages` prints stubs for those that lack one."""

import ast
import re
from collections import defaultdict
from pathlib import Path
from string import Formatter

import polib
import pytest

from autoplayer.language import ENGLISH, LANGUAGES
from tests.support import messages
from tests.support.messages import Message, called_name, missing, unused

SPEAKERS = {"UsageError", "BadParameter", "ClickException", "fail", "echo", "complain", "print", "Said", "say"}
OUR_ERRORS = {"AutoplayerError", "Stop"}


@pytest.fixture(scope="module")
def wanted():
    return messages.messages()


@pytest.fixture(scope="module", params=sorted(LANGUAGES.keys() - {ENGLISH}))
def entries(request):
    return messages.entries(request.param)


def translation(entry):
    return entry.msgstr or entry.msgstr_plural.get(0, "")


def fields(text):
    return {(name, conversion, form) for _text, name, form, conversion in Formatter().parse(text) if name is not None}


def has_other_fields(entry):
    return fields(translation(entry)) != fields(entry.msgid_plural or entry.msgid)


def errors_in(trees):
    classes = [node for _path, tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    names = set(OUR_ERRORS)
    while heirs := {each.name for each in classes if names & set(map(ast.unparse, each.bases))} - names:
        names |= heirs
    return names


def literals(node):
    """The strings that an expression shows as they stand."""
    match node:
        case ast.Constant(str(text)):
            return [re.sub(r"\{\w*\}", "", text)]
        case ast.JoinedStr(parts) | ast.BoolOp(values=parts):
            return [text for part in parts for text in literals(part)]
        case ast.BinOp(first, _, second) | ast.IfExp(_, first, second):
            return literals(first) + literals(second)
        case ast.FormattedValue(inner) | ast.Call(ast.Attribute(inner, "format" | "join")):
            return literals(inner)
    return []


def unmarked(trees):
    errors = errors_in(trees)
    for path, tree in trees:
        bodies = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.name in errors)
        to_base = [node for body in bodies for node in ast.walk(body) if called_name(node) == "__init__"]
        for call in [*to_base, *(node for node in ast.walk(tree) if called_name(node) in errors | SPEAKERS)]:
            texts = [text.replace("autoplayer", "") for argument in call.args for text in literals(argument)]
            if any(re.search("[A-Za-z]{2}", text) for text in texts):
                yield f"{path}:{call.lineno}"


def test_every_message_and_help_text_is_translated(wanted, entries):
    assert [f"{message.path.name}: {message.text}" for message in missing(wanted, entries)] == []


def test_a_translation_has_the_fields_of_its_message(entries):
    assert [(name, entry.msgid) for name, entry in entries if has_other_fields(entry)] == []


def test_no_entry_is_unused(wanted, entries):
    assert unused(wanted, entries) == []


def test_the_files_of_one_catalogue_agree(entries):
    texts = defaultdict(dict)
    for name, entry in entries:
        texts[entry.msgid][translation(entry)] = name
    assert {message: found for message, found in texts.items() if len(found) > 1} == {}


def test_nothing_is_raised_or_said_in_unmarked_words():
    assert list(unmarked(messages.syntax_trees())) == []


def test_the_checks_find_what_they_look_for():
    source = """
class Worse(AutoplayerError): ...
raise Worse(f"no {thing}")
raise Worse(_("no {thing}").format(thing=thing))
complain(_("one") if one else "several")
echo(f"{path}: {error}")
"""
    trees = [(Path("a.py"), ast.parse(source))]
    assert sorted(unmarked(trees)) == ["a.py:3", "a.py:5"]
    wanted = list(messages.marked_in(trees))
    entries = [("a.po", polib.POEntry(msgid="one", msgstr="一")), ("a.po", polib.POEntry(msgid="two", msgstr="{two}"))]
    assert missing(wanted, entries) == [Message(Path("a.py"), "no {thing}")]
    assert unused(wanted, entries) == [("a.po", "two")]
    assert [has_other_fields(entry) for _name, entry in entries] == [False, True]
