"""Scales, monitors and permissions, on the simulated systems."""

import importlib
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from autoplayer.desktop.opening import screen_of
from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import display_problem, open_screen
from autoplayer.errors import BadEnvironment, BadInput
from autoplayer.geometry import Pixel, Point, Region
from autoplayer.player.finding.game_area import window_at
from tests.support.systems.desktop import Monitor, OpenWindow
from tests.support.systems.macos import MacOS
from tests.support.systems.windows import PER_MONITOR_AWARE, Windows

MAIN, LEFT, ABOVE = Region(0, 0, 640, 480), Region(-800, -100, 800, 600), Region(100, -400, 500, 400)
RED = (0, 0, 255)


def three_monitors(system, scales=(1, 1, 1)):
    return system(*(Monitor(area, scale) for area, scale in zip((MAIN, LEFT, ABOVE), scales, strict=True)))


def assert_clicks_what_it_sees(desktop, screen, pointer):
    dots = [Point(monitor.area.right - 31, monitor.area.bottom - 17) for monitor in desktop.monitors]
    desktop.painted = {Region(*dot, 1, 1): RED for dot in dots}
    for area in screen.areas():
        shot = screen.grab(area)
        rows, cols = np.nonzero((shot.frame == RED).all(axis=2))
        aim = shot.to_point(Pixel(cols.mean() + 0.5, rows.mean() + 0.5))
        pointer.move(aim)
        assert pointer.position() == aim
        pointer.press()
        pointer.release()
    assert desktop.clicks == [(dot, "left") for dot in dots]
    assert not desktop.buttons_down


@pytest.mark.parametrize("scales", [(1.25, 1.25, 1.25), (1.5, 1, 2), (2, 1.25, 1.5)])
@pytest.mark.parametrize("order", [(open_screen, open_pointer), (open_pointer, open_screen)])
def test_windows_clicks_the_pixel_it_saw_at_any_scale_and_in_either_order(scales, order):
    with three_monitors(Windows, scales).running() as desktop, ExitStack() as stack:
        opened = {opener: stack.enter_context(opener()) for opener in order}
        assert desktop.process_awareness == PER_MONITOR_AWARE
        assert_clicks_what_it_sees(desktop, opened[open_screen], opened[open_pointer])


def test_windows_clicks_true_even_after_the_calling_program_imported_pyautogui():
    with three_monitors(Windows, (1, 1.5, 2)).running() as desktop, pytest.MonkeyPatch.context() as patch:
        for unused in ("mouseinfo", "pymsgbox", "pyscreeze"):
            patch.setitem(sys.modules, unused, None)
        theirs = importlib.import_module("pyautogui")
        with open_screen() as screen, open_pointer() as pointer:
            assert_clicks_what_it_sees(desktop, screen, pointer)
        assert desktop.thread_awareness is None
        assert theirs.FAILSAFE


@pytest.mark.parametrize(("retina_pixels", "scales"), [(False, [1, 1, 1]), (True, [2, 1, 2])])
def test_macos_measures_each_monitors_scale_and_clicks_the_point_it_saw(retina_pixels, scales):
    desktop = three_monitors(MacOS, (2, 1, 2))
    with desktop.running(retina_pixels=retina_pixels), open_screen() as screen, open_pointer() as pointer:
        assert [screen.grab(area).scale for area in screen.areas()] == scales
        assert_clicks_what_it_sees(desktop, screen, pointer)


@pytest.mark.parametrize(
    ("withheld", "opener", "setting"),
    [("may_record", open_screen, "Screen Recording"), ("may_click", open_pointer, "Accessibility")],
)
def test_a_missing_macos_permission_is_named_and_asked_for_on_opening(withheld, opener, setting):
    with MacOS(Monitor(MAIN)).running() as desktop:
        setattr(desktop, withheld, False)
        with pytest.raises(BadEnvironment, match=setting), opener():
            pass
        assert desktop.prompts == 1


@pytest.mark.parametrize("opener", [open_screen, open_pointer])
def test_a_missing_display_is_refused_with_the_remedy(monkeypatch, opener):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(BadEnvironment, match="DISPLAY is not set"), opener():
        pass
    assert "DISPLAY is not set" in display_problem()


@pytest.mark.parametrize("degrees", [90, 270, -90])
def test_macos_shows_the_whole_of_a_monitor_that_is_turned(degrees):
    upright = Region(640, 0, 300, 700)
    desktop = MacOS(Monitor(MAIN), Monitor(upright, degrees=degrees))
    with desktop.running(), open_screen() as screen, open_pointer() as pointer:
        assert screen.areas() == [MAIN, upright]
        assert_clicks_what_it_sees(desktop, screen, pointer)


def test_a_monitor_that_is_plugged_in_is_noticed_and_a_mirror_is_not_searched_twice():
    with Windows(Monitor(MAIN)).running() as desktop, open_screen() as screen:
        desktop.monitors += [Monitor(LEFT), Monitor(MAIN)]
        assert screen.areas() == [MAIN, LEFT]


def test_a_region_is_cut_to_the_monitors_with_its_largest_part_first():
    with three_monitors(Windows).running(), open_screen(region=Region(-300, 400, 400, 900)) as screen:
        assert screen.areas() == [Region(-300, 400, 300, 100), Region(0, 400, 100, 80)]
        assert screen.describe() == "in the region -300,400,400,900"


