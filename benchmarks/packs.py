"""Reading with a pack beside reading with none: how often each is right, and how long it takes.

Each made-up game is calibrated on its full board, and read from that picture, which bears the cost of preparing
the pack. Then it is read at another size and stage, on another screen.
"""

import statistics
import time
from collections import Counter

import click
import cv2

from autoplayer.vision.pack import WrongPack
from autoplayer.vision.reader import read_board
from tests.support.packs import pack_of
from tests.support.scenes.scoring import outcome
from tests.support.scenes.stages import AS_CALIBRATED, STAGES, stages_of_a_game


def timed_read(scene, pack):
    start = time.process_time()
    try:
        reading = read_board(scene.frame, pack=pack)
    except WrongPack:
        reading = None
    return outcome(scene, reading), time.process_time() - start


@click.command(help=__doc__)
@click.option("--games", default=60, show_default=True)
@click.option("--first-seed", default=4000, show_default=True)
def main(games, first_seed):
    cv2.setNumThreads(1)
    results = {(stage, way): [] for stage in (AS_CALIBRATED, *STAGES) for way in ("pack", "no pack")}
    for seed in range(first_seed, first_seed + games):
        scenes = stages_of_a_game(seed)
        pack = pack_of(scenes[AS_CALIBRATED])
        for stage, scene in scenes.items():
            results[stage, "pack"].append(timed_read(scene, pack))
            results[stage, "no pack"].append(timed_read(scene, None))

    print("| Board | Read with | Exact | Refused | Wrong | Median CPU ms |\n|---|---|---|---|---|---|")
    for (stage, way), reads in results.items():
        tally, median = Counter(result for result, _ in reads), statistics.median(seconds for _, seconds in reads)
        print(f"| {stage} | {way} | {tally['exact']} | {tally['refused']} | {tally['wrong']} | {median * 1000:.0f} |")


if __name__ == "__main__":
    main()
