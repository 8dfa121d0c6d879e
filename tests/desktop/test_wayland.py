"""Consent and its failures, against a fake portal. `.ci/wayland` runs a real one."""

import pytest

pytest.importorskip("jeepney")

from autoplayer.desktop.opening import screen_of
from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import display_problem, open_screen
from autoplayer.desktop.wayland import pipewire, portal
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Point, Region
from tests.support.display import wait_for
from tests.support.systems.bus import private_bus
from tests.support.systems.desktop import WALLPAPER, Monitor
from tests.support.systems.portal import Wayland

MAIN, RIGHT = Region(0, 0, 320, 240), Region(320, 40, 200, 200)


@pytest.fixture
def desktop():
    with Wayland(Monitor(MAIN), Monitor(RIGHT, 2)).running() as running:
        yield running


def open_both():
    with open_screen() as screen, open_pointer():
        return screen.areas()


@pytest.mark.parametrize("remembers", [True, False])
def test_the_user_is_asked_once_however_often_the_screen_is_opened(desktop, remembers):
    desktop.remembers = remembers
    assert [open_both() for _ in range(3)] == [[MAIN, RIGHT]] * 3
    assert desktop.questions == 1


def test_a_later_run_is_not_asked_unless_the_stored_consent_is_damaged(desktop):
    for _ in range(3):
        portal.Portal().close()
    assert desktop.questions == 1
    portal.consent_file().write_bytes(b"\xff\0")
    for _ in range(2):
        portal.Portal().close()
    assert desktop.questions == 2


def test_a_data_folder_that_cannot_be_written_does_not_stop_play(desktop):
    portal.consent_file().mkdir()
    assert open_both() == open_both() == [MAIN, RIGHT]
    assert desktop.questions == 1


def test_consent_without_the_mouse_serves_for_looking_and_is_asked_again_for_clicking(desktop):
    desktop.allows_the_mouse = False
    with open_screen() as screen:
        assert (screen.grab(MAIN).frame == WALLPAPER).all()
    with pytest.raises(BadEnvironment, match="Allow remote interaction"):
        open_both()
    desktop.allows_the_mouse = True
    assert open_both()
    assert desktop.questions == 2


@pytest.mark.parametrize(("answer", "words"), [("cancel", "was not shared"), (None, "nobody answered")])
def test_a_refused_or_unanswered_request_says_so(desktop, monkeypatch, answer, words):
    desktop.answer = answer
    request = portal.Portal._request

    def hasty(self, address, method, *arguments, **options):
        if method == "Start" and answer is None:
            monkeypatch.setattr(portal, "CONSENT_SECONDS", 0)
        return request(self, address, method, *arguments, **options)

    monkeypatch.setattr(portal.Portal, "_request", hasty)
    with pytest.raises(BadEnvironment, match=words):
        open_both()


def test_switching_off_sharing_stops_the_bot_and_a_new_start_works(desktop):
    with open_screen() as screen, open_pointer() as pointer:
        pointer.press()
        desktop.switch_off_sharing()
        assert "switched off" in wait_for(lambda: pointer.wish_to_stop(Point(50, 50)), "the wish")
        for use in (lambda: screen.grab(MAIN), lambda: pointer.move(Point(9, 9))):
            with pytest.raises(BadEnvironment, match="switched off"):
                use()
    assert open_both()


def test_a_session_whose_video_has_ended_is_not_used_again(desktop):
    desktop.remembers = False
    with open_screen() as screen:
        desktop.sends_video = False
        with pytest.raises(BadEnvironment, match="locked or changed"):
            screen.grab(MAIN)
    with pytest.raises(BadEnvironment, match="no picture"):
        open_both()
    desktop.sends_video = True
    assert open_both()
    assert desktop.questions == 3


def test_the_pointer_crosses_between_monitors_of_different_scales(desktop):
    with open_pointer() as pointer:
        for place in (Point(510, 230), Point(330, 50), Point(300, 10)):
            pointer.move(place)
            assert desktop.pointer == pointer.position() == place


def test_a_pointer_on_a_monitor_that_is_not_shared_is_not_taken_to_be_where_it_was(desktop):
    with open_pointer() as pointer:
        desktop.pointer = Point(900, 50)
        assert not MAIN.joined(RIGHT).holds(pointer.position())
        assert pointer.wish_to_stop(pointer.position()) is None


def test_the_second_button_and_the_wheel_work_and_the_button_is_up_afterwards(desktop):
    with open_pointer() as pointer:
        pointer.scroll(3)
        pointer.press(secondary=True)
        assert (desktop.notches, desktop.buttons_down) == (3, {"right"})
    assert not desktop.buttons_down


def test_the_part_of_an_area_that_is_off_its_monitor_comes_out_black(desktop):
    with open_screen() as screen:
        frame = screen.grab(Region(510, 30, 20, 20)).frame
    assert frame.shape == (40, 40, 3)
    assert frame.sum() == frame[20:, :20].sum() == WALLPAPER * 20 * 20 * 3


def test_a_window_is_refused_before_the_user_is_asked_for_anything(desktop):
    with pytest.raises(BadEnvironment, match="use --region"), screen_of(None, "Onet", None):
        pass
    assert "Wayland" in display_problem()
    assert desktop.questions == 0


def test_a_desktop_without_the_portal_is_told_so():
    with private_bus(), pytest.raises(BadEnvironment, match="no RemoteDesktop portal"):
        portal.Portal()


def test_a_machine_without_pipewire_is_told_so(monkeypatch):
    monkeypatch.setattr(pipewire, "LIBRARY", "libabsent.so")
    with pytest.raises(BadEnvironment, match="apt install pipewire"):
        pipewire.library.__wrapped__()
