"""Pictures and downloads, which the browser fetches by address instead of receiving them after every tap."""

import threading
from collections.abc import Callable
from urllib.parse import quote

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from scorer.errors import InputError
from scorer.ui.runtime.identity import session_id

# Each drawing puts in all that it shows, so what is on a screen is the last to go.
_pictures = LRUCache[str, bytes](32_000_000, getsizeof=len)
_downloads = LRUCache[str, tuple[str, Callable[[], bytes]]](256)
_lock = threading.Lock()


def picture_url(jpeg: bytes) -> str:
    name = f"{hash(jpeg) % 2**64:x}.jpg"  # bytes remember their hash, so drawing a picture again costs nothing
    with _lock:
        _pictures[name] = jpeg
    return f"picture/{name}"


def download_url(name: str, mime: str, make: Callable[[], bytes]) -> str:
    """Where this browser gets the file `name`. `make` is called when the link is followed, on another thread."""
    path = f"{session_id()}/{name}"
    with _lock:
        _downloads[path] = mime, make
    return f"download/{quote(path)}"


async def _picture(request: Request) -> Response:
    with _lock:
        jpeg = _pictures.get(request.path_params["name"])
    if jpeg is None:
        return Response(status_code=404)
    return Response(jpeg, headers={"Cache-Control": "private, max-age=86400, immutable"}, media_type="image/jpeg")


def _download(request: Request) -> Response:
    path = request.path_params["path"]
    with _lock:
        offer = _downloads.get(path)
    if offer is None:
        return PlainTextResponse("That link is out of date; go back, refresh the page and tap it again.", 404)
    mime, make = offer
    saving = f"attachment; filename*=utf-8''{quote(path.partition('/')[2], safe='')}"
    try:
        return Response(make(), headers={"Content-Disposition": saving, "Cache-Control": "no-store"}, media_type=mime)
    except InputError as error:
        return PlainTextResponse(str(error), 409)


ROUTES = [Route("/picture/{name}", _picture), Route("/download/{path:path}", _download)]
