"""Pictures in markup: fetched by address, and cut to size by the browser itself."""

import io
from contextlib import suppress
from datetime import datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from scorer.errors import InputError
from scorer.history import History
from scorer.history.pictures import Box, Picture
from scorer.history.saved import from_record
from scorer.play import Play
from scorer.ui.markup import Content, Html, box, icon, tag
from scorer.ui.runtime.media import download_url, picture_url
from scorer.ui.state.activity import IMPORTING
from scorer.ui.state.context import PageContext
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


def _small(source: Path | IO[bytes]) -> bytes:
    with Image.open(source) as picture:
        picture.thumbnail((320, 320))
        return encode_jpeg(np.asarray(picture.convert("RGB")))


thumbnail = lru_cache(maxsize=32)(_small)


def play_thumbnail(context: PageContext, id: str, saved: datetime | None = None) -> Html:
    """The play is opened only when the browser fetches its picture, so a list is drawn at once."""
    if not context.history.has_photos(id):
        return tag("span", "thumbnail", icon("form"))
    name = f"{id}-{saved.timestamp() if saved else 0}.jpg"
    address = download_url(name, "image/jpeg", partial(_first_photo, context.history, id, saved))
    return tag("img", "thumbnail", src=address, alt="", loading="lazy")


@lru_cache(maxsize=128)
def _first_photo(history: History, id: str, _: datetime | None) -> bytes:
    """Of those on the table, since the album also keeps removed ones for Undo."""
    with IMPORTING:
        record = history.load(id)
        seats = from_record(record, Play).table.seats if record else ()
    for photo in (seat.photo for seat in seats if seat.photo):
        with suppress(OSError):
            return _small(io.BytesIO(history.photo(id, photo.digest)))
    raise InputError("That game has no photo.")


def unread_photo(picture: Picture) -> Html:
    return tag("img", "unread", src=picture_url(picture.jpeg), alt="The photo that could not be read")
