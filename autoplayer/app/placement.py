"""Finding a place for our window that leaves the board clear."""

from autoplayer.geometry import Region

_MARGIN_SHARE = 0.06  # The pointer rests beside the board, and a link runs around it.


def least_in_the_way(window: Region, board: Region | None, desktop: Region) -> Region:
    """Where the window is, if it can stay. Otherwise the corner of the desktop where it covers least of the board."""
    right, bottom = max(desktop.right - window.width, desktop.x), max(desktop.bottom - window.height, desktop.y)
    corners = [window._replace(x=x, y=y) for x in (right, desktop.x) for y in (desktop.y, bottom)]
    if window.overlap(desktop):  # It may have grown past an edge. On another monitor it is left alone.
        window = window._replace(x=min(window.x, right), y=min(window.y, bottom))
    return min([window, *corners], key=lambda place: _covered(place, board))


def covers(window: Region, board: Region | None) -> bool:
    return _covered(window, board) > 0


def _covered(window: Region, board: Region | None) -> int:
    if board is None:
        return 0
    part = window.overlap(board.grown(round(_MARGIN_SHARE * board.width), round(_MARGIN_SHARE * board.height)))
    return part.size if part else 0
