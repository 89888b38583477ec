"""The address at which an open page asks whether its table has changed. Asking runs none of the page's script."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route


def revision_route(revision: Callable[[str], int]) -> Route:
    """`revision` takes a table's id, or "" for all tables. follow.js calls it."""

    async def answer(request: Request) -> JSONResponse:
        return JSONResponse(revision(request.query_params.get("table", "")), headers={"Cache-Control": "no-store"})

    return Route("/revision", answer)
