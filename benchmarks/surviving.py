"""Win rate on the practice game in memory, with random rules and faults: python -m benchmarks.surviving"""

import argparse
from collections import Counter

from autoplayer.practice.simulated import SimulatedDesktop
from tests.support.games import play, random_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    totals: Counter[str] = Counter()
    for seed in range(options.first_seed, options.first_seed + options.games):
        settings = random_settings(seed)
        desktop = SimulatedDesktop(settings)
        result = play(desktop)
        misreported = (result.outcome == "cleared") != bool(desktop.levels_won)
        totals.update(won=desktop.levels_won, stray=desktop.stray_clicks, misreported=misreported)
        if not desktop.levels_won or desktop.stray_clicks or misreported:
            print(f"{settings}\n  {result}\n  stray clicks: {desktop.stray_clicks}", flush=True)
    print(
        f"Won {totals['won']} of {options.games}. Stray clicks: {totals['stray']}. "
        f"Outcomes misreported: {totals['misreported']}."
    )


if __name__ == "__main__":
    main()
