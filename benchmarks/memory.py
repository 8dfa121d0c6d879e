"""Memory over 500 levels of the practice campaign in memory, with faults (Linux): python -m benchmarks.memory"""

import argparse
import resource
from pathlib import Path

from autoplayer.game.button import ButtonRole
from autoplayer.player.events import Event, Found
from autoplayer.practice.pages import ARROW
from tests.support.games import play_in_window, shown, small_game

FAULTS = ("dropped-clicks", "hover", "black-frames")


def resident_megabytes() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    games = parser.parse_args().games
    desktop = small_game(levels=games, rows=4, campaign=True, changing_shift=True, linger=True, faults=FAULTS)

    def report(event: Event) -> None:
        if isinstance(event, Found) and (level := desktop.levels_won + 1) % max(games // 10, 1) == 0:
            print(f"level {level}: {resident_megabytes():.0f} MB", flush=True)

    arrow = shown(desktop, ARROW, role=ButtonRole.NEXT)
    result = play_in_window(desktop, report, auto=True, games=None, overnight=True, buttons=arrow)
    print(f"Won {desktop.levels_won} of {games}; {result.reason}. Stray clicks: {desktop.stray_clicks}.")
    print(f"Presses on the shop, an advert, Share or Play again: {desktop.game.unwanted.total()}.")


if __name__ == "__main__":
    main()
