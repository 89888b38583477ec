"""Serving the page to this computer, and with --phone to the home network."""

import errno
import io
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import segno

from scorer.errors import InputError
from scorer.home import data_folder
from scorer.ui.runtime.addresses import home_addresses

FIRST_PORT = 8501
FIREWALL = "If the phone cannot connect, let Python through this computer's firewall on private networks."
_BLOCKS = "\N{FULL BLOCK}\N{UPPER HALF BLOCK}\N{LOWER HALF BLOCK}"
_WHITE_ON_BLACK, _OWN_COLOURS = "\x1b[97;40m", "\x1b[0m"
# They overrule any config.toml of the user's.
SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.fastReruns": False,  # one run at a time, so that taps apply in order
    "runner.postScriptGC": False,  # a full collection after every tap would delay the next
    "server.baseUrlPath": "",  # the page's own routes start at the root
    "server.disconnectedSessionTTL": 3600,  # what was open stays open, however long the camera took
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 1,  # nothing uses Streamlit's own uploads
}


def app_arguments(
    page: Callable[[Sequence[str]], None],
    phone: bool,
    on_start: Callable[[], None],
    on_stop: Callable[[], None],
    revision: Callable[[str], int],
    styles: str,
    icons: str,
) -> dict[str, Any]:
    """For an `st.App` that shows `page`, which takes the links for a phone."""
    # Imported late, so that `free_port` answers at once.
    import streamlit as st
    from starlette.middleware import Middleware

    from scorer.ui.runtime import media, shell, uploads
    from scorer.ui.runtime.access import AccessControl, phone_key
    from scorer.ui.runtime.follow import progress_route, revision_route

    key = phone_key(data_folder()) if phone else None
    homes = home_addresses() if phone else []

    def link(host: str) -> str:
        address = f"http://{host}:{st.get_option('server.port')}"
        return f"{address}/?key={key}" if phone else address

    @asynccontextmanager
    async def announce(_: object) -> AsyncIterator[None]:
        print_links(link("localhost"), list(map(link, homes)), phone)
        _open_browser(link("localhost"))
        on_start()
        yield
        on_stop()

    def show() -> None:
        page(list(map(link, homes)))

    routes = [revision_route(revision), progress_route(), *uploads.ROUTES, *media.ROUTES, *shell.routes(styles, icons)]
    gate = Middleware(AccessControl, key=key)
    return {"script_path": show, "lifespan": announce, "routes": routes, "middleware": [gate]}


def serve(arguments: dict[str, Any], port: int, phone: bool) -> None:
    """Until Ctrl+C."""
    import streamlit as st

    with suppress(KeyboardInterrupt):
        st.App(**arguments).run(config=SETTINGS | {"server.address": _bind_address(phone), "server.port": port})


def apply_settings() -> None:
    """`st.set_option` refuses the server's own options."""
    from streamlit import config

    for name, value in SETTINGS.items():
        config.set_option(name, value)


def free_port(wanted: int | None, phone: bool) -> int:
    """`wanted` if it is free; without it, the first free one from 8501."""
    if wanted is not None and not 0 <= wanted <= 65535:
        raise InputError(f"There is no port {wanted}; choose one from 1024 to 65535 with --port.")
    cause = ""
    for port in range(FIRST_PORT, FIRST_PORT + 50) if wanted is None else [wanted]:
        try:
            # macOS and Windows let two programs share a port if one binds every address and the other only loopback.
            return _bound(_bind_address(not phone), _bound(_bind_address(phone), port))
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
    raise InputError(
        f"Port {wanted or FIRST_PORT} {cause}; stop the program that has it or choose another with --port."
    )


def print_links(own: str, phone_links: list[str], phone: bool) -> None:
    print(f"On this computer: {own}")
    if phone_links:
        print(f"On a phone on the same network: {phone_links[0]}")
        _print_code(phone_links[0])
        for other in phone_links[1:]:
            print(f"If that does not open, try: {other}")
        if phone_links[1:]:
            print("The page shows a code for each of these under Phone.")
        print(FIREWALL)
    elif phone:
        print("This computer is on no network that a phone could reach; join the Wi-Fi and start again.")
    else:
        print("To use a phone, start with: scorer app --phone")
    print("Press Ctrl+C to stop.", flush=True)


def _print_code(link: str) -> None:
    # Half blocks make it small. Asking first, because the stream escapes what it cannot encode and raises nothing.
    compact = _BLOCKS.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding) == _BLOCKS
    segno.make(link, micro=False).terminal(code := io.StringIO(), compact=compact)
    if sys.platform == "win32":
        os.system("")  # this makes an older console obey colour codes
    for line in code.getvalue().splitlines():
        # The light squares are drawn in the text's colour, so a light terminal would show the code inverted.
        print(_WHITE_ON_BLACK + line.replace(_OWN_COLOURS, _OWN_COLOURS + _WHITE_ON_BLACK) + _OWN_COLOURS)


def _bound(address: str, port: int) -> int:
    """The port that binding gives, which is then let go."""
    with socket.socket() as trial:
        if sys.platform != "win32":  # there it would allow two listeners
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        trial.bind((address, port))
        return int(trial.getsockname()[1])


def _bind_address(phone: bool) -> str:
    return "0.0.0.0" if phone else "127.0.0.1"


def _open_browser(link: str) -> None:
    # With no screen, webbrowser would start a text browser in this very terminal.
    has_screen = sys.platform in ("win32", "darwin") or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    if has_screen and sys.stdout.isatty():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
