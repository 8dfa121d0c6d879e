import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from autoplayer.errors import BadInput
from autoplayer.vision.pictures import MAX_PIXELS, load_picture, pictures_in, save_picture, to_image

FRAME = np.kron(np.array([[[200, 30, 30], [30, 200, 30]], [[30, 30, 200], [90, 90, 90]]]), np.ones((16, 24, 1)))
FRAME = FRAME.astype(np.uint8)


def png_header(width, height):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    size = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", size) + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.png", "RGBA"), ("a.png", "P"), ("连连看 1.PNG", "RGB"), ("a.JPG", "RGB"), ("a.jpg", "CMYK")]
    + [(f"a.{suffix}", "RGB") for suffix in ("webp", "bmp", "gif", "tiff")],
)
def test_a_picture_loads_however_it_was_saved(tmp_path, name, mode):
    to_image(FRAME).convert(mode, palette=Image.Palette.ADAPTIVE).save(tmp_path / name)
    assert np.median(cv2.absdiff(load_picture(tmp_path / name), FRAME)) <= 3


@pytest.mark.parametrize("grey", [False, True])
def test_sixteen_bits_are_scaled_not_clipped(tmp_path, grey):
    picture = FRAME[..., :1].repeat(3, axis=2) if grey else FRAME
    deep = picture.astype(np.uint16) * 257
    (tmp_path / "a.png").write_bytes(cv2.imencode(".png", deep[..., 0] if grey else deep)[1].tobytes())
    assert np.array_equal(load_picture(tmp_path / "a.png"), picture)


def test_a_photograph_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    to_image(np.rot90(FRAME)).save(tmp_path / "a.jpg", exif=exif)
    assert np.median(cv2.absdiff(load_picture(tmp_path / "a.jpg"), FRAME)) <= 3


def test_what_is_transparent_lies_on_white_unless_all_is(tmp_path):
    image = to_image(FRAME).convert("RGBA")
    image.putpixel((0, 0), (1, 2, 3, 0))
    image.save(tmp_path / "some.png")
    image.putalpha(0)
    image.save(tmp_path / "all.png")
    assert load_picture(tmp_path / "some.png")[0, 0].tolist() == [255, 255, 255]
    assert np.array_equal(load_picture(tmp_path / "all.png")[1:], FRAME[1:])


@pytest.mark.parametrize("format_name", ["PNG", "JPEG", "WEBP", "BMP", "GIF"])
def test_a_file_that_was_cut_short_is_refused(tmp_path, format_name):
    data = io.BytesIO()
    to_image(np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)).save(data, format_name)
    (tmp_path / "a").write_bytes(data.getvalue()[: data.tell() // 2])
    with pytest.raises(BadInput, match="cut short"):
        load_picture(tmp_path / "a")


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (None, "there is no file"),
        (b"", "is empty"),
        (b"A B\nB A", "is not an image"),
        (png_header(9000, 9000), "million pixels"),
        (png_header(50_000, 50_000), "million pixels"),
    ],
    ids=["missing", "empty", "text", "large", "huge"],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, data, fault):
    if data is not None:
        (tmp_path / "shot.png").write_bytes(data)
    with pytest.raises(BadInput, match=fault) as error:
        load_picture(tmp_path / "shot.png")
    assert "shot.png" in str(error.value)


def test_two_8k_monitors_are_within_the_limit():
    assert MAX_PIXELS > 2 * 7680 * 4320


def test_a_saved_view_of_a_frame_loads_the_same(tmp_path):
    save_picture(tmp_path / "new" / "图.png", FRAME[3:20, 5:40])
    assert np.array_equal(load_picture(tmp_path / "new" / "图.png"), FRAME[3:20, 5:40])


def test_a_folder_gives_its_pictures_alone(tmp_path):
    for name in ("b.PNG", "a.jpeg", "._a.jpeg", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in pictures_in(tmp_path)] == ["a.jpeg", "b.PNG"]
