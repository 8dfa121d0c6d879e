"""The rule sets that agree with everything seen so far on this board."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from autoplayer.game.board import Board, Move
from autoplayer.game.link import is_linked
from autoplayer.game.rules import Rules, legal_moves, odd_families
from autoplayer.game.shift import Shift
from autoplayer.language import _, ngettext
from autoplayer.player.learning.groups import PICTURES, MatchGroups, picture_of
from autoplayer.player.learning.obstacles import ObstacleBeliefs
from autoplayer.player.learning.shift_beliefs import ShiftBeliefs
from autoplayer.player.options import Options

_GROUPINGS = 4
_MOST_SHIFTS_TO_HEDGE = 9
_REFUSALS_OF_AN_OBSTACLE = 4
_MOST_ODDITIES = 12
_EVEN_DEAL_SHARE = 0.75

# The chance, before any evidence, that a refused pair of each sort was really refused and not a dropped click.
_SURE_OF_NO_MATCH, _SURE_OF_NO_LANE, _SURE_OF_MISREAD = 0.03, 0.004, 0.0001


class RuleBeliefs:
    def __init__(
        self, likely: Rules, groups: MatchGroups, suspects: list[int], options: Options, say: Callable[[str], None]
    ) -> None:
        """The options are the user's word, and never doubted. `likely` is only where to start."""
        self.groups = groups
        self.shifts = ShiftBeliefs(likely.shift if isinstance(likely.shift, Shift) else Shift.NONE, options.shift, say)
        self.obstacles = ObstacleBeliefs(suspects)
        self.lane_lit_up = False
        """A pair that needs the lane looks taken, though it has not gone yet."""
        self._say = say
        self._told_obstacles: set[int] = set()
        self._given_lane, self._likely_lane = options.lane, likely.lane
        self._lane_proven = self._lane_refused = self._doubted = False

    @property
    def lane(self) -> bool | None:
        if self._given_lane is not None:
            return self._given_lane
        return True if self._lane_proven else False if self._lane_refused else None

    @property
    def likely(self) -> Rules:
        return Rules(self._likely_lane if self.lane is None else self.lane, self.shifts.possible[0])

    def rule_sets(self, board: Board) -> list[Rules]:
        """The likeliest rules, then those that differ from them in one open question, or in the lane too."""
        groups, *other_groups = self.groups.guesses(board, _GROUPINGS)
        likeliest = replace(self.likely, groups=groups)
        shifts = [replace(likeliest, shift=shift) for shift in self.shifts.possible[1:_MOST_SHIFTS_TO_HEDGE]]
        # A shift with no lane leaves so few pairs that the first one is often fatal.
        doubted = (likeliest, *shifts[:1]) if self.lane is None and not (self.lane_lit_up and likeliest.lane) else ()
        lanes = [replace(rules, lane=not rules.lane) for rules in doubted]
        return [likeliest, *shifts[:1], *lanes, *(replace(likeliest, groups=g) for g in other_groups), *shifts[1:]]

    def is_sure(self, board: Board, move: Move) -> bool:
        """Whether every rule set takes this pair."""
        lane = self.lane or self.lane_lit_up
        return self.groups.match(*(board[cell] for cell in move)) and (lane or not needs_lane(board, move))

    def lit_up(self, board: Board, move: Move) -> None:
        self.lane_lit_up |= self.lane is None and not self.lane_lit_up and needs_lane(board, move)

    def taken(self, board: Board, move: Move) -> None:
        first, second = (board[cell] for cell in move)
        if not self._lane_proven and self._given_lane is None and needs_lane(board, move):
            self._lane_proven = True
            self._say(_("Learned that links may run outside the board (--lane)."))
        self.obstacles.taken |= {picture_of(first), picture_of(second)}
        if not self.groups.match(first, second):
            self.groups.join(first, second)
            if picture_of(first) != picture_of(second):
                message = _("Learned that the pictures {first} and {second} match each other.")
                self._say(message.format(first=picture_of(first), second=picture_of(second)))

    def doubt_allowed(self, board: Board, move: Move) -> float:
        """How unlikely dropped clicks must be before a refusal of this pair is believed."""
        if needs_lane(board, move) and self.lane is None:
            return _SURE_OF_NO_LANE
        return _SURE_OF_MISREAD if self.groups.match(*(board[cell] for cell in move)) else _SURE_OF_NO_MATCH

    def refused(self, board: Board, move: Move, *, lit_up: bool) -> Board:
        """Explain why the game will not take this pair, and give the board as corrected."""
        first, second = (board[cell] for cell in move)
        if needs_lane(board, move) and self.lane is None and self.groups.match(first, second):
            self._lane_refused = True
            self._say(_("Learned that links must stay inside the board (--no-lane)."))
            return board
        if first == second and first in self._told_obstacles - self.obstacles.taken:  # It had not thawed after all.
            return self.with_obstacle(board, first)
        if first == second:
            message = _("The game refuses two tiles that were both read as picture {picture}; sorting them by trial.")
            self._say(message.format(picture=picture_of(first)))
            twins = [cell for cell, kind in board.tiles().items() if kind == first]
            free = max(board.counts()) // PICTURES + 1
            board = board.with_cells({c: picture_of(first) + PICTURES * n for n, c in enumerate(twins, free)})
        self.groups.part(*(board[cell] for cell in move))
        picture = picture_of(first)
        unlit = not lit_up and self.groups.refusals(picture) >= _REFUSALS_OF_AN_OBSTACLE
        return self.with_obstacle(board, picture) if unlit and picture not in self.obstacles.taken else board

    def with_obstacle(self, board: Board, picture: int) -> Board:
        self.shifts.forget_examples()
        if picture not in self._told_obstacles:
            self._told_obstacles.add(picture)
            self._say(_("Learned that picture {picture} is an obstacle.").format(picture=picture))
        return self.obstacles.wall_off(board, picture)

    def long_shot(self, board: Board) -> Move | None:
        """A pair of odd tiles that no guess at the groups has tried."""
        rules = Rules(self.lane is not False, groups=(self.groups.suspects,))
        return next(
            (move for move in legal_moves(board, rules) if self.groups.untried(*(board[c] for c in move))), None
        )

    def in_words(self) -> str:
        facts = [self.shifts.in_words()]
        if self.lane is not None:
            facts.append(_("links may run outside the board") if self.lane else _("links stay inside the board"))
        if count := len(self.groups.groups):
            words = ngettext("{count} group of pictures that match", "{count} groups of pictures that match", count)
            facts.append(words.format(count=count))
        if count := len(self.obstacles.pictures):
            words = ngettext("{count} picture is an obstacle", "{count} pictures are obstacles", count)
            facts.append(words.format(count=count))
        return _("; ").join(facts)

    def why_stuck(self, board: Board, *, presses_buttons: bool) -> tuple[str, str]:
        """The cause, and the remedy."""
        if odd := odd_families(board, Rules(groups=self.groups.groups)):
            cause = ngettext(
                "no pair is left, and {count} picture is on an odd number of tiles",
                "no pair is left, and {count} pictures are on an odd number of tiles",
                odd,
            )
            return cause.format(count=odd), _("check with `autoplayer calibrate` how the tiles are read")
        cause = _("no pair is left among the last {count} tiles").format(count=len(board.tiles()))
        if presses_buttons:
            return cause, _("no button that the bot knows has helped, so shuffle or deal anew yourself")
        return cause, _("if the game has a shuffle button, add --auto")

    def doubt_refusals_once(self) -> bool:
        forgot = not self._doubted and self.forget_refusals()
        self._doubted |= forgot
        return forgot

    def forget_refusals(self) -> bool:
        """Second thoughts before giving up: a run of dropped clicks can pass for a rule."""
        forgot, self._lane_refused = self._lane_refused, False
        return self.groups.forget_refusals() or forgot


def oddities(board: Board) -> list[int]:
    """Kinds whose count is odd or out of line with the rest: they may be obstacles, or members of a group."""
    counts = board.counts()
    even = Counter(count for count in counts.values() if count % 2 == 0)
    usual, kinds_with_it = even.most_common(1)[0] if even else (0, 0)
    even_deal = kinds_with_it >= _EVEN_DEAL_SHARE * even.total()
    odd = [kind for kind, count in counts.items() if count % 2 or (even_deal and count != usual)]
    return sorted(odd, key=counts.__getitem__, reverse=True)[:_MOST_ODDITIES]


def rarities(board: Board) -> list[int]:
    """The oddities that may be members of a group. A kind with a pair to spare only fills up the deal."""
    counts = board.counts()
    usual = median(counts.values() or [0])
    return [kind for kind in oddities(board) if counts[kind] % 2 or counts[kind] < usual]


def needs_lane(board: Board, move: Move) -> bool:
    return not is_linked(board, *move, lane=False)
