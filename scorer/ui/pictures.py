"""Photos as the browser gets them: made once, fetched by address, and cut to size by the browser itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image
from streamlit.runtime import get_instance

from scorer.errors import InputError
from scorer.history import History
from scorer.ui.markup import Content, Html, box, tag
from scorer.ui.table import KeptPhoto
from scorer.vision.photo.decode import Photo, decode_photo, encode_jpeg

Box = Sequence[float]  # left, top, width, height


@dataclass(frozen=True)
class Picture:
    kept: KeptPhoto
    jpeg: bytes

    @cached_property
    def photo(self) -> Photo:
        pixels = decode_photo(self.jpeg, self.kept.name).pixels
        return Photo(pixels, self.kept.scale, self.kept.name, self.kept.digest)

    @property
    def whole(self) -> Box:
        return 0, 0, self.kept.width, self.kept.height

    def image(self) -> Html:
        """For an SVG whose units are the photo's full-size pixels."""
        return image(self.jpeg, self.whole)


def keep(photo: Photo) -> Picture:
    """`photo` as the history stores it: only its pixels, so no location and no other metadata."""
    height, width = (float(side * photo.scale) for side in photo.pixels.shape[:2])
    return Picture(KeptPhoto(photo.digest, photo.name, float(photo.scale), width, height), encode_jpeg(photo.pixels))


def kept_picture(history: History, album: str, kept: KeptPhoto) -> Picture | None:
    try:
        return _kept_picture(history, album, kept)
    except InputError:
        return None


@lru_cache(maxsize=8)
def _kept_picture(history: History, album: str, kept: KeptPhoto) -> Picture:
    picture = Picture(kept, history.photo(album, kept.digest))
    _ = picture.photo  # refuses a damaged file
    return picture


def address(jpeg: bytes) -> str:
    """Where the browser can fetch a picture, once, instead of receiving it again after every tap."""
    return get_instance().media_file_mgr.add(jpeg, "image/jpeg", f"picture-{hash(jpeg)}").lstrip("/")


def image(jpeg: bytes, place: Box) -> Html:
    x, y, width, height = place
    return tag("image", href=address(jpeg), x=x, y=y, width=width, height=height, preserveAspectRatio="none")


def cutout(view: Box, *children: Content) -> Html:
    """The part `view` of a drawing, stretched over its parent."""
    return tag("svg", "cutout", children, viewBox=box(*view), preserveAspectRatio="none", aria_hidden="true")


@lru_cache(maxsize=32)
def thumbnail(path: Path) -> bytes:
    with Image.open(path) as picture:
        picture.thumbnail((320, 320))
        return encode_jpeg(np.asarray(picture.convert("RGB")))
