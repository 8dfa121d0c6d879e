"""Reading a board that was never seen before."""

from autoplayer.vision.discover.search import discover
from autoplayer.vision.discover.survey import read_cells

__all__ = ["discover", "read_cells"]
