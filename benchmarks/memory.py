"""Memory over 500 levels of `--forever` on the practice game in memory (Linux): python -m benchmarks.memory"""

import argparse
import resource
from pathlib import Path

from autoplayer.player.events import Event, Found
from autoplayer.practice.layout import Button
from tests.support.games import play, small_game


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    games = parser.parse_args().games
    desktop = small_game(levels=games, changing_shift=True, linger=True)

    def report(event: Event) -> None:
        if isinstance(event, Found) and (level := desktop.levels_won + 1) % max(games // 10, 1) == 0:
            print(f"level {level}: {resident_megabytes():.0f} MB", flush=True)

    controls = [desktop.button_picture(button) for button in (Button.NEXT, Button.SHUFFLE)]
    result = play(desktop, report, games=None, controls=controls)
    print(f"Won {desktop.levels_won} of {games}; {result.outcome}. Stray clicks: {desktop.stray_clicks}.")


if __name__ == "__main__":
    main()
