"""PipeWire's parameters, in its binary form (SPA POD). Its own builders are C macros, which ctypes cannot call."""

import struct

_ID, _INT, _OBJECT, _CHOICE = 3, 4, 15, 19
_RANGE, _ONE_OF, _FLAGS = 1, 3, 4
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_POSSIBLE_FORMAT, FORMAT, _BUFFERS, _META = 3, 4, 5, 6
_MEDIA_TYPE, _MEDIA_SUBTYPE, _PIXEL_FORMAT, _PICTURE_SIZE = 1, 2, 0x20001, 0x20003
_VIDEO, _RAW, _BGRX, _BGRA = 2, 1, 8, 12
_DATA_TYPE, _SHARED_MEMORY = 6, 1 << 1 | 1 << 2
_META_TYPE, _META_SIZE = 1, 2
CURSOR_META = 5
_CURSOR_BYTES = (1 << 16, 28, 1 << 23)  # Preferred, least and most. Each compositor insists on a size of its own.


def wanted_format() -> bytes:
    """Uncompressed video of any size, with blue, green and red in OpenCV's order."""
    pixels = _choice(_ONE_OF, _ID, _BGRX, _BGRX, _BGRA)
    return _object(
        _FORMAT_OBJECT, _POSSIBLE_FORMAT, {_MEDIA_TYPE: _id(_VIDEO), _MEDIA_SUBTYPE: _id(_RAW), _PIXEL_FORMAT: pixels}
    )


def wanted_buffers() -> list[bytes]:
    """Frames in ordinary memory, each with the pointer's place."""
    return [
        _object(_BUFFERS_OBJECT, _BUFFERS, {_DATA_TYPE: _choice(_FLAGS, _INT, _SHARED_MEMORY)}),
        _object(_META_OBJECT, _META, {_META_TYPE: _id(CURSOR_META), _META_SIZE: _choice(_RANGE, _INT, *_CURSOR_BYTES)}),
    ]


def picture_size(agreed_format: bytes) -> tuple[int, int]:
    """Width and height."""
    at = 16
    while True:
        key, _flags, length, kind = struct.unpack_from("4I", agreed_format, at)
        if key == _PICTURE_SIZE:
            width, height = struct.unpack_from("2I", agreed_format, at + (32 if kind == _CHOICE else 16))
            return width, height
        at += 16 + length + -length % 8


def _pod(kind: int, body: bytes) -> bytes:
    return struct.pack("2I", len(body), kind) + body + bytes(-len(body) % 8)


def _id(value: int) -> bytes:
    return _pod(_ID, struct.pack("I", value))


def _choice(how: int, kind: int, *values: int) -> bytes:
    return _pod(_CHOICE, struct.pack(f"{4 + len(values)}I", how, 0, 4, kind, *values))


def _object(kind: int, purpose: int, properties: dict[int, bytes]) -> bytes:
    listed = b"".join(struct.pack("2I", key, 0) + value for key, value in properties.items())
    return _pod(_OBJECT, struct.pack("2I", kind, purpose) + listed)
