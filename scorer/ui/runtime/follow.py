"""Where an open page asks whether its table has changed, and how far long work is. Neither runs the page's script."""

import logging
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route


def revision_route(revision: Callable[[str], int]) -> Route:
    """`revision` takes a table's id, or "" for all tables. follow.js calls it."""

    async def answer(request: Request) -> JSONResponse:
        return JSONResponse(revision(request.query_params.get("table", "")), headers={"Cache-Control": "no-store"})

    return Route("/revision", answer)


class _Latest(logging.Handler):
    words = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.words = record.getMessage()


def progress_route() -> Route:
    (logger := logging.getLogger("scorer.progress")).addHandler(latest := _Latest())
    logger.setLevel(logging.INFO)
    return Route("/progress", lambda _: JSONResponse(latest.words, headers={"Cache-Control": "no-store"}))
