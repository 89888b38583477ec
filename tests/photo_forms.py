"""One picture, saved in each of the ways that phones and chat apps save."""

import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
from PIL import Image, ImageCms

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


def display_p3():
    """An ICC profile: sRGB with wider primaries, as XYZ under D50."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = (0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)
    for tag, primary in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(part * 65536) for part in primary))
    return bytes(profile)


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


def heic_in_hdr(picture, transfer):
    """In BT.2020, with paper at the white of BT.2408: 203 cd/m2 for PQ (16), and three quarters for HLG (18)."""
    signal = np.asarray(picture) / 255
    light = np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)
    light = light @ np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]).T
    power, scene = (light * 0.0203) ** 0.1593017578125, light * 0.265
    pq = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    hlg = np.where(scene <= 1 / 12, np.sqrt(3 * scene), 0.17883277 * np.log((12 * scene - 0.28467).clip(0.1)) + 0.55991)
    deep = ((pq if transfer == 16 else hlg) * 65535).round().astype(np.uint16)
    codes = {"color_primaries": 9, "transfer_characteristics": transfer, "matrix_coefficients": 9}
    pillow_heif.from_bytes("RGB;16", picture.size, deep.tobytes()).save(file := io.BytesIO(), quality=90, **codes)
    return file.getvalue()


def avif_in_p3(picture):
    data = saved(Image.fromarray(np.asarray(in_p3(picture))), "AVIF", speed=10)
    assert b"colrnclx\0\1" in data
    return data.replace(b"colrnclx\0\1", b"colrnclx\0\x0c")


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
