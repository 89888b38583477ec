"""JPEGs that lack their end marker, as Samsung saves its panoramas."""

import io
import re

from PIL import JpegImagePlugin

_SCAN, _END = b"\xff\xda", b"\xff\xd9"
# Any marker but a restart, or one that begins a further scan. Samsung's trailer holds such bytes by chance.
_STRAY_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff\xc4\xda\xdd]")


def ended_two_ways(data: bytes) -> tuple[bytes, bytes]:
    """`data` with an end marker, after two different fillers.

    A whole picture never reads the filler, so both decode alike. One that is cut short shows it, and they differ.
    """
    stream = io.BytesIO(data)
    progressive = JpegImagePlugin.JpegImageFile(stream).info.get("progressive")  # reads up to the first scan
    if stray := _STRAY_MARKER.search(data, data.rfind(_SCAN) if progressive else stream.tell()):
        data = data[: stray.start()]
    return data + _filler(b"\x00") + _END, data + _filler(b"\xa5") + _END


def _filler(byte: bytes) -> bytes:
    # With each restart marker, since a decoder that awaits one skips everything else.
    return b"".join(byte * 64 + bytes((0xFF, restart)) for restart in range(0xD0, 0xD8)) + byte * 64
