"""Bringing a picture of any depth, transparency and colour space to 8-bit sRGB."""

import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageCms

from scorer.vision.common.arrays import Array

# HEIF and AVIF may name their colours by the codes of ITU-T H.273, in place of a profile.
_PQ, _HLG = 16, 18
_TO_SRGB = {  # from linear light, by the code of the primaries: BT.2020, and Display P3
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982)),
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
    """A flattened picture in sRGB. `info` is what Pillow or pillow-heif found in its file."""
    profile, codes = info.get("icc_profile"), info.get("nclx_profile", {})
    primaries, transfer = codes.get("color_primaries"), codes.get("transfer_characteristics")
    if transfer in (_PQ, _HLG) or (primaries in _TO_SRGB and not profile):
        return _by_codes(picture, primaries, transfer)
    if isinstance(profile, bytes) and (transform := _transform(profile, picture.mode)):
        return transform.apply(picture)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _linear(signal: Array, transfer: int) -> Array:
    """With 1 for the white of paper, which HDR leaves room above (ITU-R BT.2100 and BT.2408)."""
    if transfer == _PQ:
        root = signal ** (1 / 78.84375)
        return np.asarray(((root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)) ** (16384 / 2610) * 10000 / 203)
    if transfer == _HLG:
        upper = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return np.asarray(np.where(signal <= 0.5, signal**2 / 3, upper) / 0.265)
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _by_codes(picture: Image.Image, primaries: int, transfer: int) -> Image.Image:
    light = _linear(np.linspace(0, 1, 256), transfer).astype(np.float32)[np.asarray(picture)]
    light = light @ np.array(_TO_SRGB.get(primaries, np.eye(3)), np.float32).T
    if transfer in (_PQ, _HLG):  # darkened until only highlights burn out
        light /= max(1, np.percentile(light[::8, ::8], 98))
    levels = np.searchsorted(_linear((np.arange(255) + 0.5) / 255, 0), np.linspace(0, 1, 4096)).astype(np.uint8)
    return Image.fromarray(levels[(light.clip(0, 1) * 4095 + 0.5).astype(np.uint16)])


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
