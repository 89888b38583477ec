"""Bringing a picture of any depth, transparency and colour space to 8-bit sRGB."""

import io
import struct
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageCms

_P3_CODE = 12  # of colour primaries, in a HEIF file that carries no ICC profile
_P3_PRIMARIES = {  # as XYZ under D50
    b"rXYZ": (0.51512, 0.24120, -0.00105),
    b"gXYZ": (0.29198, 0.69225, 0.04189),
    b"bXYZ": (0.15710, 0.06657, 0.78407),
}
_TRIAL_COLOURS = bytes((200, 40, 40, 40, 200, 40, 40, 40, 200, 70, 70, 70))


def flattened(picture: Image.Image) -> Image.Image:
    """The picture as RGB or CMYK, with white behind anything transparent."""
    if picture.mode.startswith("I"):  # 16-bit grey, which convert() would clip
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        picture = Image.new("RGB", layer.size, "white")
        picture.paste(layer, mask=layer)
    return picture if picture.mode in ("RGB", "CMYK") else picture.convert("RGB")


def in_srgb(picture: Image.Image, info: Mapping[Any, Any]) -> Image.Image:
    """A flattened picture in sRGB. `info` is what Pillow found in its file."""
    profile = info.get("icc_profile")
    if not profile and info.get("nclx_profile", {}).get("color_primaries") == _P3_CODE:
        profile = display_p3()
    if isinstance(profile, bytes) and (transform := _transform(profile, picture.mode)):
        return transform.apply(picture)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


@cache
def display_p3() -> bytes:
    """An ICC profile of Display P3, which is sRGB with wider primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in _P3_PRIMARIES.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in primary))
    return bytes(profile)


@lru_cache(maxsize=4)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that is broken, or so near sRGB that applying it would only cost time."""
    try:
        transform = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None
    if mode == "RGB":
        moved = transform.apply(Image.frombytes("RGB", (4, 1), _TRIAL_COLOURS)).tobytes()
        if all(abs(after - before) <= 2 for after, before in zip(moved, _TRIAL_COLOURS, strict=True)):
            return None
    return transform
