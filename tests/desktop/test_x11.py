"""The desktop on a real X server. Tk runs in other processes, as it ends its process when a display closes."""

import gc
import os
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from autoplayer.desktop.pointer import open_pointer
from autoplayer.desktop.screen import display_problem, open_screen
from autoplayer.desktop.xauthority import ANY_HOST, LOCAL, SCHEME
from autoplayer.desktop.xconnection import XConnection
from autoplayer.desktop.xvfb import COOKIE_BYTES
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Point, Region
from autoplayer.player.finding.game_area import window_at
from tests.support.display import live_display, require, running, wait_for

pytestmark = pytest.mark.live

SIZE = (640, 480)
MAIN_BUTTON_MASK = 1 << 8
RED_WINDOW = """
import tkinter
root = tkinter.Tk()
root.title("\\u8fde\\u8fde\\u770b Caf\\u00e9")
root.configure(background="#ff0000")
root.geometry("200x100+50+60")
root.mainloop()
"""


def main_button_is_down():
    with closing(XConnection()) as connection, connection.use() as display:
        return bool(display.screen().root.query_pointer().mask & MAIN_BUTTON_MASK)


def xdotool(*arguments):
    require("xdotool")
    subprocess.run(["xdotool", *arguments], check=True, capture_output=True)


@pytest.mark.parametrize("window_manager", [False, True])
def test_a_window_is_found_by_title_captured_exactly_and_followed(window_manager):
    with (
        live_display(SIZE, window_manager=window_manager),
        running(sys.executable, "-c", RED_WINDOW),
        open_screen(window="连连看 CAFÉ") as screen,
    ):
        wait_for(lambda: any((screen.grab(area).frame == (0, 0, 255)).all() for area in screen.areas()), "the window")
        (area,) = screen.areas()
        assert (area.width, area.height) == (200, 100)
        assert window_at(screen.windows, Point(area.x, area.y)).title == "连连看 Café"
        xdotool("search", "--onlyvisible", "--class", "Tk", "windowmove", "540", "60")
        wait_for(lambda: screen.areas()[0].right == SIZE[0], "the window to hang over the edge")
        xdotool("search", "--onlyvisible", "--class", "Tk", "windowminimize" if window_manager else "windowunmap")
        wait_for(lambda: not screen.areas(), "the window to go")


def test_the_part_of_an_area_that_is_off_the_desktop_comes_out_black():
    with live_display(SIZE), open_screen() as screen, closing(XConnection()) as connection:
        with connection.use() as display:
            display.screen().root.change_attributes(background_pixel=0xFFFFFF)
            display.screen().root.clear_area()
            display.sync()
        frame = screen.grab(Region(-10, 470, 30, 30)).frame
    assert frame.shape == (30, 30, 3)
    assert frame[:10, 10:].all()
    assert frame.sum() == frame[:10, 10:].sum()


def test_the_pointer_works_on_one_display_after_another_and_prints_nothing(capfd):
    for place in (Point(10, 20), Point(600, 400)):
        with live_display(SIZE), open_pointer() as pointer:
            pointer.move(place)
            assert pointer.position() == place
    assert capfd.readouterr().out == ""


