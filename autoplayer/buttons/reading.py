"""The buttons that a capture shows, each with what the text around it speaks of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from autoplayer.buttons.matching import find_picture, showed_in
from autoplayer.buttons.ocr import Line, read_lines
from autoplayer.buttons.shapes import has_face, lone_button_below
from autoplayer.buttons.words import Topic, Words
from autoplayer.devices import Frame, Shot, bounds, crop
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Point, Region
from autoplayer.language import _
from autoplayer.vision.pack import KnownButton

_DIALOG_POINTS, _CAPTION_POINTS = 420, 160  # Text that is further from a button is not about it.
_ALERT_POINTS = 200
_LONGEST_LABEL = 12
_QUESTION = re.compile("[?？]|to continue", re.IGNORECASE)
_ALERT_HEADING = re.compile(r"\b(localhost|([\w-]+\.)+[a-z]{2,}|(\d+\.){3}\d+)\b|this page says", re.IGNORECASE)
_NONE_LEFT = re.compile(r"(?<![\d.,])0(?![\d.,])")
_UNSPACED_BUTTONS = re.compile(r"[\u4e00-\u9fff]{4}|[\u4e00-\u9fff]{6}|[\u4e00-\u9fff]{8}")


@dataclass(frozen=True, eq=False)
class Button:
    role: ButtonRole | None
    """None for a picture that the user gave with no role."""
    label: str
    point: Point
    picture: Frame
    permanent: bool
    """It also shows during play, so it is no part of a dialog."""
    has_face: bool = True
    """Otherwise it may be a heading."""
    known: KnownButton | None = None
    """It was found by this picture, and not by its words."""
    topics: frozenset[Topic] = frozenset()

    def __str__(self) -> str:
        return _("the button {label!r}").format(label=self.label)

    @property
    def begins_anew(self) -> bool:
        return self.role is ButtonRole.RETRY or (self.role is ButtonRole.START and self.permanent)


class Remark(NamedTuple):
    topic: Topic
    reach: Region
    """The buttons in it are those that the text is about."""


@dataclass(frozen=True, eq=False)
class Page:
    """All that was read in one capture."""

    shot: Shot
    buttons: list[Button]
    remarks: list[Remark]

    def places_of(self, topic: Topic) -> list[Point]:
        return [self.shot.to_point(each.reach.centre) for each in self.remarks if each.topic is topic]

    def with_topics(self, button: Button) -> Button:
        pixel = Point(*map(int, self.shot.to_pixel(button.point)))
        return replace(button, topics=frozenset(each.topic for each in self.remarks if each.reach.holds(pixel)))


def find_known(shot: Shot, known: KnownButton, in_play: Frame | None) -> Button | None:
    """`in_play` is a frame from while the game was played."""
    box = find_picture(shot.frame, known.picture.pixels)
    return box and replace(_button(shot, known.role, known.name, box, in_play), known=known)


def read_page(shot: Shot, words: Words, in_play: Frame | None) -> Page:
    lines = read_lines(shot.frame)
    page = Page(shot, [], [remark for line in lines for remark in _remarks(shot, line, words, in_play)])
    buttons = [button for line in lines for button in _buttons_on(shot, line, words, in_play)]
    return replace(page, buttons=list(map(page.with_topics, [*buttons, *_alert_buttons(shot, lines, in_play)])))


def _remarks(shot: Shot, line: Line, words: Words, in_play: Frame | None) -> Iterator[Remark]:
    topics, points = words.topics_of(line.text), _DIALOG_POINTS
    if Topic.COST in topics and _QUESTION.search(line.text):
        topics.add(Topic.NEVER)
    if topics and _is_permanent(shot, line.box, in_play):  # A caption marks the frame in which adverts change.
        topics, points = topics & {Topic.ADVERT, Topic.GAME}, _CAPTION_POINTS
    elif (
        topics
        and len(line.text) <= _LONGEST_LABEL
        and not re.search(r"\d", line.text)
        and has_face(shot.frame, line.box)
    ):
        topics -= {Topic.NEVER, Topic.PAUSED}  # Share beside OK is another button, and not what OK agrees to.
    reach = round(points * shot.scale)
    return (Remark(topic, line.box.grown(reach, reach)) for topic in topics)


def _buttons_on(shot: Shot, line: Line, words: Words, in_play: Frame | None) -> Iterator[Button]:
    forbidden = words.topics_of(line.text) & {Topic.NEVER, Topic.COST, Topic.ADVERT}
    for label, box in _labels(line, words):
        role = words.role_of(label)
        spent = role is ButtonRole.SHUFFLE and _NONE_LEFT.search(label)
        if role and not spent and (role is ButtonRole.CLOSE or not forbidden):
            yield replace(_button(shot, role, label, box, in_play), has_face=has_face(shot.frame, box))


def _alert_buttons(shot: Shot, lines: list[Line], in_play: Frame | None) -> Iterator[Button]:
    """A browser heads its alert with the page's host, and labels the button in a language that we may not read."""
    for text, box in lines:
        at_the_top = box.y < _ALERT_POINTS * shot.scale
        if at_the_top and _ALERT_HEADING.search(text) and not _is_permanent(shot, box, in_play):
            lone = lone_button_below(shot.frame, box)
            if lone and not any(" " in other.text and other.box.overlap(lone) for other in lines):
                yield _button(shot, ButtonRole.CONFIRM, "OK", lone, None)


def _labels(line: Line, words: Words) -> list[Line]:
    """Chinese buttons of two characters that stand side by side are read as one line."""
    text, box = line
    if words.role_of(text) or not _UNSPACED_BUTTONS.fullmatch(text):
        return [line]
    width = 2 * box.width // len(text)
    parts = (
        Line(text[2 * n : 2 * n + 2], box._replace(x=box.x + n * width, width=width)) for n in range(len(text) // 2)
    )
    return [part for part in parts if words.role_of(part.text) is ButtonRole.SHUFFLE]


def _button(shot: Shot, role: ButtonRole | None, label: str, box: Region, in_play: Frame | None) -> Button:
    picture = crop(shot.frame, box.overlap(bounds(shot.frame)) or box).copy()
    return Button(role, label, shot.to_point(box.centre), picture, _is_permanent(shot, box, in_play))


def _is_permanent(shot: Shot, box: Region, in_play: Frame | None) -> bool:
    return in_play is not None and showed_in(in_play, crop(shot.frame, box.overlap(bounds(shot.frame)) or box))
