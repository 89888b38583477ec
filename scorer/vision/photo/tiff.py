"""Finding the photo in a TIFF, which may also hold thumbnails. Raw files such as DNG are TIFFs too."""

import io
import struct
from contextlib import suppress
from itertools import islice

import numpy as np
from PIL import JpegImagePlugin
from PIL.ExifTags import Base as Tag
from tifffile import COMPRESSION, PHOTOMETRIC, TIFF, TiffFile, TiffPage, imwrite

_SENSOR_DATA = PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW
_MOST_PICTURES = 16


class Tiff:
    def __init__(self, data: bytes) -> None:
        self._data, self._file = data, TiffFile(io.BytesIO(data))
        pages = [page.aspage() for page in islice(self._file.pages, _MOST_PICTURES)]
        inner = [one.aspage() for page in pages for one in islice(page.pages or (), _MOST_PICTURES)]
        self._pictures = [one for one in pages + inner if not one.is_mask]
        self._largest = max(self._pictures, key=_area)
        self.size = self._largest.imagewidth, self._largest.imagelength

    @property
    def is_raw(self) -> bool:
        return any(one.is_dng or one.photometric in _SENSOR_DATA for one in self._pictures)

    @property
    def has_several_pages(self) -> bool:
        """Not every program marks a thumbnail, so a picture of at most half the width and height counts as one."""
        return sum(not one.is_reduced and 4 * _area(one) > _area(self._largest) for one in self._pictures) > 1

    def largest_picture(self) -> bytes:
        """As a TIFF that Pillow reads, which takes the first page."""
        page, layout = self._largest, self._file.tiff
        beyond_pillow = page.bitspersample > 8 or (layout.is_bigtiff and layout.byteorder == ">")
        if beyond_pillow and page.photometric == PHOTOMETRIC.RGB and page.compression in TIFF.DECOMPRESSORS:
            return _in_eight_bits(page)
        # The header's second half says where the first page is.
        start = struct.pack(layout.offsetformat, page.offset)
        return self._data[: len(start)] + start + self._data[2 * len(start) :]

    def largest_preview(self, shortest: int) -> bytes | None:
        """The largest JPEG that the camera stored with the raw data, if its longer side is at least `shortest`."""
        previews = {}
        for page in self._pictures:
            if page.photometric in _SENSOR_DATA or page.compression not in (COMPRESSION.OJPEG, COMPRESSION.JPEG):
                continue
            with suppress(OSError, SyntaxError, ValueError):
                [start], [length] = page.dataoffsets, page.databytecounts
                jpeg = self._data[start : start + length]
                previews[max(JpegImagePlugin.JpegImageFile(io.BytesIO(jpeg)).size)] = jpeg
        return previews[max(previews)] if max(previews, default=0) >= shortest else None


def _area(page: TiffPage) -> int:
    return page.imagewidth * page.imagelength


def _in_eight_bits(page: TiffPage) -> bytes:
    samples = np.moveaxis(page.asarray(), page.axes.index("S"), -1)
    scaled = samples.clip(0, 1) * 255 + 0.5 if samples.dtype.kind == "f" else samples >> (page.bitspersample - 8)
    orientation = Tag.Orientation, "H", 1, int(page.tags.valueof(Tag.Orientation, 1)), True
    file = io.BytesIO()
    imwrite(file, scaled.astype(np.uint8), photometric="rgb", iccprofile=page.iccprofile, extratags=[orientation])
    return file.getvalue()
