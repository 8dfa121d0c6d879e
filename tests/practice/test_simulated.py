import gc

import cv2
import numpy as np
import pytest

from autoplayer.devices import crop
from autoplayer.errors import BadInput
from autoplayer.game.board import Cell
from autoplayer.geometry import Point, Region
from autoplayer.practice.layout import Button
from autoplayer.practice.settings import Fault, Settings
from autoplayer.practice.simulated import SimulatedDesktop
from tests.support.games import button_picture
from tests.support.practice import click, click_at, look, play_until, point_at, press_button


def small(scale=1, **fields):
    return SimulatedDesktop(Settings(**{"rows": 4, "cols": 6, **fields}), scale=scale)


def whole(desktop):
    return desktop.grab(desktop.areas()[0])


def play_into(desktop, fault):
    """Stop within a hundredth of a second of the surprise."""
    for move in desktop.game.level.solution:
        click(desktop, *move)
        for _ in range(50):
            desktop.sleep(0.01)
            if desktop.game.struck[fault]:
                return
    pytest.fail(f"{fault} never came")


def test_the_same_seed_and_clicks_give_the_same_frames_and_times():
    twins = [small(seed=3, faults=["sparks", "phone-mirror", "window-moved", "dropped-clicks"]) for _ in range(2)]
    for desktop in twins:
        play_until(desktop)
    assert np.array_equal(*(whole(desktop).frame for desktop in twins))
    assert twins[0].now() == twins[1].now()
    assert small(seed=4).window != small(seed=3).window


@pytest.mark.parametrize("scale", [1, 1.5, 2])
def test_a_point_found_in_a_frame_is_where_the_click_lands(scale):
    desktop = small(scale)
    shot = whole(desktop)
    assert shot.scale == scale
    click_at(desktop, shot.to_point(desktop.centre(Cell(3, 5))))
    assert desktop.game.level.selected == Cell(3, 5)
    rows, cols = np.nonzero((whole(desktop).frame != shot.frame).any(axis=2))
    middle = ((cols.min() + cols.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2)
    assert middle == pytest.approx(desktop.centre(Cell(3, 5)), abs=1)


def test_a_grab_is_a_part_of_the_whole_that_the_caller_may_keep():
    desktop = small()
    window = desktop.window
    for area in (window, Region(window.x - 9, window.y - 40, 90, 150), Region(0, 0, 1, 1)):
        assert np.array_equal(desktop.grab(area).frame, crop(whole(desktop).frame, area))
    kept = look(desktop)
    before = kept.copy()
    click(desktop, Cell(0, 0))
    assert not np.array_equal(look(desktop), kept)
    assert np.array_equal(kept, before)


def test_a_press_beside_the_board_or_on_the_end_screen_is_stray():
    desktop = small()
    click_at(desktop, Point(*desktop.window[:2]))
    press_button(desktop, Button.SHUFFLE)
    assert desktop.stray_clicks == 2
    play_until(desktop)
    assert desktop.stray_clicks == 2
    click(desktop, Cell(1, 2))
    assert desktop.stray_clicks == 3


@pytest.mark.parametrize("fault", [Fault.COVERED, Fault.DIALOG, Fault.PAUSE])
def test_a_press_on_a_hidden_cell_is_forgiven_only_at_first(fault):
    desktop, hidden = small(faults=[fault]), Cell(2, 4)
    play_into(desktop, fault)
    click(desktop, hidden)
    assert desktop.stray_clicks == 0
    desktop.sleep(0.1)
    click(desktop, hidden)
    assert (desktop.stray_clicks, desktop.game.level.selected) == (1, None)
    covered = look(desktop)
    desktop.sleep(3)
    assert (covered != look(desktop)).any(axis=2).mean() > 0.1


@pytest.mark.parametrize("fault", [Fault.WINDOW_MOVED, Fault.WINDOW_RESIZED])
def test_the_cells_are_elsewhere_once_the_window_has_changed(fault):
    desktop = small(faults=[fault])
    window, centre = desktop.window, desktop.centre(Cell(3, 5))
    play_into(desktop, fault)
    assert desktop.window != window
    assert desktop.centre(Cell(3, 5)) != centre
    click_at(desktop, point_at(desktop, cell := next(iter(desktop.board.tiles()))))
    assert desktop.game.level.selected == cell


def test_a_stuck_pointer_never_arrives():
    desktop = small(faults=["stuck-pointer"])
    start = desktop.position()
    desktop.move(Point(100, 100))
    assert desktop.position() == start


def test_a_person_holds_the_pointer_for_a_while():
    desktop, target = small(faults=["person"]), Point(5, 5)
    play_into(desktop, Fault.PERSON)
    places = set()
    for _ in range(10):
        desktop.move(target)
        desktop.sleep(0.1)
        places.add(desktop.position())
    assert len(places - {target}) == 10
    desktop.sleep(1)
    desktop.move(target)
    assert desktop.position() == target


def test_the_button_is_down_between_press_and_release_and_watching_takes_no_time():
    desktop = small()
    desktop.press()
    now = desktop.now()
    assert desktop.button_down
    assert not desktop.wish_to_stop(desktop.position())
    assert desktop.now() == now
    desktop.release()
    assert not desktop.button_down


@pytest.mark.parametrize("scale", [1, 2])
def test_a_buttons_picture_matches_the_screen_exactly(scale):
    desktop = small(scale, levels=2)
    play_until(desktop)
    frame = look(desktop)
    errors = {b: cv2.matchTemplate(frame, button_picture(b, scale), cv2.TM_SQDIFF_NORMED).min() for b in Button}
    assert errors.pop(Button.NEXT) < 1e-4
    assert min(errors.values()) > 0.05


def test_a_window_larger_than_the_desktop_is_refused():
    with pytest.raises(BadInput, match="does not fit on the desktop"):
        small(cols=30)


def test_levels_leave_nothing_behind():
    desktop = small(rows=2, cols=2, levels=1000, end_screen=False, faults=["sparks", "hover"])

    def objects_after(levels):
        for _ in range(levels):
            play_until(desktop)
            look(desktop)
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(150)
    assert objects_after(300) - warm < 150
    assert desktop.levels_won == 450
