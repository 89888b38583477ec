"""Pictures and downloads, which the browser fetches by address instead of receiving them after every tap."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from scorer.errors import InputError
from scorer.ui.runtime.identity import session_id

T = TypeVar("T")


class _Recent(Generic[T]):
    """What was put in last, up to a total weight. Each drawing puts in all that it shows."""

    def __init__(self, most: int, weight: Callable[[T], int]) -> None:
        self._most, self._weight = most, weight
        self._items: dict[str, T] = {}
        self._lock = threading.Lock()

    def put(self, key: str, item: T) -> None:
        with self._lock:
            known = self._items.pop(key, None) is not None
            self._items[key] = item
            while not known and sum(map(self._weight, self._items.values())) > self._most:
                del self._items[next(iter(self._items))]

    def get(self, key: str) -> T | None:
        with self._lock:
            return self._items.get(key)


_pictures = _Recent[bytes](32_000_000, len)
_downloads = _Recent[tuple[str, Callable[[], bytes]]](48, lambda _: 1)


def picture_url(jpeg: bytes) -> str:
    name = f"{hash(jpeg) % 2**64:x}.jpg"  # bytes remember their hash, so drawing a picture again costs nothing
    _pictures.put(name, jpeg)
    return f"picture/{name}"


def download_url(name: str, mime: str, make: Callable[[], bytes]) -> str:
    """Where this browser gets the file `name`. `make` is called when the link is followed, on another thread."""
    path = f"{session_id()}/{name}"
    _downloads.put(path, (mime, make))
    return f"download/{quote(path)}"


async def _picture(request: Request) -> Response:
    if (jpeg := _pictures.get(request.path_params["name"])) is None:
        return Response(status_code=404)
    return Response(jpeg, headers={"Cache-Control": "private, max-age=86400, immutable"}, media_type="image/jpeg")


def _download(request: Request) -> Response:
    path = request.path_params["path"]
    if (offer := _downloads.get(path)) is None:
        return PlainTextResponse("That link is out of date; go back, refresh the page and tap it again.", 404)
    mime, make = offer
    saving = f"attachment; filename*=utf-8''{quote(path.partition('/')[2], safe='')}"
    try:
        return Response(make(), headers={"Content-Disposition": saving, "Cache-Control": "no-store"}, media_type=mime)
    except InputError as error:
        return PlainTextResponse(str(error), 409)


ROUTES = [Route("/picture/{name}", _picture), Route("/download/{path:path}", _download)]
