"""One picture, saved in each of the ways that phones and chat apps save."""

import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageCms

from scorer.vision.photo.srgb import display_p3

# How a camera stores the picture under each EXIF orientation, from where the standard puts row 0 and column 0.
STORED = {
    1: lambda pixels: pixels,
    2: lambda pixels: pixels[:, ::-1],
    3: lambda pixels: pixels[::-1, ::-1],
    4: lambda pixels: pixels[::-1],
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: lambda pixels: pixels[:, ::-1].swapaxes(0, 1),
    7: lambda pixels: pixels[::-1, ::-1].swapaxes(0, 1),
    8: lambda pixels: pixels[::-1].swapaxes(0, 1),
}
VIDEO = b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(range(256)) * 40


def saved(picture, format="JPEG", **options):
    buffer = io.BytesIO()
    if format == "HEIF":
        pillow_heif.from_pillow(picture).save(buffer, quality=70, enc_params={"preset": "ultrafast"}, **options)
    else:
        given = {name: value for name, value in ({"quality": 92} | options).items() if value is not None}
        picture.save(buffer, format, **given)
    return buffer.getvalue()


def turned(picture, orientation, format="JPEG", **options):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = Image.fromarray(STORED[orientation](np.asarray(picture)))
    return saved(stored, format, exif=exif.tobytes(), **options)


def in_p3(picture):
    return ImageCms.profileToProfile(picture, ImageCms.createProfile("sRGB"), io.BytesIO(display_p3()))


def png_16_bits(picture):
    return cv2.imencode(".png", np.asarray(picture)[..., ::-1].astype(np.uint16) * 257)[1].tobytes()


def png_claiming(width, height):
    """A PNG that states this size, and holds too few pixels to be decoded."""
    data = saved(Image.new("RGB", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def heic_in_p3(picture):
    bare = Image.fromarray(np.asarray(in_p3(picture)))  # described by code numbers, with no ICC profile
    return saved(bare, "HEIF", color_primaries=12, transfer_characteristics=13, matrix_coefficients=6)


FORMS = {
    **{f"orientation {number}": lambda picture, number=number: turned(picture, number) for number in STORED},
    "HEIC": lambda picture: turned(picture, 6, "HEIF"),
    "HEIC in Display P3": heic_in_p3,
    "portrait mode": lambda picture: turned(picture, 6, "MPO", save_all=True, append_images=[picture.reduce(4)]),
    "motion photo": lambda picture: saved(picture) + VIDEO,
    "Display P3": lambda picture: saved(in_p3(picture), icc_profile=display_p3()),
    "progressive": lambda picture: saved(picture, progressive=True),
    "PNG with alpha": lambda picture: saved(picture.convert("RGBA"), "PNG", compress_level=1),
    "PNG of 16 bits": png_16_bits,
    "WebP": lambda picture: turned(picture, 8, "WEBP", method=0),
    "AVIF": lambda picture: turned(picture, 6, "AVIF", speed=10),
}