def test_a_region_off_every_monitor_is_refused_with_the_places_that_would_do():
    refusal = pytest.raises(BadInput, match="off the screen; give one inside 0,0,640,480")
    with Windows(Monitor(MAIN)).running(), refusal, open_screen(region=Region(640, 0, 10, 10)):
        pass


@pytest.mark.parametrize("system", [Windows, MacOS])
def test_a_window_is_followed_to_another_monitor_and_lost_while_minimised(system):
    game = OpenWindow("QQ游戏 - 连连看", Region(40, 10, 300, 200))
    with three_monitors(system, (2, 1, 1)).running() as desktop, open_screen(window="连连看") as screen:
        assert screen.areas() == []
        desktop.windows = [OpenWindow("Notes", Region(0, 0, 100, 100)), game]
        assert screen.areas() == [game.area]
        assert [window_at(screen.windows, Point(x, 20)).title for x in (50, 150)] == ["Notes", game.title]
        assert window_at(screen.windows, Point(500, 20)) is None
        game.area = Region(-900, 0, 300, 200)
        assert screen.areas() == [Region(-800, 0, 200, 200)]
        game.minimised = True
        assert screen.areas() == []


def test_a_blank_title_is_refused():
    with pytest.raises(BadInput, match="blank"), open_screen(window=" "):
        pass


@pytest.mark.parametrize("system", [Windows, MacOS])
def test_the_button_is_released_after_ctrl_c_even_in_the_fail_safe_corner(system):
    def interrupted():
        with open_pointer() as pointer:
            pointer.press()
            desktop.pointer = Point(0, 0)
            raise KeyboardInterrupt

    with system(Monitor(MAIN)).running() as desktop, pytest.raises(KeyboardInterrupt):
        interrupted()
    assert len(desktop.clicks) == 1
    assert not desktop.buttons_down


def test_a_button_that_a_person_holds_is_left_down():
    with Windows(Monitor(MAIN)).running() as desktop, open_pointer():
        desktop.press("left")
    assert desktop.buttons_down == {"left"}


@pytest.mark.parametrize(
    ("left_handed", "secondary", "button"), [(True, False, "right"), (True, True, "left"), (False, True, "right")]
)
def test_the_proper_button_is_pressed_and_released_for_either_hand(left_handed, secondary, button):
    with Windows(Monitor(MAIN)).running() as desktop, open_pointer() as pointer:
        desktop.left_handed = left_handed
        pointer.press(secondary=secondary)
        assert desktop.buttons_down == {button}
    assert not desktop.buttons_down


def test_corners_are_where_the_mouse_stops_both_ways_on_any_monitor():
    with three_monitors(Windows).running(), open_pointer() as pointer:
        corners = [(-800, -100), (-799, 498), (639, 479), (639, 0), (100, -400), (-1, 499)]
        seams_and_edges = [(0, 0), (0, 479), (100, -1), (320, 479), (-800, 200), (300, 200)]
        assert [place for place in corners + seams_and_edges if pointer.wish_to_stop(Point(*place))] == corners


def test_windows_tells_a_dialog_from_its_game_and_leaves_out_a_cloaked_window():
    game = OpenWindow("Onet", Region(40, 10, 300, 200))
    with three_monitors(Windows).running() as desktop, open_screen(window="onet") as screen:
        ghost = OpenWindow("Onet", Region(0, 0, 99, 99), cloaked=True)
        desktop.windows = [ghost, OpenWindow("Onet", Region(90, 50, 100, 60), owner=game), game]
        assert screen.areas() == [game.area]
        assert [window.owner for window in screen.windows()] == [None, id(game), None]


@pytest.mark.parametrize("system", [Windows, MacOS])
def test_escape_asks_to_stop(system):
    with three_monitors(system).running() as desktop, open_pointer() as pointer:
        assert pointer.wish_to_stop(pointer.position()) is None
        desktop.escape_down = True
        assert pointer.wish_to_stop(pointer.position()) == "Esc was pressed"


def test_the_calling_program_does_not_get_our_cut_down_pyautogui():
    with three_monitors(Windows).running(), open_pointer():
        assert [name for name in sys.modules if name.startswith("pyautogui")] == []


def test_a_locked_windows_is_not_taken_for_a_mouse_in_the_corner():
    with three_monitors(Windows).running() as desktop, open_pointer() as pointer:
        desktop.pointer = Point(0, 0)
        assert pointer.position() == (0, 0)
        desktop.locked = True
        with pytest.raises(BadEnvironment, match="locked"):
            pointer.position()


def test_a_first_move_onto_another_monitor_arrives():
    with three_monitors(Windows).running() as desktop, open_pointer() as pointer:
        desktop.misses_a_new_monitor = True
        pointer.move(Point(-400, 50))
        assert desktop.pointer == (-400, 50)


def test_the_named_window_is_brought_to_the_front():
    with three_monitors(Windows).running() as desktop:
        desktop.windows = [OpenWindow("Terminal", MAIN), OpenWindow("Onet", MAIN)]
        with screen_of(None, "onet", None):
            assert desktop.windows[0].title == "Onet"
