"""Opening a photo as phones and chat apps save it."""

import hashlib
import io
import logging
import struct
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image

from scorer.errors import InputError
from scorer.files import read_limited, too_large
from scorer.vision.common.arrays import Pixels
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, is_video, photo_format
from scorer.vision.photo.srgb import flattened, in_srgb

MAX_PIXELS = 250_000_000
MIN_SIDE = 64
WORKING_SIDE = 2048
# Dividing by a whole number is nearly free, so any longer side in this range is kept as it comes.
SHORTEST_WORKING_SIDE, LONGEST_WORKING_SIDE = 1900, 2320

# Image.open would refuse a 200 MP photo, by a limit that can be raised only for the whole process.
_DECODERS = {
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIF": ("pillow_heif", "HeifImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, LookupError, TypeError, struct.error)
_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Or Pillow's remarks on a damaged file would be printed beside our own sentence.
logging.getLogger("PIL").addHandler(logging.NullHandler())


@dataclass(frozen=True, eq=False)
class Photo:
    """An upright sRGB picture, reduced to working size."""

    pixels: Pixels
    scale: float = 1.0  # full-size pixels for each of `pixels`
    name: str = "photo"
    digest: str = ""  # of the file, so that teaching it again replaces its lesson


def open_photo(path: Path | str) -> Photo:
    return decode_photo(read_limited(Path(path), MAX_PHOTO_BYTES, "photo"), Path(path).name)


def decode_photo(data: bytes, name: str) -> Photo:
    """The photo in `data`, from the file called `name`. Its pixels are read-only."""
    module, decoder = _DECODERS[_checked_format(data, name)]
    try:
        with getattr(import_module(module), decoder)(io.BytesIO(data)) as stored:
            _check_size(stored.width, stored.height, name)
            full_side = max(stored.size)
            picture = in_srgb(_reduced(stored), stored.info)
            if (turn := _turn(stored)) is not None:
                picture = picture.transpose(turn)
            pixels = np.asarray(picture)
    except (MemoryError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{name} is too large to open in its format; save it as a JPEG or at a smaller size."
        ) from error
    except _DAMAGE as error:
        raise InputError(f"{name} is cut short or damaged; copy or send the photo again.") from error
    return Photo(pixels, full_side / max(pixels.shape[:2]), name, hashlib.sha256(data).hexdigest()[:24])


def encode_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    """A JPEG of the pixels alone: no place, time or camera."""
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=quality)
    return buffer.getvalue()


def _checked_format(data: bytes, name: str) -> str:
    if len(data) > MAX_PHOTO_BYTES:
        raise too_large(name, MAX_PHOTO_BYTES, "photo")
    if not data:
        raise InputError(f"{name} is empty; copy or send the photo again.")
    if is_video(data):
        raise InputError(f"{name} is a video and not a picture; use a still photo.")
    if not (found := photo_format(data)):
        raise InputError(f"{name} is not a picture; use a JPEG, HEIC, PNG, WebP or AVIF photo.")
    return found


def _check_size(width: int, height: int, name: str) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(
            f"{name} has {width * height / 1e6:.0f} megapixels, over the limit of {MAX_PIXELS // 10**6}; "
            "save it at a smaller size."
        )
    if min(width, height) < MIN_SIDE * max(1, max(width, height) / WORKING_SIDE):
        raise InputError(f"{name} is {width}x{height} pixels, too small or narrow to read; use the original photo.")


def _reduced(stored: Image.Image) -> Image.Image:
    factor = max(1, max(stored.size) // SHORTEST_WORKING_SIDE)
    stored.draft(None, (stored.width // factor, stored.height // factor))  # a JPEG then decodes at 1/2, 1/4 or 1/8
    stored.load()
    picture = flattened(stored)
    if (factor := max(picture.size) // SHORTEST_WORKING_SIDE) > 1:
        picture = picture.reduce(factor)
    if max(picture.size) > LONGEST_WORKING_SIDE:
        width, height = (round(side * WORKING_SIDE / max(picture.size)) for side in picture.size)
        picture = picture.resize((width, height), Image.Resampling.HAMMING)
    return picture


def _turn(stored: Image.Image) -> Image.Transpose | None:
    try:
        return _UPRIGHT.get(stored.getexif().get(ExifTags.Base.Orientation, 1))
    except _DAMAGE:  # broken metadata does not spoil the picture
        return None
