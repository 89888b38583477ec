"""Pictures in markup: fetched by address, and cut to size by the browser itself."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image

from scorer.history.pictures import Box, Picture
from scorer.ui.markup import Content, Html, box, tag
from scorer.ui.runtime.media import picture_url
from scorer.vision.photo.decode import encode_jpeg


def whole_image(picture: Picture) -> Html:
    """For an SVG whose units are the photo's full-size pixels."""
    return image(picture.jpeg, picture.whole)


def image(jpeg: bytes, place: Box) -> Html:
    x, y, width, height = place
    return tag("image", href=picture_url(jpeg), x=x, y=y, width=width, height=height, preserveAspectRatio="none")


def cutout(view: Box, *children: Content) -> Html:
    """The part `view` of a drawing, stretched over its parent."""
    return tag("svg", "cutout", children, viewBox=box(*view), preserveAspectRatio="none", aria_hidden="true")


@lru_cache(maxsize=32)
def thumbnail(path: Path) -> bytes:
    with Image.open(path) as picture:
        picture.thumbnail((320, 320))
        return encode_jpeg(np.asarray(picture.convert("RGB")))


def unread_photo(picture: Picture) -> Html:
    return tag("img", "unread", src=picture_url(picture.jpeg), alt="The photo that could not be read")
