"""Playing the simulated desktop from its truth, with no bot."""

from autoplayer.geometry import Point


def point_at(desktop, cell):
    x, y = desktop.centre(cell)
    scale = desktop.game.layout.scale
    return Point(int(x / scale), int(y / scale))


def click_at(desktop, point, *, secondary=False):
    desktop.move(point)
    desktop.press(secondary=secondary)
    desktop.release()


def click(desktop, *cells):
    for cell in cells:
        click_at(desktop, point_at(desktop, cell))


def press_button(desktop, button):
    """Click where the button shows, or would."""
    x, y, width, height = desktop.game.layout.button(button)
    window, scale = desktop.window, desktop.game.layout.scale
    click_at(desktop, Point(window.x + int((x + width / 2) / scale), window.y + int((y + height / 2) / scale)))


def play_until(desktop, condition=lambda: False):
    """Play the dealer's own solution to its end, or until `condition` holds a moment after a pair."""
    for move in desktop.game.level.solution:
        click(desktop, *move)
        desktop.sleep(0.5)
        if condition():
            return


def look(desktop):
    return desktop.grab(desktop.window).frame
