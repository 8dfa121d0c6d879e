"""Rules that are typed beside a board, such as `lane: no`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from autoplayer.errors import BadInput
from autoplayer.game.rules import Groups, Rules
from autoplayer.game.shift import Shift, shift_named
from autoplayer.game.typed.cells import words
from autoplayer.game.typed.rows import Skip, excerpt
from autoplayer.language import _

_KEYS = {"lane": "lane", "shift": "shift", "gravity": "shift", "groups": "groups", "group": "groups"}
_KEYS |= {"外圈通道": "lane", "外圈": "lane", "移动": "shift", "重力": "shift", "分组": "groups"}
_LANES = dict.fromkeys(("yes", "true", "on", "1", "是", "有"), True)
_LANES |= dict.fromkeys(("no", "false", "off", "0", "none", "否", "无"), False)

_KEY = rf"(?<![a-z])(?P<key>{'|'.join(_KEYS)})"
_KNOWN_VALUE = "|".join([*Shift, *(value for value in _LANES if not value.isdigit())])
_RULE = re.compile(
    rf"""{_KEY}["']?\s*[:=]\s*["']?(?P<value>\[.*\]|(?<=[^\w-])[\w-]*)"""
    rf"|(?<![a-z])(?P<bare_key>lane|shift|gravity)[\s,;|]+(?P<bare_value>{_KNOWN_VALUE})(?![\w-]|\s+lane)"
    r"|(?P<no_lane>\b(?:no|without(?: a)?)[ _-]lane\b|(?:无|没有)外圈(?:通道)?)",
    re.IGNORECASE,
)


def is_rule_line(line: str) -> bool:
    line = line.strip(" \t,;|-\"'")
    rule = _RULE.match(line)
    return bool(rule and (rule["key"] or not words(_RULE.sub("", line))))


def stated_rules(skipped: Iterable[Skip], kinds: Mapping[str, int]) -> tuple[Rules, set[int]]:
    """The rules that any skipped text states, in a title or a comment too, and the lines that state them."""
    stated: dict[str, Any] = {}
    lines = set()
    for line, text, _note in skipped:
        for rule in _RULE.finditer(text):
            key = _KEYS[(rule["key"] or rule["bare_key"] or "lane").casefold()]
            written = "no" if rule["no_lane"] else rule["bare_value"] or rule["value"]
            try:
                value = _value(key, written, kinds)
            except BadInput as error:
                raise BadInput(_("line {line}: {problem}").format(line=line, problem=error)) from None
            if key == "groups":
                stated[key] = stated.get(key, ()) + value
            elif stated.setdefault(key, value) != value:
                problem = _("line {line} contradicts an earlier rule: {text}; keep one of the two")
                raise BadInput(problem.format(line=line, text=excerpt(rule[0])))
            lines.add(line)
    return Rules(**stated), lines


def _value(key: str, written: str, kinds: Mapping[str, int]) -> Any:
    if key == "groups":
        return _groups(written, kinds)
    if key == "shift":
        return Shift.NONE if _LANES.get(written.lower()) is False else shift_named(written.lower().replace("_", "-"))
    if written.lower() not in _LANES:
        raise BadInput(_("the lane cannot be {value}; write 'lane: yes' or 'lane: no'").format(value=excerpt(written)))
    return _LANES[written.lower()]


def _groups(written: str, kinds: Mapping[str, int]) -> Groups:
    groups = [words(group) for group in re.findall(r"\[([^\[\]]*)\]", written)]
    if not groups:
        raise BadInput(_("groups need brackets; write the tiles that match each other as 'groups: [A, B], [C, D]'"))
    if strange := [name for group in groups for name in group if kinds.get(name, 0) < 1 and not name.isdecimal()]:
        raise BadInput(_("no tile is called {name}; name tiles of the board").format(name=excerpt(strange[0])))
    on_board = (tuple(kinds[name] for name in group if kinds.get(name, 0) > 0) for group in groups)
    return tuple(group for group in on_board if group)
