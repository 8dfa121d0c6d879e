"""What earlier boards of a run have taught about the game's tiles."""

from collections import Counter
from dataclasses import dataclass, replace

from autoplayer.player.finding.finder import Opening, Sighting
from autoplayer.player.learning.rule_beliefs import RuleBeliefs
from autoplayer.vision.labeller import Labeller
from autoplayer.vision.tracker import Tracker

_MOST_KEPT = 8


@dataclass(frozen=True)
class Lesson:
    """A board as first read, and what playing it taught."""

    sighting: Sighting
    labeller: Labeller
    rules: RuleBeliefs

    def kinds_in(self, opening: Opening) -> dict[int, int]:
        """What each of its kinds is called on a later board that has it."""
        old, new = self.sighting.reading.lattice, opening.sighting.reading.lattice
        if old.widened(new.rows, new.cols).holds(new):  # Two reads of one place can differ by a pixel.
            new = replace(old, first=old.centre(old.cell_at(new.first)), rows=new.rows, cols=new.cols)
        view, tiles = Tracker(new, self.labeller).look(opening.sighting.shot.frame), opening.board.tiles()
        votes = Counter((int(view.kinds[cell]), kind) for cell, kind in tiles.items() if view.plain[cell])
        return dict(reversed([names for names, _ in votes.most_common()]))


class Lessons:
    def __init__(self) -> None:
        self.kept: list[Lesson] = []
        """The first board, then the latest of those that had anything new."""
        self._is_news = True

    def recall(self, opening: Opening, rules: RuleBeliefs) -> None:
        """An obstacle is only suspected again: it may have been a tile under ice."""
        unknown = set(opening.board.counts())
        for lesson in self.kept:
            kinds = lesson.kinds_in(opening)
            unknown -= set(kinds.values())
            for group in lesson.rules.groups.groups:
                members = [kinds[kind] for kind in group if kind in kinds]
                for other in members[1:]:
                    rules.groups.join(members[0], other)
            rules.obstacles.lit |= {kinds[kind] for kind in lesson.rules.obstacles.taken if kind in kinds}
            rules.obstacles.suspects[:0] = [kinds[kind] for kind in lesson.rules.obstacles.pictures if kind in kinds]
        self._is_news = bool(unknown)

    def add(self, lesson: Lesson) -> None:
        if self._is_news or lesson.rules.groups.groups or lesson.rules.obstacles.pictures:
            self.kept = [*self.kept[:1], *self.kept[1:][2 - _MOST_KEPT :], lesson]
