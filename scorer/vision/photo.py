"""Opening a photo as phones and chat apps save it."""

import hashlib
import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from scorer.vision.arrays import Pixels

WORKING_SIDE = 2048


@dataclass(frozen=True, eq=False)
class Photo:
    """An upright sRGB picture, reduced to working size."""

    pixels: Pixels
    scale: float = 1.0  # full-size pixels for each of `pixels`
    name: str = "photo"
    digest: str = ""  # of the file, so that teaching it again replaces its lesson


def decode_photo(data: bytes, name: str) -> Photo:
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB")
    full = max(picture.size)
    picture.thumbnail((WORKING_SIDE, WORKING_SIDE))
    return Photo(np.asarray(picture), full / max(picture.size), name, hashlib.sha256(data).hexdigest()[:24])


def open_photo(path: Path | str) -> Photo:
    return decode_photo(Path(path).read_bytes(), Path(path).name)
