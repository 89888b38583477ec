"""Files from the browser. Each is posted on its own, and waits here until the tap that names it takes it."""

import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from scorer.deck.archive import MAX_ARCHIVE_BYTES
from scorer.errors import InputError
from scorer.files import too_large, write_failure
from scorer.vision.photo.formats import MAX_PHOTO_BYTES

LIMITS = {"photo": MAX_PHOTO_BYTES, "deck": MAX_ARCHIVE_BYTES, "history": 400_000_000}
_MOST_WAITING = 2 * MAX_ARCHIVE_BYTES
_IN_MEMORY = 24_000_000  # bytes, so that a table's photos need no disk; the rest of a batch waits in nameless files
_SMALL = 500_000  # a deck's many lessons would use up the file handles
_ABANDONED_AFTER = 3600  # seconds


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True)
class _Waiting:
    name: str
    file: IO[bytes]
    size: int
    since: float


_waiting: dict[str, _Waiting] = {}  # the oldest first
_lock = threading.Lock()


def take(id: str) -> Upload:
    """The file with that id, which is then freed."""
    with _lock:
        held = _waiting.pop(id, None)
    if held is None:
        raise InputError("That file is no longer on the computer; choose it again.")
    with held.file as file:
        file.seek(0)
        return Upload(held.name, file.read())


def put(name: str, data: bytes) -> str:
    """What posting a file does, without a browser. Returns its id."""
    file = _spool()
    file.write(data)
    return _keep(name, file)


def discard(ids: Iterable[str]) -> None:
    with _lock:
        for id in ids:
            if held := _waiting.pop(id, None):
                held.file.close()


def _spool() -> IO[bytes]:
    with _lock:
        return SpooledTemporaryFile(max(_SMALL, _IN_MEMORY - sum(held.size for held in _waiting.values())))


def _keep(name: str, file: IO[bytes]) -> str:
    id = secrets.token_hex(12)
    with _lock:
        _waiting[id] = _Waiting(name, file, file.tell(), monotonic())
        total = sum(held.size for held in _waiting.values())
        for old, held in list(_waiting.items()):
            if total <= _MOST_WAITING and monotonic() - held.since < _ABANDONED_AFTER:
                break
            total -= held.size
            _waiting.pop(old).file.close()
    return id


async def _receive(request: Request) -> Response:
    """Answers with the file's id, or with the sentence that refuses it."""
    kind, name = request.query_params.get("kind", ""), request.query_params.get("name") or "That file"
    length = request.headers.get("content-length", "")  # the server reads no further than this says
    if kind not in LIMITS or not length.isdecimal():
        return PlainTextResponse(f"{name} came without its kind or its size; choose it again in the page.", 400)
    if int(length) > LIMITS[kind]:
        return PlainTextResponse(str(too_large(name, LIMITS[kind], kind)), 413)
    file = _spool()
    try:
        async for part in request.stream():
            file.write(part)
        file.flush()
    except ClientDisconnect:
        return Response(status_code=400)
    except OSError as error:
        return PlainTextResponse(str(write_failure(Path(name), error)), 507)
    return PlainTextResponse(_keep(name, file))


ROUTES = [Route("/upload", _receive, methods=["POST"])]
