"""The buttons that a capture shows, each with what the text around it speaks of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from autoplayer.buttons.matching import find_picture, showed_in
from autoplayer.buttons.ocr import Line, read_lines
from autoplayer.buttons.shapes import has_face, lone_button_below
from autoplayer.buttons.words import Topic, Words
from autoplayer.devices import Frame, Shot, bounds, crop
from autoplayer.game.button import ButtonRole
from autoplayer.geometry import Point, Region
from autoplayer.vision.pack import KnownButton

_DIALOG_POINTS = 420  # Text that is further from a button is not about it.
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

    @property
    def begins_anew(self) -> bool:
        return self.role is ButtonRole.RETRY or (self.role is ButtonRole.START and self.permanent)


@dataclass(frozen=True, eq=False)
class Page:
    """All that was read in one capture."""

    shot: Shot
    buttons: list[Button]
    remarks: list[tuple[set[Topic], Region]]
    """The lines that have a topic, and that do not show during play."""

    @property
    def topics(self) -> set[Topic]:
        return {topic for topics, _ in self.remarks for topic in topics}

    def with_topics(self, button: Button) -> Button:
        x, y = self.shot.to_pixel(button.point)
        reach = round(_DIALOG_POINTS * self.shot.scale)
        near = Region(int(x), int(y), 1, 1).grown(reach, reach)
        return replace(button, topics=frozenset(t for topics, box in self.remarks if box.overlap(near) for t in topics))


def find_known(shot: Shot, known: KnownButton, in_play: Frame | None) -> Button | None:
    """`in_play` is a frame from while the game was played."""
    box = find_picture(shot.frame, known.picture.pixels)
    return box and replace(_button(shot, known.role, known.name, box, in_play), known=known)


def read_page(shot: Shot, words: Words, in_play: Frame | None) -> Page:
    buttons: list[Button] = []
    remarks = []
    for line in read_lines(shot.frame):
        topics = words.topics_of(line.text)
        role = words.role_of(line.text)
        if topics and not _is_permanent(shot, line.box, in_play):
            remarks.append((topics, line.box))
        if role is ButtonRole.CLOSE or not topics & {Topic.NEVER, Topic.ADVERT}:
            buttons += _buttons_on(shot, line, words, in_play)
    page = Page(shot, [], remarks)
    return replace(page, buttons=list(map(page.with_topics, buttons)))


def _buttons_on(shot: Shot, line: Line, words: Words, in_play: Frame | None) -> Iterator[Button]:
    for label, box in _labels(line, words):
        role = words.role_of(label)
        if role and not (role is ButtonRole.SHUFFLE and _NONE_LEFT.search(label)):
            yield replace(_button(shot, role, label, box, in_play), has_face=has_face(shot.frame, box))
    # A browser heads its alert with the page's host, and labels the button in a language that we may not read.
    alert = _ALERT_HEADING.search(line.text) and not _is_permanent(shot, line.box, in_play)
    if alert and (lone := lone_button_below(shot.frame, line.box)):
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
