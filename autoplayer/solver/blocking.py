"""Why a pairing fails, on a board that does not shift.

In the *relaxation* a tile vanishes once it is linked to the place of any twin that it may pair with, whether or not
that twin is still there. What survives is a *blocking set*. In any win some tile of the set goes first, so the win uses
one of its *exits*: the pairs that touch it and are linked while all of it stands.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from autoplayer.solver.effort import Effort
from autoplayer.solver.pairs import Pairs


class BlockingSet(NamedTuple):
    tiles: int
    exits: int


def tighten(pairs: Pairs, tiles: int, allowed: int, effort: Effort, undoing: int = 0) -> BlockingSet | None:
    """The blocking set among `tiles` when only `allowed` pairs may form. `undoing` pairs are known to leave none."""
    tiles_of = pairs.tiles_of
    while tiles:
        effort.spend()
        present, linked = pairs.look(tiles)
        if undoing & ~present:
            break
        usable = linked & allowed
        if not usable:
            return BlockingSet(tiles, linked)
        while usable:
            pair = usable.bit_length() - 1
            usable ^= 1 << pair
            tiles &= ~tiles_of[pair]
    return None


def fewest_exits(pairs: Pairs, stuck: BlockingSet, bans: Sequence[int], effort: Effort) -> int:
    """The exits of a blocking set inside `stuck` that needs as few of `bans` as it can, and the earliest of them.

    `bans` has the pairs that each choice ruled out, in the order of the choices.
    """
    blocking, needed = stuck, 0
    allowed = pairs.all_pairs & ~reduce(or_, bans, 0)
    for banned in reversed(bans):
        while suspects := blocking.exits & banned:
            pair = suspects.bit_length() - 1
            bit = 1 << pair
            banned ^= bit
            if smaller := tighten(pairs, blocking.tiles & ~pairs.tiles_of[pair], allowed | bit, effort, needed):
                blocking = smaller
                allowed |= bit
            else:
                needed |= bit
        allowed |= banned
    return blocking.exits
