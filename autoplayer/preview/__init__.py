"""Read a picture and plan its board, without touching the mouse."""

from dataclasses import dataclass, replace

from autoplayer.devices import Frame
from autoplayer.game.rules import Rules, odd_families
from autoplayer.game.shift import Shift
from autoplayer.geometry import Region
from autoplayer.language import _
from autoplayer.solver import DEFAULT_BUDGET_SECONDS, Plan, Verdict, solve
from autoplayer.vision.pack import Pack, Settings
from autoplayer.vision.reader import read_board
from autoplayer.vision.reading import Reading


@dataclass(frozen=True)
class Preview:
    reading: Reading | None
    """None when the picture shows no board."""
    rules: Rules
    plan: Plan | None
    """None with no board, or with no budget."""


def preview(
    frame: Frame,
    *,
    pack: Pack | None = None,
    region: Region | None = None,
    rows: int | None = None,
    cols: int | None = None,
    lane: bool | None = None,
    shift: Shift | None = None,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
) -> Preview:
    """`lane` and `shift` override the pack's, which override the usual rules. A budget of 0 only reads."""
    reading = read_board(frame, pack=pack, region=region, rows=rows, cols=cols)
    settings = (pack.settings if pack else Settings()).updated(Settings(lane=lane, shift=shift))
    rules = settings.rules(reading.groups if reading else ())
    plan = plan_reading(reading, rules, budget_seconds) if reading and budget_seconds else None
    return Preview(reading, rules, plan)


def plan_reading(reading: Reading, rules: Rules, budget_seconds: float) -> Plan:
    """A plan that calls the board unsolvable only if the proof rests on a read beyond doubt."""
    plan = solve(reading.board, rules, budget_seconds=budget_seconds)
    if plan.verdict is not Verdict.UNSOLVABLE:
        return plan
    if odd_families(reading.board, rules):
        reason = _("some pictures have an odd count; if different pictures match in this game, group them in a pack")
    elif not reading.confident:
        reason = _("the board cannot be won as it was read, but the read is in doubt")
    else:
        return plan
    return replace(plan, verdict=Verdict.UNKNOWN, reason=reason)
