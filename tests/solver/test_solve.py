from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, strategies

from autoplayer.errors import BadInput
from autoplayer.game.board import Board
from autoplayer.game.rules import Rules, after, is_legal
from autoplayer.solver import Verdict, ordering, pairs, solve
from autoplayer.solver.clauses import Clauses
from autoplayer.solver.effort import Effort
from autoplayer.solver.search import search
from tests.support.boards import RULE_SETS, boards, can_be_won, deal, parse_board, played

AMPLE = 60


def checked(board, rules, **options):
    plan = solve(board, rules, budget_seconds=AMPLE, **options)
    assert played(board, plan.moves, rules).cleared == (plan.verdict is Verdict.SOLVED)
    return plan


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: f"{rules.shift}-{rules.lane}")
def test_verdicts_agree_with_brute_force(rules):
    random, verdicts = Random(1), Counter()
    for _ in range(40):
        board = deal(random, 4, 5, random.choice([2, 4]), random.randrange(5), random.randrange(3))
        grouped = replace(rules, groups=random.choice([(), [[1, 2]]]))
        verdict = checked(board, grouped).verdict
        assert verdict is (Verdict.SOLVED if can_be_won(board, grouped) else Verdict.UNSOLVABLE)
        verdicts[verdict] += 1
    assert len(verdicts) == 2


@given(boards(max_side=4), strategies.sampled_from(RULE_SETS))
def test_any_small_grid_gets_the_true_verdict(board, rules):
    assert checked(board, rules).verdict is (Verdict.SOLVED if can_be_won(board, rules) else Verdict.UNSOLVABLE)


def test_the_two_searches_agree_on_boards_too_big_for_brute_force(monkeypatch):
    deals = [deal(Random(seed), 5, 6, obstacles=2) for seed in range(120)]
    by_pairing = [checked(board, Rules(lane=False)) for board in deals]
    monkeypatch.setattr(pairs, "fits", lambda _: False)
    assert [checked(board, Rules(lane=False)).verdict for board in deals] == [plan.verdict for plan in by_pairing]
    assert any(plan.reason == "every order of play gets stuck" for plan in by_pairing)


def test_clauses_are_met_exactly_when_some_pairing_meets_them():
    ends = [(kind * 4 + a, kind * 4 + b) for kind in range(4) for a, b in combinations(range(4), 2)]
    rivals = [sum(1 << i for i, other in enumerate(ends) if len({*pair, *other}) == 3) for pair in ends]
    ways = [[(1 << way | 1 << 5 - way) << 6 * kind for way in range(3)] for kind in range(4)]
    random, outcomes = Random(0), set()
    for _ in range(150):
        wanted = [sum(1 << pair for pair in random.sample(range(24), 3)) for _ in range(13)]
        clauses = Clauses(rivals)
        for clause in wanted:
            clauses.add(clause)
        chosen = clauses.meet(0, Effort())
        assert (chosen is not None) == any(all(sum(way) & clause for clause in wanted) for way in product(*ways))
        if chosen:
            assert all(any(clause >> pair & 1 for pair in chosen) for clause in wanted)
            assert len({tile for pair in chosen for tile in ends[pair]}) == 2 * len(chosen)
        outcomes.add(chosen is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("text", "reason", "longest"),
    [
        ("ABBAA", "the picture at row 1, column 1 is on an odd number of tiles (3)", 2),
        ("B#B\n#A#\n.#A", "obstacles wall in the tile at row 2, column 2 with no twin", 1),
        ("AB\nBA", "no pair is free", 0),
        ("ABC\nBAC", "4 tiles can never be freed, such as that at row 1, column 1", 1),
    ],
)
def test_a_lost_board_says_why_and_gets_its_longest_sequence(text, reason, longest):
    plan = checked(parse_board(text), Rules())
    assert (plan.verdict, plan.reason, len(plan.moves)) == (Verdict.UNSOLVABLE, reason, longest)


@pytest.mark.parametrize("shift", ["none", "down"])
def test_a_board_with_an_unread_cell_is_played_nearly_out(shift):
    board = deal(Random(2), 8, 18)
    assert len(checked(board.with_cells({(4, 9): -1}), Rules(shift=shift)).moves) >= 68


def test_running_out_of_effort_is_never_a_proof():
    for rules in Rules(), Rules(shift="down"):
        board = deal(Random(2), 8, 18)
        assert solve(board, rules, budget_seconds=0).verdict is Verdict.UNKNOWN
        outcome = search(board, rules, Random(0), Effort(steps=10))
        assert outcome.verdict is Verdict.UNKNOWN
        assert played(board, outcome.moves, rules) != board


def test_running_out_of_memory_is_never_a_proof(monkeypatch):
    board, rules = parse_board("ABCDE\nBACDE"), Rules(shift="left")
    assert checked(board, rules).verdict is Verdict.UNSOLVABLE
    monkeypatch.setattr(ordering, "_MAX_BYTES", 0)
    assert search(board, rules, Random(0), Effort(steps=500)).verdict is Verdict.UNKNOWN


def test_a_big_board_with_gravity_does_not_dwell_on_a_doomed_opening():
    for seed in range(12):
        outcome = search(deal(Random(seed), 16, 30, 12), Rules(shift="down"), Random(0), Effort(steps=10_000))
        assert outcome.verdict is Verdict.SOLVED


@pytest.mark.parametrize("shift", ["none", "down"])
def test_the_seed_fixes_the_plan(shift):
    board = deal(Random(2), 6, 14)
    first, again, other = (checked(board, Rules(shift=shift), seed=seed).moves for seed in (1, 1, 2))
    assert first == again != other


def test_a_plan_that_still_wins_needs_no_budget_and_a_spoilt_one_is_replaced():
    board, rules = deal(Random(2), 6, 14), Rules()
    moves = checked(board, rules).moves
    assert solve(after(board, moves[0], rules), budget_seconds=0, previous=moves).moves == moves[1:]
    assert checked(board, rules, previous=moves[::-1]).verdict is Verdict.SOLVED


@pytest.mark.parametrize("shift", ["none", "down"])
def test_doubt_about_the_lane_puts_off_the_links_that_need_it(shift):
    rules, strict = Rules(shift=shift), Rules(False, shift)

    def sure_moves(board, doubts):
        moves = checked(board, rules, doubts=doubts).moves
        for count, move in enumerate(moves):
            if not is_legal(board, move, strict):
                return count
            board = after(board, move, strict)
        return len(moves)

    counts = [
        (sure_moves(board, []), sure_moves(board, [strict])) for board in (deal(Random(s), 6, 10) for s in range(8))
    ]
    assert all(plain <= wary for plain, wary in counts)
    assert sum(wary for _, wary in counts) > 3 * sum(plain for plain, _ in counts)


def test_doubt_about_a_group_pairs_equal_pictures():
    board = parse_board("1 2\n1 2")
    for seed in range(5):
        moves = checked(board, Rules(groups=[[1, 2]]), doubts=[Rules()], seed=seed).moves
        assert played(board, moves, Rules()).cleared


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(BadInput, match="limit is 100"):
        solve(Board.of([[1] * 102]))
