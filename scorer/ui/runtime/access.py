"""Who may reach the page. It stands before every route: the page, its socket, uploads and pictures."""

import re
import secrets
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorer.errors import InputError
from scorer.files import write_atomically

KEY_FILE = "phone-key"
_COOKIE = "scorer_key"
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow
_HEALTH = "/_stcore/health"  # answers "ok" and nothing else
_THIS_COMPUTER = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_REFUSAL = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Private</title>'
    '<p style="font: 1.2rem sans-serif; margin: 3rem 1.5rem">'
    "This page is private, and this link's key is missing or out of date; scan the QR code that "
    "<code>scorer app --phone</code> shows on the computer."
)


def phone_key(folder: Path) -> str:
    """The random key. It is kept, so that a phone finds its game again after a restart."""
    path = folder / KEY_FILE
    with suppress(OSError, ValueError):
        if re.fullmatch(r"[\w-]{22,}", kept := path.read_text().strip(), re.ASCII):
            return kept
    key = secrets.token_urlsafe(16)
    with suppress(InputError, OSError):  # then it lasts for this run only
        write_atomically(path, key.encode())
        path.chmod(0o600)
    return key


class AccessControl:
    """With a key, admits those who bring it in a link or a cookie. Without, only this computer, by its own names."""

    def __init__(self, app: ASGIApp, key: str | None) -> None:
        self._app = app
        self._key = key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        client = HTTPConnection(scope)
        if not self._admits(client):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await HTMLResponse(_REFUSAL, 403)(scope, receive, send)

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Referrer-Policy"] = "same-origin"
                headers["Content-Security-Policy"] = "frame-ancestors 'none'"  # no other site may frame the buttons
                headers["X-Frame-Options"] = "DENY"
                if self._is_key(client.query_params.get("key")):
                    cookie = f"{_COOKIE}={self._key}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return await self._app(scope, receive, answer)

    def _admits(self, client: HTTPConnection) -> bool:
        host, origin = client.headers.get("host", ""), client.headers.get("origin")
        # Another site's scripts have no business here, and Streamlit would look up our public address to judge them.
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return False
        if self._key is None:
            # Both, since another computer can send any name, and a site can point its own name at 127.0.0.1.
            return _is_loopback(client) and bool(_THIS_COMPUTER.fullmatch(host))
        offered = client.query_params.get("key"), client.cookies.get(_COOKIE)
        return client.scope["path"] == _HEALTH or any(map(self._is_key, offered))

    def _is_key(self, offered: str | None) -> bool:
        return bool(self._key and offered and secrets.compare_digest(offered.encode(), self._key.encode()))


def _is_loopback(client: HTTPConnection) -> bool:
    try:
        address = ip_address(client.client.host if client.client else "")
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
