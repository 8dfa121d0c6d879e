"""Picture files, as people save them."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from autoplayer.devices import Frame
from autoplayer.errors import BadInput
from autoplayer.files import write_atomically
from autoplayer.language import _, marked

MAX_PIXELS = 80_000_000
"""Two 8K monitors side by side have 66 million."""

FORMATS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".bmp": "BMP",
    ".gif": "GIF",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
FORMAT_NAMES = marked("PNG, JPEG, WebP, BMP, GIF or TIFF")
JPEG_QUALITY = 92


def load_picture(path: str | Path) -> Frame:
    """The picture upright, in 8-bit colour, with what is transparent laid on white. Of an animation, the start."""
    path = Path(path)
    too_large = BadInput(
        _("{path} has over {millions} million pixels; crop it to the game, or scale it down").format(
            path=path, millions=MAX_PIXELS // 10**6
        )
    )
    try:
        # Pillow warns of damaged metadata, which does no harm, and of sizes that we refuse anyway.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=[*set(FORMATS.values())]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return from_image(image)
    except Image.DecompressionBombError:
        raise too_large from None
    except FileNotFoundError:
        raise BadInput(_("there is no file {path}; check its name and folder").format(path=path)) from None
    except UnidentifiedImageError:
        if path.stat().st_size == 0:
            raise BadInput(_("{path} is empty; save the image again").format(path=path)) from None
        raise BadInput(
            _("{path} is not an image that can be read; save it as {formats}").format(
                path=path, formats=_(FORMAT_NAMES)
            )
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise BadInput(
                _("cannot read {path}: {cause}; give an image that you can open").format(
                    path=path, cause=error.strerror
                )
            ) from error
        raise BadInput(
            _("{path} is cut short or damaged ({error}); save the image again").format(path=path, error=error)
        ) from error


def save_picture(path: Path, frame: Frame) -> None:
    """Write `frame` in the format that the suffix names."""
    if path.suffix.lower() not in FORMATS:
        raise BadInput(_("cannot tell an image format from the name {path}; end it in .png").format(path=path))
    data = io.BytesIO()
    to_image(frame).save(data, FORMATS[path.suffix.lower()], quality=JPEG_QUALITY)
    write_atomically(path, data.getvalue())


def pictures_in(folder: Path) -> list[Path]:
    """The pictures that lie directly in `folder`, by name, without the hidden ones."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in FORMATS and path.is_file()]
    except OSError as error:
        raise BadInput(
            _("cannot read the folder {folder}: {cause}; name the screenshots instead").format(
                folder=folder, cause=error.strerror
            )
        ) from error
    if not (paths := [path for path in paths if not path.name.startswith(".")]):
        raise BadInput(
            _("the folder {folder} holds no image; put screenshots in it, as {formats}").format(
                folder=folder, formats=_(FORMAT_NAMES)
            )
        )
    return paths


def to_image(frame: Frame) -> Image.Image:
    return Image.frombytes("RGB", (frame.shape[1], frame.shape[0]), frame.tobytes(), "raw", "BGR")


def from_image(image: Image.Image) -> Frame:
    if image.mode.startswith("I;16"):  # Pillow would clip these to 255, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = _flattened(image.convert("RGBA"))
    if image.mode != "RGB":
        image = image.convert("RGB")
    return np.frombuffer(bytearray(image.tobytes("raw", "BGR")), np.uint8).reshape(image.height, image.width, 3)


def _flattened(image: Image.Image) -> Image.Image:
    # Some capture tools leave alpha at 0 throughout, and mean nothing by it.
    if image.getchannel("A").getextrema() in ((0, 0), (255, 255)):
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
