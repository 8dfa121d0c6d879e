from random import Random

from autoplayer.game.board import Board, Cell
from autoplayer.game.rules import Rules, after, is_legal, legal_moves
from autoplayer.game.shift import Shift
from autoplayer.player import planner as planning
from autoplayer.player.learning.groups import MatchGroups
from autoplayer.player.planner import Limits, Planner
from autoplayer.solver import Plan, Verdict, solve
from tests.support.boards import parse_board
from tests.support.games import small_game


def wins_after(board, move, rules):
    return solve(after(board, move, rules), rules).verdict is Verdict.SOLVED


def positions(seeds):
    for seed in seeds:
        level = small_game(seed=seed, rows=4, cols=6, lane=False).game.level
        for move in level.solution:
            yield level.board
            level.take(move)


def test_an_experiment_keeps_the_win_under_each_rule_set_in_doubt():
    rule_sets, traps = [Rules(lane=False), Rules(lane=False, shift=Shift.DOWN)], 0
    for board in positions(range(60)):
        moves = legal_moves(board, rule_sets[0])
        safe = {move: all(wins_after(board, move, rules) for rules in rule_sets) for move in moves}
        if any(safe.values()) and not all(safe.values()):
            traps += 1
            assert safe[Planner().choose(board, rule_sets).move]
    assert traps >= 5


def test_the_first_pair_is_one_that_tells_the_usual_game_from_every_shift():
    board = parse_board("A A A A A A A A\n" * 8)
    move = Planner().choose(board, [Rules(shift=shift) for shift in Shift]).move
    unmoved = after(board, move, Rules())
    assert [shift for shift in Shift if after(board, move, Rules(shift=shift)) == unmoved] == [Shift.NONE]


def test_a_hidden_tile_is_played_around():
    board = parse_board("A A B B")
    assert Planner().choose(board, [Rules()], Limits(frozenset({Cell(0, 0)}))).move == ((0, 2), (0, 3))
    assert Planner().choose(board, [Rules()], Limits(frozenset({Cell(0, 0), Cell(0, 3)}))).move is None


def test_a_lost_board_comes_with_its_reason_and_a_legal_move():
    board, rules = parse_board("A B C C\nB A D D"), Rules(lane=False, shift=Shift.NONE)
    choice = Planner().choose(board.with_cells({Cell(0, 2): -1, Cell(0, 3): -1}), [rules])
    assert choice.lost
    assert is_legal(board, choice.move, rules)


def test_guesses_at_groups_are_even_and_respect_every_answer():
    board = parse_board("1 2 3 4 5 6 7 8 9 9")
    groups_known = MatchGroups((), lambda first, second: 0.0)
    groups_known.part(1, 2)
    groups_known.part(1, 3)
    guesses = groups_known.guesses(board, 4)
    assert len(guesses) == 4
    for groups in guesses:
        assert sorted(kind for group in groups for kind in group) == [1, 2, 3, 4, 5, 6, 7, 8]
        assert all(len(group) % 2 == 0 for group in groups)
        assert not any(1 in group and {2, 3} & set(group) for group in groups)


def test_the_likeliest_guess_joins_the_pictures_that_look_alike():
    groups_known = MatchGroups((), lambda first, second: float(first % 2 == second % 2))
    assert groups_known.guesses(parse_board("1 2 3 4 5 6 7 8"), 4)[0] == ((1, 3, 5, 7), (2, 4, 6, 8))


def test_a_refusal_overrules_a_group_from_a_pack():
    groups_known = MatchGroups(((1, 2),), lambda first, second: 0.0)
    groups_known.part(1, 2)
    assert not groups_known.match(1, 2)


def test_a_later_pair_is_brought_forward_only_when_the_rest_of_the_plan_still_wins():
    brought = 0
    for seed in range(10):
        board, rules, planner = small_game(seed=seed, shift="down").board, Rules(shift=Shift.DOWN), Planner()
        while not board.cleared:
            move = planner.choose(board, [rules]).move
            later = planner.bring_forward(board, rules, move, ready=lambda _: True)
            brought += later is not None
            assert is_legal(board, later or move, rules)
            board = after(board, later or move, rules)
    assert brought > 50


def test_with_no_win_in_sight_searching_on_never_shortens_the_line(monkeypatch):
    monkeypatch.setattr(planning, "_PLAN_SECONDS", 0.01)
    cells = [1 + index // 4 for index in range(144)]
    Random(2).shuffle(cells)
    dealt, rules, pairs = Board.of(cells[row : row + 16] for row in range(0, 144, 16)), Rules(shift=Shift.LEFT), []
    for spare_seconds in (0, 0.05):
        planner, board, count = Planner(), dealt, 0
        while move := planner.choose(board, [rules]).move:
            board, count = after(board, move, rules), count + 1
            planner.search_on(board, rules, spare_seconds)
        pairs.append(count)
    assert min(pairs) >= len(solve(dealt, rules, budget_seconds=0.01).moves) > 0


def test_the_time_for_a_choice_does_not_grow_from_move_to_move_on_an_undecided_board(monkeypatch):
    budgets = []

    def undecided(board, rules, *, budget_seconds, **_):
        budgets.append(budget_seconds)
        return Plan(Verdict.UNKNOWN, tuple(legal_moves(board, rules))[:1], None, budget_seconds)

    monkeypatch.setattr(planning, "solve", undecided)
    planner, board, rule_sets = Planner(), small_game().board, [Rules(), Rules(shift=Shift.DOWN)]
    for _ in range(8):
        board = after(board, planner.choose(board, rule_sets).move, rule_sets[0])
    assert max(budgets[1:]) <= budgets[0]
