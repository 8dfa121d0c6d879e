"""The practice game through a fake adb server, in simulated time: python -m benchmarks.phone"""

import argparse
from random import Random
from statistics import median

from autoplayer.desktop.android import Phone
from autoplayer.desktop.android.adb import Adb
from autoplayer.game.shift import Shift
from autoplayer.player.options import Options
from autoplayer.player.session import Session
from autoplayer.practice.settings import Selection, Theme
from tests.support.fake_adb import FakePhone, serving
from tests.support.games import small_game

TARGET_RATIO = 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    won = agreed = strays = 0
    still: list[float] = []
    sliding: list[float] = []
    for seed in range(options.first_seed, options.first_seed + options.games):
        chance = Random(seed)
        shift = chance.choice(list(Shift)) if seed % 2 else Shift.NONE
        theme, selection = chance.choice(list(Theme)), chance.choice([Selection.CLEARS, Selection.FOLLOWS])
        desktop = small_game(seed=seed, cols=chance.choice([8, 10, 12]), shift=shift, theme=theme, selection=selection)
        with serving(FakePhone(desktop)) as fake:
            phone = Phone(Adb(None), desktop)
            result = Session(phone, phone, desktop, Options(), windows=phone.windows).run()
        won, strays = won + desktop.levels_won, strays + desktop.stray_clicks
        if not desktop.levels_won or result.outcome != "cleared":
            print(f"seed {seed}: {result}", flush=True)
            continue
        agreed += 1
        ratio = (result.seconds - (result.first_click_seconds or 0)) / (2 * desktop.pairs * fake.tap_seconds)
        (still if shift is Shift.NONE else sliding).append(ratio)
        if shift is Shift.NONE and ratio > TARGET_RATIO:
            print(f"seed {seed}: {ratio:.2f} times the taps alone", flush=True)
    print(f"Won {won} of {options.games}, and knew it in {agreed}. Stray taps: {strays}.")
    for name, ratios in (("no slide", still), ("a slide", sliding)):
        if ratios:
            within = sum(ratio <= TARGET_RATIO for ratio in ratios)
            print(
                f"{len(ratios)} boards with {name}, from the first tap: a median of {median(ratios):.2f} times the "
                f"taps alone, at most {max(ratios):.2f}, and {within} within {TARGET_RATIO}."
            )


if __name__ == "__main__":
    main()
