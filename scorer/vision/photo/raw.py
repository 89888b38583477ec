"""The pictures in a TIFF. In raw files that are built as one, such as DNG, the first is often a thumbnail."""

import io
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PIL import JpegImagePlugin, TiffImagePlugin
from PIL.ExifTags import Base as Tag

_JPEG_COMPRESSIONS = 6, 7
_SENSOR_DATA = 32803, 34892  # photometric interpretations: a colour filter array, and linear raw
_MOST_PICTURES = 16

Tags = Mapping[int, Any]


def raw_directories(data: bytes) -> list[Tags]:
    """The tags of each picture in a raw file, with the file's own first. Empty for an ordinary TIFF."""
    first = _directory(data, None)
    offsets = first.get(Tag.SubIFDs, ())
    thumbnail_first = first.get(Tag.NewSubfileType, 0) & 1 and offsets
    if not (Tag.DNGVersion in first or thumbnail_first):
        return []
    return [first, *(_directory(data, offset) for offset in _several(offsets)[:_MOST_PICTURES])]


def has_further_page(data: bytes) -> bool:
    """Besides thumbnails and masks."""
    tags = _directory(data, None)
    for _ in range(_MOST_PICTURES):
        if not tags.next:
            break
        if Tag.ImageWidth in (tags := _directory(data, tags.next)) and not tags.get(Tag.NewSubfileType, 0) & 0b101:
            return True
    return False


def largest_preview(data: bytes, directories: list[Tags], shortest: int) -> bytes | None:
    """The largest JPEG that the camera developed and stored with the raw data, if its longer side is `shortest`."""
    previews = {}
    for tags in directories:
        starts = _several(tags.get(Tag.JpegIFOffset) or tags.get(Tag.StripOffsets, ()))
        lengths = _several(tags.get(Tag.JpegIFByteCount) or tags.get(Tag.StripByteCounts, ()))
        developed = tags.get(Tag.PhotometricInterpretation) not in _SENSOR_DATA
        if developed and tags.get(Tag.Compression) in _JPEG_COMPRESSIONS and len(starts) == len(lengths) == 1:
            jpeg = data[starts[0] : starts[0] + lengths[0]]
            with suppress(OSError, SyntaxError):
                previews[max(JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)).size)] = jpeg
    return previews[max(previews)] if max(previews, default=0) >= shortest else None


def _directory(data: bytes, offset: int | None) -> TiffImagePlugin.ImageFileDirectory_v2:
    tags = TiffImagePlugin.ImageFileDirectory_v2(data[: 16 if data[2] == ord("+") else 8])  # BigTIFF's is longer
    stream = io.BytesIO(data)
    stream.seek((tags.next or 0) if offset is None else offset)
    tags.load(stream)
    return tags


def _several(value: Any) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)
