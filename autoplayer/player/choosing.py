"""Which tile or pair the policy goes for: the planner's choice, among those that can be clicked just now."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from autoplayer.game.board import EMPTY, OBSTACLE, Board, Cell, Move
from autoplayer.game.link import is_linked
from autoplayer.game.rules import Rules, after, legal_moves, odd_families
from autoplayer.player.actions import Reconsider, Wait, Why
from autoplayer.player.evidence import covered_around, in_sight, pictures
from autoplayer.player.knowledge import Knowledge
from autoplayer.player.learning.groups import Partners, picture_of
from autoplayer.player.learning.obstacles import cells_showing, walled
from autoplayer.player.planner import Limits, Planner

# How long without a pair before less is asked of the next one.
_PLAY_AROUND_SECONDS = 0.3
_FAINT_SECONDS = 1.5
_RISK_SECONDS = 5.0


def choose_pair(known: Knowledge, planner: Planner, now: float) -> Move | Wait | Reconsider | None:
    """A pair, or else what must come before one. None when no pair is left."""
    belief, rules = known.belief, known.rules
    ready = partial(_is_ready, known, now=now)
    if known.intent and ready(known.intent):
        return known.intent
    board = _supposed(known, planner)
    rule_sets = rules.rule_sets(board)
    among = _worth_trying(known, board, rule_sets[0])
    choice = planner.choose(board, rule_sets, Limits(among=among))
    proved = choice.lost and board == belief.board and not (rules.shifts.by_sight or odd_families(board, rule_sets[0]))
    if proved and not known.known_lost:
        return Reconsider(choice.lost)
    move = choice.move or (rules.long_shot(board) if known.probation.passed else None)
    if move is None:
        return None
    if (selected := belief.selection.cell) and selected not in move:
        with_it = planner.choose(board, rule_sets, Limits(including=selected, among=among))
        move = with_it.move if with_it.move and not (with_it.risky and known.probation.passed) else move
    if ready(move):
        return move
    if len(rule_sets) == 1 and (later := planner.bring_forward(board, rule_sets[0], move, ready)):
        return later
    aside, waited, hidden = known.obstacles.set_aside, now - known.attempts.since, Wait(Why.HIDDEN_TILE)
    if belief.pairs or (waited < _PLAY_AROUND_SECONDS and aside.keys().isdisjoint(move)):
        return hidden
    unclickable = frozenset(cell for cell in board.tiles() if cell in aside or not is_clickable(known, cell, now))
    around = planner.choose(board, rule_sets, Limits(unclickable, among=among))
    if around.move and (not around.risky or waited > _RISK_SECONDS):
        return around.move if ready(around.move) else hidden
    return None if aside else hidden


def choose_probe(known: Knowledge) -> Cell | None:
    """A tile to click only to see whether it lights up, as an obstacle does not."""
    belief = known.belief
    if not (known.probation.passed and known.profile.shows_selection) or known.intent:
        return None
    if (selected := belief.selection.cell) and _has_free_twin(known, selected):
        return None
    for picture in _suspects(known):
        cells = [cell for cell in cells_showing(belief.expected, picture) if cell not in known.obstacles.set_aside]
        if belief.selection.pointer in cells:
            return belief.selection.pointer
        if seen := [cell for cell in cells if in_sight(belief.view, belief.expected, cell)]:
            return max(seen, key=lambda cell: belief.view.plain[cell])
    return None


def is_clickable(known: Knowledge, cell: Cell, now: float) -> bool:
    belief, board, selection = known.belief, known.belief.expected, known.belief.selection
    if known.menu_may_be_open:
        unhovered = selection.before_pointer if cell == selection.pointer else belief.view
        return cell != selection.last_clicked and unhovered is not None and bool(unhovered.plain[cell])
    if selection.cell and selection.cell != cell:  # Its highlight may disguise it, but covers nothing.
        board = board.with_cells({selection.cell: OBSTACLE})
    if in_sight(belief.view, board, cell, faint=now - known.attempts.since > _FAINT_SECONDS):
        return True
    before = selection.before_pointer
    hovered = cell == selection.pointer and before is not None and in_sight(before, board, cell)
    if not (hovered or cell == selection.cell):
        return False
    if belief.view.shows(cell, picture_of(board[cell])):
        return True
    beside = (each for each in board.tiles() if math.dist(each, cell) == 1 and each not in selection.unlit)
    disguised = not covered_around(belief.view, board, cell) and all(belief.view.plain[each] for each in beside)
    return disguised and (known.probation.passed or not hovered)


def _is_ready(known: Knowledge, move: Move, now: float) -> bool:
    to_click = (cell for cell in move if cell != known.belief.selection.cell)
    if not all(cell not in known.obstacles.set_aside and is_clickable(known, cell, now) for cell in to_click):
        return False
    if known.belief.pairs and not known.intent and _may_confuse_the_game(known, move):
        return False
    blocking = known.profile.blocking_seconds
    return not blocking or known.belief.open_seconds(move, now, lane=known.rules.lane is not False) >= blocking


def _may_confuse_the_game(known: Knowledge, move: Move) -> bool:
    """A game can lose tiles if it must shuffle, or slide one line twice, while pairs are on their way out."""
    belief, rules = known.belief, replace(known.rules.likely, groups=known.rules.groups.groups)
    then, sliding = after(belief.expected, move, rules), np.any([pair.changing for pair in belief.pairs], axis=0)
    if (sliding & (pictures(then) != pictures(belief.expected))).any() or any(sliding[cell] for cell in move):
        return True
    return not then.cleared and next(legal_moves(then, rules), None) is None


def _has_free_twin(known: Knowledge, cell: Cell) -> bool:
    board = known.belief.expected
    twins = (other for other, kind in board.tiles().items() if other != cell and kind == board[cell])
    return any(known.rules.is_sure(board, Move(cell, twin)) and is_linked(board, cell, twin) for twin in twins)


def _suspects(known: Knowledge) -> list[int]:
    unproven = {picture_of(kind) for kind in known.belief.expected.counts()} - known.obstacles.tiles
    return [picture for picture in known.obstacles.suspects if picture in unproven]


def _supposed(known: Knowledge, planner: Planner) -> Board:
    """The board to plan on. While a picture may be an obstacle, a win that leaves it alone comes first."""
    board = known.belief.expected
    if known.profile.shows_selection is not False:
        for picture in _suspects(known)[:1]:
            supposed = walled(board, picture)
            if not supposed.cleared and planner.wins(supposed, known.rules.rule_sets(board)[0]):
                return supposed
    return board


def _worth_trying(known: Knowledge, board: Board, likeliest: Rules) -> frozenset[Move] | None:
    """On probation, the pairs that any game would take and that have not failed, or else those that most would."""
    selected, refusals, groups = known.belief.selection.cell, known.attempts.refusals, known.rules.groups
    if isinstance(groups, Partners):
        moves = legal_moves(board, likeliest)
        return groups.worth_trying(board, (m for m in moves if known.probation.passed or not refusals[frozenset(m)]))
    if known.probation.passed:
        return None
    moves = legal_moves(board, Rules(known.rules.lane is not False, groups=groups.groups))
    # A tile that is still selected may only have missed its second click.
    fresh = [move for move in moves if refusals[frozenset(move)] < 1 + (selected in move)]
    inside = [move for move in fresh if known.rules.is_sure(board, move)]
    sure = [move for move in inside if known.doubtful.isdisjoint(move)]
    # An empty cell may only be waiting for its tile.
    beside = [move for move in sure if math.dist(*move) == 1]
    has_gaps = any(EMPTY in row for row in board.grid)
    return frozenset(
        [*((has_gaps and beside) or sure or inside or fresh), *(move for move in fresh if selected in move)]
    )
