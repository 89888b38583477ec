"""What a photo's EXIF says: which way is up, and when it was taken. Broken metadata does not spoil the picture."""

import struct
from contextlib import suppress
from datetime import datetime

from PIL import ExifTags, Image

DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, LookupError, TypeError, struct.error)

_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def exif_of(stored: Image.Image) -> Image.Exif:
    try:
        return stored.getexif()
    except DAMAGE:
        return Image.Exif()


def upright(picture: Image.Image, exif: Image.Exif) -> Image.Image:
    try:
        turn = _UPRIGHT.get(exif.get(ExifTags.Base.Orientation, 1))
    except DAMAGE:
        return picture
    return picture if turn is None else picture.transpose(turn)


def time_taken(exif: Image.Exif) -> datetime | None:
    """With the camera's time zone, or this computer's if the camera gave none."""
    with suppress(*DAMAGE, OverflowError):
        tags = {**exif, **exif.get_ifd(ExifTags.IFD.Exif)}
        clock = str(tags.get(ExifTags.Base.DateTimeOriginal) or tags.get(ExifTags.Base.DateTimeDigitized))[:19]
        with suppress(ValueError):
            zone = str(tags.get(ExifTags.Base.OffsetTimeOriginal))[:6]
            return datetime.strptime(clock + zone, "%Y:%m:%d %H:%M:%S%z")
        return datetime.strptime(clock, "%Y:%m:%d %H:%M:%S").astimezone()
    return None
