"""Photos as the history stores them, each decoded once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from scorer.errors import InputError
from scorer.history.store import History
from scorer.play.photos import stored
from scorer.play.seat import StoredPhoto
from scorer.vision.photo.decode import Photo, decode_photo, encode_jpeg

Box = Sequence[float]  # left, top, width, height


@dataclass(frozen=True)
class Picture:
    stored: StoredPhoto
    jpeg: bytes

    @cached_property
    def photo(self) -> Photo:
        side = round(max(self.stored.width, self.stored.height) / self.stored.scale)  # a whole table is kept larger
        pixels = decode_photo(self.jpeg, self.stored.name, side=side).pixels
        return Photo(pixels, self.stored.scale, self.stored.name, self.stored.digest)

    @property
    def whole(self) -> Box:
        return 0, 0, self.stored.width, self.stored.height


def for_storage(photo: Photo) -> Picture:
    """`photo` as the history stores it: only its pixels, so no location and no other metadata."""
    return Picture(stored(photo), encode_jpeg(photo.pixels))


def stored_picture(history: History, album: str, stored: StoredPhoto) -> Picture | None:
    try:
        return _stored_picture(history, album, stored)
    except InputError:
        return None


@lru_cache(maxsize=8)
def _stored_picture(history: History, album: str, stored: StoredPhoto) -> Picture:
    picture = Picture(stored, history.photo(album, stored.digest))
    _ = picture.photo  # refuses a damaged file
    return picture
