"""One monitor's video, from the PipeWire library that the portals themselves need.

GStreamer could fetch the frames, but it drops the pointer's place, which is how the bot notices a person's hand.
"""

import atexit
import ctypes
import functools
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, POINTER, Structure, c_char_p, c_int, c_int32, c_int64, c_uint32, c_void_p
from typing import Any

import numpy as np

from autoplayer.desktop.wayland import pods
from autoplayer.devices import Frame
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Pixel
from autoplayer.language import _

LIBRARY = "libpipewire-0.3.so.0"
FRAME_PATIENCE_SECONDS = 10

_PROPERTIES = b"media.type=Video media.category=Capture media.role=Screen"
_INPUT = 0
_AUTOCONNECT, _INACTIVE, _MAP_BUFFERS, _DONT_RECONNECT = 1, 2, 4, 128  # Reconnecting could reach a camera.
_CORRUPTED = 1


class _Chunk(Structure):
    _fields_ = (("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32))


class _Data(Structure):
    _fields_ = (
        *(("type", c_uint32), ("flags", c_uint32), ("fd", c_int64), ("mapoffset", c_uint32), ("maxsize", c_uint32)),
        *(("data", c_void_p), ("chunk", POINTER(_Chunk))),
    )


class _Meta(Structure):
    _fields_ = (("type", c_uint32), ("size", c_uint32), ("data", c_void_p))


class _Cursor(Structure):
    _fields_ = (("id", c_uint32), ("flags", c_uint32), ("x", c_int32), ("y", c_int32))


class _Buffer(Structure):
    _fields_ = (("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(_Meta)), ("datas", POINTER(_Data)))


_OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
_OnBuffer = CFUNCTYPE(None, c_void_p, c_void_p)
_OnProcess = CFUNCTYPE(None, c_void_p)


class _Events(Structure):
    _fields_ = (
        ("version", c_uint32),
        *((unused, c_void_p) for unused in ("destroy", "state_changed", "control_info", "io_changed")),
        *(("param_changed", _OnParameter), ("add_buffer", c_void_p), ("remove_buffer", _OnBuffer)),
        *(("process", _OnProcess), ("drained", c_void_p)),
    )


_SIGNATURES: dict[str, list[Any]] = {
    "thread_loop_new": [c_char_p, c_void_p],
    "context_new": [c_void_p, c_void_p, ctypes.c_size_t],
    "context_connect_fd": [c_void_p, c_int, c_void_p, ctypes.c_size_t],
    "properties_new_string": [c_char_p],
    "stream_new": [c_void_p, c_char_p, c_void_p],
    "stream_add_listener": [c_void_p] * 4,
    "stream_connect": [c_void_p, c_int, c_uint32, c_int, c_void_p, c_uint32],
    "stream_update_params": [c_void_p, c_void_p, c_uint32],
    "stream_set_active": [c_void_p, ctypes.c_bool],
    "stream_queue_buffer": [c_void_p, c_void_p],
    **{f"thread_loop_{verb}": [c_void_p] for verb in ("get_loop", "start", "stop", "lock", "unlock", "destroy")},
    **{name: [c_void_p] for name in ("context_destroy", "stream_dequeue_buffer", "stream_destroy")},
}


@functools.cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(LIBRARY)
    except OSError as error:
        raise BadEnvironment(
            _(
                "PipeWire, which carries the screen's video under Wayland, is not installed; install it"
                " (Debian, Ubuntu: apt install pipewire) and log in again"
            )
        ) from error
    for name, arguments in _SIGNATURES.items():
        function = getattr(loaded, f"pw_{name}")
        function.argtypes, function.restype = arguments, c_void_p  # Only pointers are read of the results.
    loaded.pw_init(None, None)
    return loaded


class Video:
    """It starts paused, and holds on to the newest frame: a compositor sends one only when the screen changes."""

    def __init__(self, remote_fd: int, node: int) -> None:
        self.cursor: Pixel | None = None
        """None while the pointer is hidden or on another monitor."""
        self.size = (0, 0)
        self._newest: int | None = None
        self._has_frame = threading.Event()
        self._events = _Events(
            param_changed=_OnParameter(self._agree),
            remove_buffer=_OnBuffer(self._forget),
            process=_OnProcess(self._receive),
        )
        self._listener = (c_void_p * 8)()  # Room for a spa_hook.
        pw = self._pw = library()
        with ExitStack() as stack:
            self._loop = pw.pw_thread_loop_new(b"autoplayer", None)
            stack.callback(pw.pw_thread_loop_destroy, self._loop)
            context = _required(pw.pw_context_new(pw.pw_thread_loop_get_loop(self._loop), None, 0))
            stack.callback(pw.pw_context_destroy, context)
            core = _required(pw.pw_context_connect_fd(context, os.dup(remote_fd), None, 0))
            self._stream = _required(pw.pw_stream_new(core, b"autoplayer", pw.pw_properties_new_string(_PROPERTIES)))
            stack.callback(pw.pw_stream_destroy, self._stream)
            pw.pw_stream_add_listener(self._stream, self._listener, ctypes.byref(self._events), None)
            flags = _AUTOCONNECT | _INACTIVE | _MAP_BUFFERS | _DONT_RECONNECT
            pw.pw_stream_connect(self._stream, _INPUT, node, flags, *_array([pods.wanted_format()]))
            pw.pw_thread_loop_start(self._loop)
            stop = functools.partial(pw.pw_thread_loop_stop, self._loop)
            stack.callback(stop)
            stack.callback(atexit.unregister, atexit.register(stop))  # Its thread must not outlive Python.
            self.close = stack.pop_all().close

    @contextmanager
    def frame(self) -> Iterator[Frame]:
        """Blue, green, red and a spare byte, in the compositor's memory. It is valid only inside the block."""
        self._has_frame.wait(FRAME_PATIENCE_SECONDS)
        with self._locked():
            if self._newest is None:
                raise _no_picture()
            data, (width, height) = _contents(self._newest).datas[0], self.size
            memory, chunk = (ctypes.c_uint8 * data.maxsize).from_address(data.data), data.chunk.contents
            yield np.ndarray((height, width, 4), np.uint8, memoryview(memory), chunk.offset, (chunk.stride, 4, 1))

    def pause(self) -> None:
        """Spare the compositor its work. Disconnecting would too, but costs GNOME one of its few buffers for good."""
        with self._locked():
            self._pw.pw_stream_set_active(self._stream, False)

    def resume(self) -> None:
        with self._locked():
            if stale := self._newest:
                self._forget(None, stale)
                self._pw.pw_stream_queue_buffer(self._stream, stale)
            self._pw.pw_stream_set_active(self._stream, True)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._pw.pw_thread_loop_lock(self._loop)
            yield
        finally:
            self._pw.pw_thread_loop_unlock(self._loop)

    # PipeWire calls the rest on its own thread, with the loop locked.

    def _agree(self, _data: None, parameter: int, pod: int | None) -> None:
        if parameter == pods.FORMAT and pod:
            self.size = pods.picture_size(ctypes.string_at(pod, 8 + c_uint32.from_address(pod).value))
            self._pw.pw_stream_update_params(self._stream, *_array(pods.wanted_buffers()))

    def _forget(self, _data: None, buffer: int) -> None:
        if buffer == self._newest:
            self._newest = None
            self._has_frame.clear()

    def _receive(self, _data: None) -> None:
        while buffer := self._pw.pw_stream_dequeue_buffer(self._stream):
            contents = _contents(buffer)
            for meta in contents.metas[: contents.n_metas]:
                if meta.type == pods.CURSOR_META:
                    cursor = _Cursor.from_address(meta.data)
                    self.cursor = Pixel(cursor.x, cursor.y) if cursor.id else None
            data = contents.datas[0]
            # A buffer that only tells of the pointer has no size, or is marked as corrupted.
            if data.data and data.chunk.contents.size and not data.chunk.contents.flags & _CORRUPTED:
                self._newest, buffer = buffer, self._newest
                self._has_frame.set()
            if buffer:
                self._pw.pw_stream_queue_buffer(self._stream, buffer)


def _contents(buffer: int) -> _Buffer:
    return POINTER(_Buffer).from_address(buffer).contents


def _array(parameters: list[bytes]) -> tuple[Any, int]:
    return (c_char_p * len(parameters))(*parameters), len(parameters)


def _required(pointer: int | None) -> int:
    if not pointer:
        raise _no_picture()
    return pointer


def _no_picture() -> BadEnvironment:
    return BadEnvironment(
        _("PipeWire sends no video of the screen; restart it with: systemctl --user restart pipewire wireplumber")
    )
