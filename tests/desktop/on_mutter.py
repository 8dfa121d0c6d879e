"""A real GNOME compositor with the real portals. Plain `pytest` passes over this file; `.ci/wayland` runs it."""

import subprocess
import sys

import pytest

from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import open_screen
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from tests.support.command import autoplayer, practice_window
from tests.support.display import live_display, require, running, wait_for
from tests.support.systems.bus import private_bus
from tests.support.systems.gnome import ALLOW_AND_SHARE, CANCEL, SHARE, gnome, mutter
from tests.support.systems.seam import MARK, Bench, Seam, find_mark, marked_window

FRACTIONAL = "scale 2 with fractional scaling on"
SCALES = {
    "scale 1": {"size": (800, 600)},
    "scale 2": {"size": (1600, 1000), "scale": 2},
    FRACTIONAL: {"size": (1600, 1000), "scale": 2, "logical_layout": True},
}


def assert_the_doctor_passes(pixels_to_a_point):
    doctor = autoplayer("doctor")
    assert doctor.returncode == 0, doctor.stderr
    assert f"scale {pixels_to_a_point} (pixels to a point), click offset +0,+0" in doctor.stdout


def test_the_doctor_passes_with_fractional_scaling_on():
    with gnome(**SCALES[FRACTIONAL]):
        assert_the_doctor_passes(2)


# With fractional scaling the bot now and then reports a win that the game does not. See docs/platforms.md.
@pytest.mark.parametrize("name", ["scale 1", "scale 2", pytest.param(FRACTIONAL, marks=pytest.mark.thorough)])
def test_the_doctor_passes_and_play_wins(name):
    with gnome(**SCALES[name]) as desktop:
        assert_the_doctor_passes(2 if name == FRACTIONAL else 1)
        with practice_window("--seed", 2, "--rows", 4, "--cols", 6) as events:
            played = autoplayer("play")
            assert "won" in events(), played.stderr
        assert played.returncode == 0
        assert desktop.questions == (1 if desktop.can_remember_consent else 2)


class TestGnome(Seam):
    @pytest.fixture(scope="class")
    @classmethod
    def bench(cls):
        with gnome((800, 600)) as desktop, marked_window() as clicks:
            yield Bench(clicks, lambda: desktop.push_mouse(-5000, -5000), lists_windows=False)
            assert desktop.questions == 1

    def test_it_opens_more_often_than_the_compositor_has_buffers(self, bench):
        for _ in range(20):
            with open_screen(region=MARK) as screen:
                assert find_mark(screen)

    @pytest.fixture(autouse=True)
    def one_data_folder(self, tmp_path_factory, monkeypatch, private_data_folder):
        monkeypatch.setenv("AUTOPLAYER_HOME", str(tmp_path_factory.getbasetemp() / "gnome"))


def test_each_answer_to_the_real_dialog_is_understood_and_a_changed_monitor_ends_the_run():
    with gnome((1600, 1000), logical_layout=True) as desktop:
        for desktop.answer, words in ((CANCEL, "was not shared"), (SHARE, "Allow remote interaction")):
            with pytest.raises(BadEnvironment, match=words), open_pointer():
                pass
        desktop.answer = ALLOW_AND_SHARE
        with open_screen() as screen, open_pointer():
            assert screen.areas() == [Region(0, 0, 1600, 1000)]
            desktop.set_scale(2)
            with pytest.raises(BadEnvironment, match="locked or changed"):
                wait_for(lambda: not screen.grab(Region(0, 0, 9, 9)), "the video to end")


def test_under_x11_a_window_that_is_minimised_or_on_another_workspace_does_not_show():
    def xdotool(*arguments):
        subprocess.run(["xdotool", *map(str, arguments)], check=True)

    require("xdotool")
    game = (sys.executable, "-c", "import tkinter; root = tkinter.Tk(); root.title('Onet'); root.mainloop()")
    with (
        private_bus() as folder,
        live_display((640, 480)),
        mutter(folder, "--x11"),
        running(*game),
        open_screen(window="Onet") as screen,
    ):
        for verb, *where in (["windowminimize"], ["set_desktop_for_window", 1]):
            wait_for(screen.areas, "the window to show")
            [window] = [each for each in screen.windows() if each.title == "Onet"]
            xdotool(verb, window.handle, *where)
            wait_for(lambda: not screen.areas(), "the window to go")
            assert "minimised or on another workspace" in screen.describe()
            xdotool("windowactivate", window.handle)
