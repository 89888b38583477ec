"""Opening a photo as phones and chat apps save it."""

import hashlib
import io
import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from importlib import import_module
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.ExifTags import Base as Tag

from scorer.errors import InputError
from scorer.files import read_limited, too_large
from scorer.vision.common.arrays import Pixels
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, is_jpeg_xl, is_raw, is_video, photo_format
from scorer.vision.photo.jpeg import ended_two_ways
from scorer.vision.photo.metadata import DAMAGE, exif_of, time_taken, upright
from scorer.vision.photo.srgb import flattened, in_srgb

MAX_PIXELS = 250_000_000
MIN_SIDE = 64
WORKING_SIDE = 2048
TABLE_SIDE = 4096  # for a photo of every garden, so that each has as many pixels as one photographed alone
# Dividing by a whole number is nearly free, so any longer side in this range is kept as it comes.
SHORTEST_WORKING_SIDE, LONGEST_WORKING_SIDE = 1900, 2320
SHORTEST_PREVIEW = 1200  # the longer side of a raw file's preview, below which it is a thumbnail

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

# Or their remarks on a damaged file would be printed beside our own sentence.
for _library in ("PIL", "tifffile"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@dataclass(frozen=True, eq=False)
class Photo:
    """An upright sRGB picture, reduced to working size."""

    pixels: Pixels
    scale: float = 1.0  # full-size pixels for each of `pixels`
    name: str = "photo"
    digest: str = ""  # of the file, so that teaching it again replaces its lesson
    taken: datetime | None = None  # by its EXIF, always with a time zone


def open_photo(path: Path | str, *, side: int = WORKING_SIDE) -> Photo:
    return decode_photo(read_limited(Path(path), MAX_PHOTO_BYTES, "photo"), Path(path).name, side=side)


def time_in_file(data: bytes) -> datetime | None:
    """When the photo was taken, without decoding it."""
    with suppress(*DAMAGE):
        module, decoder = _DECODERS[photo_format(data) or ""]
        return time_taken(exif_of(getattr(import_module(module), decoder)(io.BytesIO(data))))
    return None


def decode_photo(data: bytes, name: str, *, side: int = WORKING_SIDE) -> Photo:
    """The photo in `data`, from the file called `name`. Its pixels are read-only.

    Its longer side is reduced to about `side` pixels, and never enlarged. A whole table needs more than the default.
    """
    format = _checked_format(data, name)
    try:
        if format == "JPEG":
            photo = _from_jpeg(data, name, side)
        elif format == "TIFF":
            photo = _from_tiff(data, name, side)
        else:
            photo = _decoded(data, format, name, side)
    except (MemoryError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{name} is too large to open in its format; save it as a JPEG or at a smaller size."
        ) from error
    except (*DAMAGE, OverflowError) as error:
        raise InputError(f"{name} is cut short or damaged; copy or send the photo again.") from error
    return replace(photo, digest=digest_of(data))


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def encode_jpeg(pixels: Pixels, quality: int = 90, comment: bytes = b"") -> bytes:
    """A JPEG of the pixels alone: no place, time or camera."""
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=quality, comment=comment)
    return buffer.getvalue()


def _checked_format(data: bytes, name: str) -> str:
    if len(data) > MAX_PHOTO_BYTES:
        raise too_large(name, MAX_PHOTO_BYTES, "photo")
    if not data:
        raise InputError(f"{name} is empty; copy or send the photo again.")
    if is_raw(data):
        raise _raw_refusal(name)
    if is_jpeg_xl(data):
        raise InputError(f"{name} is a JPEG XL picture, which cannot be opened here; export it as a JPEG or HEIC.")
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


def _raw_refusal(name: str) -> InputError:
    return InputError(f"{name} is a raw file with no full picture that can be read here; export it as a JPEG.")


def _from_jpeg(data: bytes, name: str, side: int) -> Photo:
    try:
        return _decoded(data, "JPEG", name, side)
    except OSError:
        one, other = (_decoded(ended, "JPEG", name, side) for ended in ended_two_ways(data))
        if not np.array_equal(one.pixels, other.pixels):
            raise
        return one


def _from_tiff(data: bytes, name: str, side: int) -> Photo:
    from scorer.vision.photo.tiff import Tiff  # late, since few photos need its library

    tiff = Tiff(data)
    if tiff.is_raw:
        if not (preview := tiff.largest_preview(SHORTEST_PREVIEW)):
            raise _raw_refusal(name)
        exif = Image.Exif()
        exif.load(data)
        return _decoded(preview, "JPEG", name, side, exif)
    if tiff.has_several_pages:
        raise InputError(f"{name} is a TIFF of several pages; save each page as a file of its own.")
    _check_size(*tiff.size, name)
    try:
        return _decoded(tiff.largest_picture(), "TIFF", name, side)
    except SyntaxError as error:  # how Pillow says that it does not know the layout
        raise InputError(f"{name} is a kind of TIFF that cannot be opened here; export it as a JPEG.") from error


def _decoded(data: bytes, format: str, name: str, side: int, exif: Image.Exif | None = None) -> Photo:
    """`exif` is that of the file around `data`, if there is one."""
    module, decoder = _DECODERS[format]
    with getattr(import_module(module), decoder)(io.BytesIO(data)) as stored:
        _check_size(stored.width, stored.height, name)
        full_side = max(stored.size)
        if format == "TIFF":  # its decoder applies Image.open's limit, unless it is given the room
            stored.im = Image.new(stored.mode, (stored.tag_v2[Tag.ImageWidth], stored.tag_v2[Tag.ImageLength]), None).im
        # Pillow does not report an AVIF's colour codes.
        info = import_module("pillow_heif").open_heif(data).info if format == "AVIF" else stored.info
        picture = in_srgb(_reduced(stored, side), info)
        exif = exif_of(stored) if exif is None else exif
        pixels = _as_array(upright(picture, exif))
        return Photo(pixels, full_side / max(pixels.shape[:2]), name, taken=time_taken(exif))


def _as_array(picture: Image.Image) -> Pixels:
    """Read-only. By strips, since `np.asarray` copies the whole twice, which takes as long as decoding it."""
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    strip = Image.new("RGB", (picture.width, 32))
    for top in range(0, picture.height, strip.height):
        strip.paste(picture, (0, -top))  # `crop` would apply Image.open's limit
        pixels[top : top + strip.height] = np.asarray(strip)[: picture.height - top]
    pixels.flags.writeable = False
    return pixels


def _reduced(stored: Image.Image, side: int) -> Image.Image:
    shortest, longest = (limit * side // WORKING_SIDE for limit in (SHORTEST_WORKING_SIDE, LONGEST_WORKING_SIDE))
    factor = max(1, max(stored.size) // shortest)
    stored.draft(None, (stored.width // factor, stored.height // factor))  # a JPEG then decodes at 1/2, 1/4 or 1/8
    stored.load()
    picture = flattened(stored)
    if (factor := max(picture.size) // shortest) > 1:
        picture = picture.reduce(factor)
    if max(picture.size) > longest:
        width, height = (round(length * side / max(picture.size)) for length in picture.size)
        picture = picture.resize((width, height), Image.Resampling.HAMMING)
    return picture
