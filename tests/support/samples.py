from itertools import product

import pytest

_THOROUGH = pytest.mark.thorough


def some_of(cases, count):
    """For `parametrize`: the cases after the first `count` run only under --thorough."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*case, marks=_THOROUGH if n >= count else ()) for n, case in enumerate(cases)]


def in_turn(firsts, seconds):
    """For `parametrize`: each value of both in one pair at least, and every pair under --thorough."""
    firsts, seconds = list(firsts), list(seconds)
    usual = [(firsts[n % len(firsts)], seconds[n % len(seconds)]) for n in range(max(len(firsts), len(seconds)))]
    return [*usual, *(pytest.param(*pair, marks=_THOROUGH) for pair in product(firsts, seconds) if pair not in usual)]
