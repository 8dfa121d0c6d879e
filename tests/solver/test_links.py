"""Both bit-parallel ways of finding links, against a walk."""

from hypothesis import given, strategies

from autoplayer.game.rules import Rules, after
from autoplayer.game.shift import Shift
from autoplayer.solver.bits import members
from autoplayer.solver.effort import Effort
from autoplayer.solver.lines import Lines
from autoplayer.solver.pairs import Pairs
from tests.support.boards import boards, walked_moves


@given(boards(max_side=6, max_kinds=2), strategies.booleans(), strategies.integers(0, 2**36))
def test_the_table_of_routes_links_the_pairs_that_a_walk_does(board, lane, gone):
    pairs = Pairs(board, lane=lane, effort=Effort())
    left = board.with_cells({pairs.cells[tile]: 0 for tile in members(gone & pairs.all_tiles)})
    linked = map(pairs.move, members(pairs.look(pairs.all_tiles & ~gone)[1]))
    assert {move for move in linked if left[move.first] and left[move.second]} == walked_moves(left, lane)


@given(
    boards(max_side=6).filter(lambda board: not board.cleared), strategies.booleans(), strategies.sampled_from(Shift)
)
def test_the_sweep_finds_the_pairs_that_a_walk_does_all_through_a_game(board, lane, shift):
    lines = Lines(board, lane=lane, shift=shift, effort=Effort())
    position = lines.start
    while True:
        kinds, takings = lines.linked_kinds(position), []
        while kinds:
            kind, bit = lines.one_kind(kinds, 0.5)
            kinds ^= bit
            takings += lines.takings(position, kind)[1]
        assert {tuple(sorted(lines.move(taking))) for taking in takings} == walked_moves(board, lane)
        if not takings:
            break
        position, board = lines.after(position, takings[0]), after(board, lines.move(takings[0]), Rules(lane, shift))
