"""How fast and how well a board is read at first sight: `python -m benchmarks.reading`. Prints Markdown tables."""

import multiprocessing
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

import click
import cv2
import numpy as np

from autoplayer.vision.reader import read_board
from autoplayer.vision.tracker import Tracker
from tests.support.scenes.boards import HARD_BOARDS, Recipe, Scene, draw_scene, random_scene
from tests.support.scenes.impostors import IMPOSTORS, draw_impostor
from tests.support.scenes.layouts import LAYOUTS, laid_out, plain_colours
from tests.support.scenes.scoring import outcome

USUAL = Recipe(rows=8, cols=18, pitch=52, aspect=1.25, face="bevel", backdrop="photograph", desktop=(1920, 1080))
TEMPLATES = 36
FIRST_SEED = 40_000  # The reader was tuned on seeds below this.


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def speed() -> None:
    scene = draw_scene(USUAL)
    frame = scene.frame
    if outcome(scene, read_board(frame)) != "exact":
        raise click.ClickException("the usual board is misread, so its timing would mean nothing")
    corners = [np.subtract(scene.lattice.centre(cell), (26, 32)).astype(int) for cell in scene.board.tiles()]
    templates = [frame[y : y + 64, x : x + 52] for x, y in corners[:TEMPLATES]]
    baseline = cpu_seconds(lambda: [cv2.matchTemplate(frame, t, cv2.TM_CCOEFF_NORMED).max() for t in templates], 1)
    labeller = Tracker.learn(frame, scene.lattice, scene.board).labeller
    timings = {
        f"`cv2.matchTemplate` in colour, {TEMPLATES} templates": baseline,
        "First read, no pack": cpu_seconds(partial(read_board, frame), 7),
        "Re-read of every cell of a known board": cpu_seconds(lambda: Tracker(scene.lattice, labeller).look(frame), 21),
    }
    print("| 1920×1080, 8×18 tiles | CPU time | Share of the first |\n|---|--:|--:|")
    for name, seconds in timings.items():
        print(f"| {name} | {seconds * 1000:.0f} ms | 1/{baseline / seconds:.0f} |")


def growth() -> None:
    print("\n| Frame | Board | Read | CPU time | Peak of arrays |\n|---|--:|---|--:|--:|")
    screens = [(round(1920 * scale), round(1080 * scale), USUAL.pitch * scale) for scale in (1, 2, 10**0.5)]
    scenes = [draw_scene(replace(USUAL, desktop=(width, height), pitch=pitch)) for width, height, pitch in screens]
    scenes += [laid_out(np.ones((side, side), bool), 36, seed=1, pitch=24) for side in (15, 30, 60, 120)]
    for scene in scenes:
        tracemalloc.start()
        result = outcome(scene, read_board(scene.frame))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        seconds = cpu_seconds(partial(read_board, scene.frame), 3)
        sizes = f"{scene.frame.shape[1]}×{scene.frame.shape[0]} | {scene.board.rows}×{scene.board.cols}"
        print(f"| {sizes} | {result} | {seconds * 1000:.0f} ms | {peak / 1e6:.0f} MB |")


def read(scene_of: Callable[[int], Scene], seed: int) -> str:
    scene = scene_of(seed)
    return outcome(scene, read_board(scene.frame))


def accuracy(boards: int) -> None:
    families = {name: (partial(draw_scene, recipe), boards) for name, recipe in HARD_BOARDS.items()}
    families |= {f"Deal: {name}": (partial(laid_out, *layout), boards // 5) for name, layout in LAYOUTS.items()}
    families |= {"Plain colours": (plain_colours, boards // 5), "Everything at random": (random_scene, 3 * boards)}
    print("\n| Generated boards | Exact | Refused | Wrong |\n|---|--:|--:|--:|")
    with multiprocessing.get_context("spawn").Pool() as pool:
        for family, (scene_of, count) in families.items():
            tally = Counter(pool.map(partial(read, scene_of), range(FIRST_SEED, FIRST_SEED + count), 1))
            print(f"| {family} | {tally['exact']} | {tally['refused']} | {tally['wrong']} |", flush=True)

    seeds = range(FIRST_SEED, FIRST_SEED + max(1, boards // 14))
    readings = [read_board(draw_impostor(name, seed)) for name in IMPOSTORS for seed in seeds]
    sure = [reading.confident for reading in readings if reading]
    print(f"\nOf {len(readings)} other grids, {sure.count(False)} gave a doubtful board and {sum(sure)} a sure one.")


@click.command()
@click.option("--boards", default=100, show_default=True, help="How many boards of each hard family to read.")
def main(boards: int) -> None:
    speed()
    growth()
    accuracy(boards)


if __name__ == "__main__":
    main()
