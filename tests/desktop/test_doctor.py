"""The doctor on the simulated systems, with a test window that is simulated too."""

import pytest

from autoplayer.desktop.doctor import examine
from autoplayer.desktop.doctor.target import SIDE
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Point, Region
from tests.support.systems.desktop import Monitor
from tests.support.systems.macos import MacOS
from tests.support.systems.windows import Windows

MAIN, LEFT = Region(0, 0, 400, 300), Region(-400, -50, 400, 300)


class HastyClock:
    seconds = 0

    def now(self):
        return self.seconds

    def sleep(self, _seconds):
        self.seconds += 0.1


class PaintedTarget:
    def __init__(self, desktop, *, shades=(0, 255), drift=0, deaf=False, covered_after_clicks=None):
        self.desktop, self.shades, self.drift, self.deaf = desktop, list(shades), drift, deaf
        self.covered_after_clicks = covered_after_clicks
        self.clicks_taken = 0

    def show(self, monitor):
        self.square = Region(monitor.x + 150, monitor.y + 100, SIDE, SIDE)
        self.flip()

    def flip(self):
        self.shades.reverse()
        if self.clicks_taken != self.covered_after_clicks:
            self.desktop.painted[self.square] = self.shades[0]

    def take_click(self):
        if self.deaf or self.clicks_taken == len(self.desktop.clicks):
            return None
        self.flip()
        self.clicks_taken += 1
        return self.pointer_place()

    def pointer_place(self):
        place = self.desktop.pointer
        return Point(place.x - self.square.x + self.drift, place.y - self.square.y)

    def close(self):
        self.desktop.painted.clear()


def findings(desktop, **quirks):
    return list(examine(lambda: PaintedTarget(desktop, **quirks), HastyClock()))


def failures(desktop, **quirks):
    return {subject: detail for subject, passed, detail in findings(desktop, **quirks) if not passed}


def test_each_monitor_gets_its_own_scale_and_the_pointer_goes_back():
    with MacOS(Monitor(MAIN, 2), Monitor(LEFT, 1)).running(retina_pixels=True) as desktop:
        start = desktop.pointer
        *_, retina, plain = findings(desktop)
    assert retina.detail.startswith("scale 2 (pixels to a point), click offset +0,+0")
    assert plain.detail.startswith("scale 1 (pixels to a point), click offset +0,+0")
    assert desktop.pointer == start


def test_mixed_scales_and_washed_out_colours_pass_on_windows():
    with Windows(Monitor(MAIN, 1.25), Monitor(LEFT, 2)).running() as desktop:
        assert failures(desktop, shades=(110, 240)) == {}
    assert {desktop.monitor_at(place).area for place, _ in desktop.clicks} == {MAIN, LEFT}


def test_both_missing_macos_permissions_are_reported_in_one_run():
    with MacOS(Monitor(MAIN)).running() as desktop:
        desktop.may_record = desktop.may_click = False
        failed = failures(desktop)
    assert "Screen Recording" in failed["capture"]
    assert "Accessibility" in failed["mouse"]


def test_a_pointer_held_by_an_elevated_window_points_to_administrator_rights():
    with Windows(Monitor(MAIN)).running() as desktop:
        desktop.elevated_window_in_front = True
        detail = failures(desktop)["monitor 1"]
    assert "but is at 50,50" in detail
    assert "Run as administrator" in detail


@pytest.mark.parametrize(
    ("quirk", "clicks", "words"),
    [
        ({"covered_after_clicks": 0}, 0, "does not show"),
        ({"covered_after_clicks": 2}, 2, "does not show"),
        ({"deaf": True}, 1, "did not get our click"),
        ({"drift": 9}, 0, "lands +9,+0 points from"),
    ],
)
def test_clicking_stops_at_the_first_sign_of_trouble(quirk, clicks, words):
    with Windows(Monitor(MAIN)).running() as desktop:
        assert words in failures(desktop, **quirk)["monitor 1"]
    assert len(desktop.clicks) == clicks


def test_without_tkinter_the_rest_is_still_checked():
    def no_window():
        raise BadEnvironment("no tkinter")

    with Windows(Monitor(MAIN)).running():
        results = {subject: passed for subject, passed, _ in examine(no_window)}
    assert results == {"display": True, "capture": True, "windows": True, "stopping": True, "tkinter": False}