def test_the_button_is_released_when_ctrl_c_strikes_inside_xlib(monkeypatch):
    def interrupt(*_arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    def interrupted():
        with open_pointer() as pointer:
            pointer.press()
            assert main_button_is_down()
            monkeypatch.setattr("select.select", interrupt)
            pointer.position()

    with live_display(SIZE):
        with pytest.raises(KeyboardInterrupt):
            interrupted()
        assert not main_button_is_down()


def test_a_display_that_closes_in_mid_game_gives_errors_in_words(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)  # So that reconnecting cannot reach the user's own.
    with ExitStack() as stack:
        with live_display(SIZE):
            screen, pointer = stack.enter_context(open_screen()), stack.enter_context(open_pointer())
            (area,) = screen.areas()
            screen.grab(area)
        with pytest.raises(BadEnvironment, match="display"):
            screen.grab(area)
        with pytest.raises(BadEnvironment, match="display has closed"):
            pointer.position()


def test_a_left_handed_mouse_gets_its_main_button_pressed():
    with live_display(SIZE), closing(XConnection()) as connection:
        with connection.use() as display:
            display.set_pointer_mapping([3, 2, 1, *display.get_pointer_mapping()[3:]])
        with open_pointer() as pointer:
            pointer.press()
            assert main_button_is_down()


@pytest.mark.parametrize(("family", "host"), [(ANY_HOST, ""), (LOCAL, socket.gethostname())], ids=["Docker", "GDM"])
def test_a_cookie_for_any_host_or_any_display_is_accepted(family, host):
    with live_display(SIZE) as variables:
        file = Path(variables["XAUTHORITY"])
        fields = (host.encode(), b"", SCHEME, file.read_bytes()[-COOKIE_BYTES:])
        entry = struct.pack(">H", family) + b"".join(struct.pack(">H", len(field)) + field for field in fields)
        file.write_bytes(entry + entry[:9])
        with open_pointer() as pointer:
            assert pointer.position() == Point(320, 240)
        assert os.environ["XAUTHORITY"] == str(file)


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # Xlib leaves the socket of a refused connection open.
def test_a_display_that_wants_a_cookie_names_the_file_that_lacks_it():
    with live_display(SIZE) as variables:
        assert display_problem() is None
        Path(variables["XAUTHORITY"]).unlink()
        assert variables["XAUTHORITY"] in display_problem()
        with pytest.raises(BadEnvironment, match="wants a cookie"), XConnection().use():
            pass
    gc.collect()


def test_a_display_that_wants_no_cookie_needs_no_cookie_file(capfd):
    with live_display(SIZE) as variables, closing(XConnection()) as connection:
        with connection.use() as display:
            display.set_access_control(0)
            display.sync()
        for spoil in (lambda file: file.write_bytes(b""), Path.unlink):
            spoil(Path(variables["XAUTHORITY"]))
            with open_pointer() as pointer:
                assert pointer.position() == Point(320, 240)
    assert capfd.readouterr() == ("", "")


def test_escape_asks_to_stop_whichever_window_has_the_keyboard():
    with live_display(SIZE), open_pointer() as pointer:
        assert pointer.wish_to_stop(Point(50, 50)) is None
        xdotool("keydown", "Escape")
        assert wait_for(lambda: pointer.wish_to_stop(Point(50, 50)), "the key") == "Esc was pressed"


@pytest.mark.parametrize("hidden", [True, False], ids=["minimised", "on another workspace"])
def test_a_window_that_stays_mapped_while_it_is_put_away_does_not_show(hidden):
    """As under GNOME."""
    with live_display(SIZE), running(sys.executable, "-c", RED_WINDOW), open_screen() as screen:
        [window] = wait_for(screen.windows, "the window")
        with closing(XConnection()) as connection, connection.use() as display:
            atom, own = display.get_atom, display.create_resource_object("window", window.handle)
            own.change_property(atom("_NET_WM_STATE"), atom("ATOM"), 32, [atom("_NET_WM_STATE_HIDDEN")] * hidden)
            own.change_property(atom("_NET_WM_DESKTOP"), atom("CARDINAL"), 32, [int(not hidden)])
            display.screen().root.change_property(atom("_NET_CURRENT_DESKTOP"), atom("CARDINAL"), 32, [0])
            display.sync()
            assert [each for each in screen.windows() if each.area] == []


@pytest.mark.parametrize(
    ("kind", "stored", "title"), [("STRING", b"Caf\xe9", "Café"), ("UTF8_STRING", b"Caf\xc3\xa9 \xe8", "Café \ufffd")]
)
def test_a_title_is_read_in_the_encoding_that_it_declares(kind, stored, title):
    with live_display(SIZE), open_screen() as screen, closing(XConnection()) as connection, connection.use() as display:
        window = display.screen().root.create_window(0, 0, 9, 9, 0, 0)
        window.change_property(display.get_atom("WM_NAME"), display.get_atom(kind), 8, stored)
        window.map()
        display.sync()
        assert [each.title for each in screen.windows()] == [title]
