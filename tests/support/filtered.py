from autoplayer.devices import Shot


class Filtered:
    """The practice game's desktop, with a step between it and the player."""

    def __init__(self, desktop):
        self._desktop = desktop

    def __getattr__(self, name):
        return getattr(self._desktop, name)

    def grab(self, area):
        frame = self.repaint(self._desktop.grab(self.areas()[0]).frame)
        return Shot(frame[area.y : area.bottom, area.x : area.right], area)

    def repaint(self, frame):
        return frame

    def paint(self, frame, region, colour):
        frame[region.y : region.bottom, region.x : region.right] = colour
