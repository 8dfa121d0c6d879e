"""Small random boards, and the rules written out again in the plainest way, to hold the real ones against."""

from functools import cache
from itertools import combinations

from hypothesis import strategies

from autoplayer.game.board import Board, Cell, Move
from autoplayer.game.rules import Rules, after, is_legal, legal_moves
from autoplayer.game.shift import Shift
from autoplayer.game.text import read_typed

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


@strategies.composite
def boards(draw, max_side=5, max_kinds=4):
    rows, cols = draw(strategies.integers(1, max_side)), draw(strategies.integers(1, max_side))
    line = strategies.lists(strategies.integers(-1, max_kinds), min_size=cols, max_size=cols)
    return Board.of(draw(strategies.lists(line, min_size=rows, max_size=rows)))


def deal(random, rows, cols, of_a_kind=4, obstacles=0, gaps=0):
    tiles = (rows * cols - obstacles - gaps) // 2 * 2
    cells = [1 + index // of_a_kind for index in range(tiles)] + [-1] * obstacles
    cells += [0] * (rows * cols - len(cells))
    random.shuffle(cells)
    return Board.of(cells[row * cols : (row + 1) * cols] for row in range(rows))


def fewest_turns(board, start, end, lane):
    """Walk cell by cell in every way that turns at most twice."""

    def walk(row, col, heading, turns):
        row, col = row + heading[0], col + heading[1]
        if (row, col) == end:
            yield turns
        elif -lane <= row < board.rows + lane and -lane <= col < board.cols + lane:
            if board.holds(Cell(row, col)) and (board.grid[row][col] or (row, col) == start):
                return
            for step in STEPS:
                if step != (-heading[0], -heading[1]) and turns + (step != heading) <= 2:
                    yield from walk(row, col, step, turns + (step != heading))

    return None if start == end else min((turns for step in STEPS for turns in walk(*start, step, 0)), default=None)


def walked_moves(board, lane):
    pairs = (Move(a, b) for a, b in combinations(board.tiles(), 2) if board[a] == board[b])
    return {move for move in pairs if fewest_turns(board, *move, lane) is not None}


def can_be_won(board, rules):
    @cache
    def wins(position):
        return position.cleared or any(wins(after(position, move, rules)) for move in legal_moves(position, rules))

    return wins(board)


def played(board, moves, rules):
    for move in moves:
        assert is_legal(board, move, rules), move
        board = after(board, move, rules)
    return board


RULE_SETS = [Rules(lane, shift) for shift in Shift for lane in (True, False)]


def parse_board(text):
    return read_typed(text).board
