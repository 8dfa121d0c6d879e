"""Playing and hinting on a live screen."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING

from autoplayer.api.arguments import (
    AnyImage,
    FilePath,
    as_frame,
    as_region,
    as_serial,
    require_counts,
    require_seconds,
    require_type,
)
from autoplayer.api.events import Event, PlayerEvents, hint_event
from autoplayer.api.finding import FoundBoard
from autoplayer.errors import BadInput
from autoplayer.game.shift import shift_named
from autoplayer.language import _
from autoplayer.player.controls import Controls
from autoplayer.player.endings import Result

if TYPE_CHECKING:
    from autoplayer.player import events
    from autoplayer.running import Request


def play(
    *,
    board: FoundBoard | None = None,
    window: str | None = None,
    region: tuple[int, int, int, int] | None = None,
    device: str | bool | None = None,
    templates: FilePath | None = None,
    rows: int | None = None,
    cols: int | None = None,
    lane: bool | None = None,
    shift: str | None = None,
    games: int | None = None,
    forever: bool = False,
    auto: bool = False,
    next: FilePath | Sequence[FilePath] = (),
    wait_seconds: float | None = None,
    pace_seconds: float | None = None,
    max_moves: int | None = None,
    timeout_seconds: float | None = None,
    record: FilePath | None = None,
    save: FilePath | None = None,
    on_event: Callable[[Event], object] | None = None,
    controls: Controls | None = None,
    screen: Callable[[], AnyImage] | None = None,
    tap: Callable[[int, int], object] | None = None,
) -> Result:
    """Play as `autoplayer play` does, and print nothing. With `screen` and `tap` it uses them, and not the desktop."""
    from autoplayer.desktop.supplied import SuppliedDevice
    from autoplayer.running import run

    require_seconds(wait_seconds=wait_seconds, pace_seconds=pace_seconds, timeout_seconds=timeout_seconds)
    require_counts(max_moves=max_moves, games=games)
    require_type(Callable, on_event=on_event, screen=screen, tap=tap)
    if forever and games:
        raise BadInput(_("give either games or forever"))
    if (screen or tap) and not (screen and tap and not (board or window or device)):
        raise BadInput(_("give both screen and tap, and with them no board, window or device"))
    request = replace(
        _request(board, window, region, device, templates, rows, cols, lane, shift, controls),
        games=None if forever else games or 1,
        auto=auto,
        buttons=[next] if isinstance(next, str | PathLike) else next or (),
        wait_seconds=wait_seconds,
        pace_seconds=pace_seconds,
        max_moves=max_moves,
        timeout_seconds=timeout_seconds,
        record=record,
        save=save,
        supplied=screen and tap and SuppliedDevice(lambda: as_frame(screen()), tap, as_region(region)),
    )
    converter = PlayerEvents()

    def tell(event: "events.Event") -> None:
        if on_event and (public := converter.public(event)):
            on_event(public)

    return run(request, tell).result


def hint(
    on_event: Callable[[Event], object],
    *,
    board: FoundBoard | None = None,
    window: str | None = None,
    region: tuple[int, int, int, int] | None = None,
    device: str | bool | None = None,
    templates: FilePath | None = None,
    rows: int | None = None,
    cols: int | None = None,
    lane: bool | None = None,
    shift: str | None = None,
    controls: Controls | None = None,
) -> None:
    """Follow a person's game and tell of each next pair, until the controls or Ctrl-C stop it. It never clicks."""
    from autoplayer.running import advise

    require_type(Callable, on_event=on_event)
    request = _request(board, window, region, device, templates, rows, cols, lane, shift, controls)
    with suppress(KeyboardInterrupt):
        for advice in advise(request):
            on_event(hint_event(advice))


def _request(
    board: FoundBoard | None,
    window: str | None,
    region: tuple[int, int, int, int] | None,
    device: str | bool | None,
    templates: FilePath | None,
    rows: int | None,
    cols: int | None,
    lane: bool | None,
    shift: str | None,
    controls: Controls | None,
) -> "Request":
    from autoplayer.devices import Shot
    from autoplayer.player.options import Chosen
    from autoplayer.running import Request

    require_counts(rows=rows, cols=cols)
    require_type(FoundBoard, board=board)
    require_type(Controls, controls=controls)
    request = Request(
        window=window,
        region=as_region(region),
        device=as_serial(device),
        templates=templates,
        rows=rows,
        cols=cols,
        lane=lane,
        shift=None if shift is None else shift_named(shift),
        controls=controls or Controls(),
    )
    if board is None:
        return request
    return replace(
        request,
        chosen=Chosen(Shot(board.screenshot.image, board.screenshot.area), board.reading, board.area, board.window),
        region=request.region or board.screenshot.region,
        device=board.screenshot.device,
        templates=board.pack if templates is None else templates,
    )
