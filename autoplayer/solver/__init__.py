"""Plans a whole game, or proves that it cannot be won."""

from autoplayer.solver.plan import Plan, Verdict
from autoplayer.solver.planner import DEFAULT_BUDGET_SECONDS, solve

__all__ = ["DEFAULT_BUDGET_SECONDS", "Plan", "Verdict", "solve"]
