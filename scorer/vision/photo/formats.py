"""Telling a photo's format from its first bytes, since names mislead. Imports no imaging library."""

import re

MAX_PHOTO_BYTES = 300_000_000
PHOTO_SUFFIXES = tuple(".jpg .jpeg .jfif .jxl .mpo .heic .heif .hif .png .webp .avif .tif .tiff".split())  # noqa: SIM905

_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(avi[fs]|(mif1|msf1)(....){1,8}avi[fs])",
    "HEIF": rb"....ftyp(he[iv][cxms]|mif1|msf1)",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM....\0\0\0\0",
    "GIF": rb"GIF8[79]a",
}


def photo_format(data: bytes) -> str | None:
    """The name of the picture format that `data` starts in, if any."""
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def is_raw(data: bytes) -> bool:
    """Of the raw formats that are no TIFFs: Canon's, Fujifilm's, Olympus's and Panasonic's."""
    return bool(re.match(rb"....ftypcrx |FUJIFILMCCD-RAW|IIR[OS]|MMOR|IIU\0", data, re.DOTALL))


def is_jpeg_xl(data: bytes) -> bool:
    return data.startswith((b"\xff\x0a", b"\0\0\0\x0cJXL "))


def is_video(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and photo_format(data) is None
