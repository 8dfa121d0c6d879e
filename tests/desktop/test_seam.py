"""One suite against each system. `.ci/wayland` also runs it against a real GNOME."""

import subprocess

import pytest

from autoplayer.devices import crop
from autoplayer.geometry import Point, Region
from tests.support.display import live_display, require
from tests.support.fake_adb import FakePhone, serving
from tests.support.games import small_game
from tests.support.systems.desktop import Monitor, OpenWindow
from tests.support.systems.macos import MacOS
from tests.support.systems.seam import COLOUR, MARK, TITLE, WINDOW, Bench, Seam, marked_window
from tests.support.systems.windows import Windows

SCREEN = Region(0, 0, 640, 480)


def simulated(desktop, **abilities):
    desktop.painted, desktop.windows = {MARK: COLOUR}, [OpenWindow(TITLE, WINDOW)]
    return Bench(
        lambda: [place for place, _ in desktop.clicks], lambda: setattr(desktop, "pointer", Point(0, 0)), **abilities
    )


@pytest.mark.live
class TestX11(Seam):
    @pytest.fixture(scope="class")
    @classmethod
    def bench(cls):
        require("xdotool")
        with live_display(SCREEN[2:]), marked_window() as clicks:
            yield Bench(clicks, lambda: subprocess.run(["xdotool", "mousemove", "0", "0"], check=True))


class TestWindows(Seam):
    @pytest.fixture
    def bench(self):
        with Windows(Monitor(SCREEN, 1.5)).running() as desktop:
            yield simulated(desktop)


class TestMacOS(Seam):
    @pytest.fixture
    def bench(self):
        with MacOS(Monitor(SCREEN, 2)).running(retina_pixels=True) as desktop:
            yield simulated(desktop)


class TestWayland(Seam):
    @pytest.fixture(params=[1, 2])
    def bench(self, request):
        pytest.importorskip("jeepney")
        from tests.support.systems.portal import Wayland

        with Wayland(Monitor(SCREEN, request.param)).running() as desktop:
            yield simulated(desktop, lists_windows=False)


class TestAndroid(Seam):
    @pytest.fixture
    def bench(self):
        def with_mark(frame):
            marked = crop(frame, SCREEN).copy()
            crop(marked, MARK)[:] = COLOUR
            return marked

        def taps():
            return [Point(*map(int, each.split()[2:])) for each in phone.commands if each.startswith("input tap")]

        with serving(FakePhone(small_game())) as phone:
            phone.repaint = with_mark
            yield Bench(taps, lists_windows=False, device="")
