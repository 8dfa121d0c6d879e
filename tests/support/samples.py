import pytest


def some_of(cases, count):
    """For `parametrize`: the cases after the first `count` run only under --thorough."""
    return [pytest.param(case, marks=pytest.mark.thorough) if n >= count else case for n, case in enumerate(cases)]
