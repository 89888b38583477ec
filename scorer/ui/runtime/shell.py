"""The document that a browser loads: Streamlit's own, with the page's scripts, styles and icons put into it."""

import hashlib
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import Match, Route
from starlette.types import Scope

_PAGE = Path(__file__).parents[1]
_ASSETS = Path(__file__).parent / "assets"
# They share one module. None calls another while it loads, except the last.
_SCRIPTS = "streamlit patch typing outbox uploads pickers connection follow dock double_tap handles hold share page"
_TOO_OLD = (  # on show until old_browsers.js finds the browser able
    '<p class="too-old">This browser is too old for the scorer, or has JavaScript switched off; update it, or use '
    "another phone. The page needs iOS 16.4, Chrome 113, Firefox 121 or later.</p>"
)
_STREAMLITS_OWN = re.compile(r"/(_stcore|static|media)/.+|/favicon\.png|/manifest\.json")


@cache
def release() -> str:
    """Changes with any script, style or icon, which tells an open page to load them again."""
    paths = sorted(path for path in _PAGE.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def routes(styles: str, icons: str) -> list[Route]:
    """They come last, since they take every path that is left."""
    script = _assets(*(f"{name}.js" for name in _SCRIPTS.split()))
    head = (
        f"<script>{_assets('old_browsers.js')}</script>"  # a classic script, so it runs before any module
        f'<script type="module">{script}</script><style>{_assets("streamlit.css", "frame.css")}\n{styles}</style>'
    )
    body = f'<body data-release="{release()}">{_TOO_OLD}<div class="unseen">{icons}</div>'
    document = (files("streamlit") / "static" / "index.html").read_text("utf-8")
    document = document.replace("<title>Streamlit", "<title>Tabletop scorer").replace("<body>", body)
    document = document.replace("</head>", f"{head}</head>")

    async def answer(_: Request) -> HTMLResponse:
        return HTMLResponse(document, headers={"Cache-Control": "no-cache"})

    return [Route("/", answer), _UnknownPath("/{path:path}", _to_the_page)]


class _UnknownPath(Route):
    """Streamlit would answer with its bare document, which cannot show the page."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return (Match.NONE, {}) if _STREAMLITS_OWN.fullmatch(scope["path"]) else super().matches(scope)


async def _to_the_page(request: Request) -> RedirectResponse:
    """A path such as /history names its screen, and the page ignores one that it does not have."""
    query = {"screen": request.path_params["path"].strip("/"), **request.query_params}
    return RedirectResponse(f"/?{urlencode(query)}")


def _assets(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)
