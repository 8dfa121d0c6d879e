"""How fast `autoplayer play` is on 8×18 boards of KShisen and xshisen, under Xvfb: python -m benchmarks.pace"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, redirect_stdout
from statistics import median

import autoplayer
from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import open_screen
from tests.support.command import AUTOPLAYER
from tests.support.display import live_display, wait_for
from tests.support.real_games import SCREEN, kshisen, xshisen

KSHISEN_FLOOR_SECONDS = 72 * 0.5
BLIND_SECONDS_A_PAIR = 0.02
DEALS = 5

Game = Callable[[], AbstractContextManager[Callable[[], bool]]]


def import_seconds() -> float:
    with live_display(SCREEN):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", "import cv2, mss, pyautogui"], check=True)
        return time.perf_counter() - start


def first_press(bot: subprocess.Popen[bytes]) -> float:
    """When the X server first has the button down."""
    from Xlib import X, display

    with redirect_stdout(sys.stderr), closing(display.Display(os.environ["DISPLAY"])) as server:
        while not server.screen().root.query_pointer().mask & X.Button1Mask and bot.poll() is None:
            time.sleep(0.004)
    return time.perf_counter()


def bot_seconds(game: Game, *, poll_seconds: float) -> tuple[float, float]:
    """From the start to the first click, and from there to the win."""
    for _ in range(DEALS):
        with live_display(SCREEN, window_manager=True), game() as won:
            start = time.perf_counter()
            with subprocess.Popen([*AUTOPLAYER, "play"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as bot:
                clicked = first_press(bot)
                while bot.poll() is None and not won():
                    time.sleep(poll_seconds)
                end = time.perf_counter()
            if bot.returncode == 0 and wait_for(won, "the win"):
                return clicked - start, end - clicked
    sys.exit(f"the bot lost {DEALS} deals in a row")


def blind_seconds() -> float:
    """One read and one plan, clicked with no look: from the first click to the win."""
    for _ in range(DEALS):
        with (
            live_display(SCREEN, window_manager=True),
            xshisen() as won,
            open_screen() as screen,
            open_pointer() as hand,
        ):
            shot = screen.grab(screen.areas()[0])
            reading = autoplayer.read(shot.frame)
            plan = autoplayer.solve(reading.board)
            if plan.verdict != "solved":
                continue
            start = time.perf_counter()
            for number, move in enumerate(plan.moves):
                time.sleep(max(start + number * BLIND_SECONDS_A_PAIR - time.perf_counter(), 0))
                for cell in move:
                    hand.move(point := shot.to_point(reading.lattice.centre(cell)))
                    while hand.position() != point:  # The window manager holds the pointer for a moment after a click.
                        time.sleep(0.0005)
                    hand.press()
                    hand.release()
            wait_for(won, "the win")
            return time.perf_counter() - start
    sys.exit(f"{DEALS} deals in a row could not be won")


def show(what: str, seconds: list[float], baseline: str, baseline_seconds: float) -> None:
    spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
    ratio = median(seconds) / baseline_seconds
    print(f"| {what} | {median(seconds):.2f} s ({spread}) | {baseline}: {baseline_seconds:.2f} s | {ratio:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of xshisen; KShisen gets half as many")
    runs = parser.parse_args().runs
    imports = median(import_seconds() for _ in range(runs))
    blind = median(blind_seconds() for _ in range(runs))
    quick = [bot_seconds(xshisen, poll_seconds=0.02) for _ in range(runs)]
    slow = [bot_seconds(lambda: kshisen(fast=False), poll_seconds=0.2) for _ in range(max(runs // 2, 1))]
    print("| What | Median (range) | Baseline | Ratio |\n|---|--:|---|--:|")
    show("Start to first click", [first for first, _ in quick + slow], "importing cv2, mss and pyautogui", imports)
    show("KShisen", [rest for _, rest in slow], "its 72 links of 500 ms", KSHISEN_FLOOR_SECONDS)
    show("xshisen", [rest for _, rest in quick], "a plan clicked blind at 20 ms a pair", blind)


if __name__ == "__main__":
    main()
