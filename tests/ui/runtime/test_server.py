import errno
import io
import socket
import sys
import tomllib
from unittest.mock import MagicMock

import pytest
import segno

from scorer.errors import InputError
from scorer.ui.launch import launch
from scorer.ui.runtime import addresses, server
from scorer.ui.runtime.access import AccessControl, phone_key
from scorer.ui.runtime.addresses import ranked
from scorer.ui.screens.phone import invitation

KEY = "k" * 22


def knock(key, query="", kind="http", path="/", client="127.0.0.1", **headers):
    """The first message that the gate sends to such a request."""
    sent = []

    async def page(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def send(message):
        sent.append(message)

    listed = [(name.encode(), value.encode()) for name, value in ({"host": "localhost:8501"} | headers).items()]
    scope = {"type": kind, "path": path, "query_string": query.encode(), "headers": listed, "client": (client, 1)}
    with pytest.raises(StopIteration):  # nothing in it waits, so it needs no event loop
        AccessControl(page, key)(scope, None, send).send(None)
    return sent[0]


@pytest.mark.parametrize("path", ["/", "/picture/a.jpg", "/upload", "/download/a/b.csv"])
@pytest.mark.parametrize("offer", [{}, {"query": "key="}, {"query": "key=%C3%A9"}, {"cookie": "scorer_key=wrong"}])
def test_without_the_key_nothing_is_served(path, offer):
    assert knock(KEY, path=path, **offer)["status"] == 403
    assert knock(KEY, kind="websocket", path=path, **offer)["type"] == "websocket.close"


def test_the_link_leaves_a_cookie_that_serves_from_then_on():
    cookie = dict(knock(KEY, f"key={KEY}")["headers"])[b"set-cookie"].decode()
    assert knock(KEY, cookie=cookie.split(";")[0])["status"] == 200


def test_other_sites_are_turned_away():
    assert knock(None)["status"] == 200
    assert knock(None, host="other.example:8501")["status"] == 403
    assert knock(KEY, f"key={KEY}", origin="http://other.example")["status"] == 403


@pytest.mark.parametrize("client", ["192.0.2.7", "::ffff:192.0.2.7", "2001:db8::7", ""])
def test_without_a_key_another_computer_is_turned_away_whatever_name_it_sends(client):
    assert knock(None, client=client)["status"] == 403
    assert knock(None, client=client, kind="websocket")["type"] == "websocket.close"


@pytest.mark.parametrize("client", ["::1", "::ffff:127.0.0.1"])
def test_this_computer_is_known_over_ipv6(client):
    assert knock(None, client=client)["status"] == 200


def test_streamlit_run_starts_with_the_settings_of_scorer_app(pytestconfig):
    sections = tomllib.loads((pytestconfig.rootpath / ".streamlit/config.toml").read_text())
    early = {f"{section}.{name}": value for section, options in sections.items() for name, value in options.items()}
    assert early.pop("server.address") == "127.0.0.1"
    assert early["logger.hideWelcomeMessage"] and early.items() <= server.SETTINGS.items()


def test_the_key_is_random_and_outlives_a_restart(tmp_path):
    assert phone_key(tmp_path / "a") == phone_key(tmp_path / "a") != phone_key(tmp_path / "b")


def test_the_home_network_comes_before_virtual_ones():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth1", "169.254.3.3"), ("wlan0", "192.168.1.20")]
    assert ranked(found) == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("other", "route_out"),
    [
        ("Ethernet 2", "10.0.0.23"),
        ("VirtualBox Host-Only Ethernet Adapter", None),
        ("bridge100", None),
        ("utun4", "192.168.56.1"),
        ("WireGuard Tunnel", "192.168.56.1"),
    ],
)
def test_the_route_out_comes_first_unless_it_is_a_tunnel(other, route_out):
    assert ranked([(other, "192.168.56.1"), ("en0", "10.0.0.23")], route_out) == ["10.0.0.23", "192.168.56.1"]


def test_the_route_out_is_found_without_sending(monkeypatch):
    handle = MagicMock()
    handle.getsockname.return_value = "10.0.0.23", 1
    opener = MagicMock(**{"return_value.__enter__.return_value": handle})
    monkeypatch.delenv("SCORER_ADDRESS", raising=False)
    monkeypatch.setattr(socket, "socket", opener)
    monkeypatch.setattr(addresses, "_adapters", lambda: [("", "192.168.56.1"), ("", "10.0.0.23")])
    assert addresses.home_addresses() == ["10.0.0.23", "192.168.56.1"]
    opener.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    assert [call[0] for call in handle.method_calls] == ["connect", "getsockname"]


def test_the_page_offers_a_code_for_each_address():
    shown = invitation(["http://10.0.0.23:1/?key=k", "http://192.168.56.1:1/?key=k"])
    assert shown.count('class="qr"') == 2 and "firewall" in shown


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.parametrize("taken", ["127.0.0.1", "0.0.0.0"])
def test_a_port_must_be_free_on_both_addresses(monkeypatch, taken, phone):
    def as_on_macos(address, port):
        if (address, port) == (taken, server.FIRST_PORT):
            raise OSError(errno.EADDRINUSE, "in use")
        return port

    monkeypatch.setattr(server, "_bound", as_on_macos)
    assert server.free_port(None, phone) == server.FIRST_PORT + 1


def test_a_port_in_use_gets_a_sentence():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="is in use"):
        launch(taken.getsockname()[1], phone=False)


def test_the_terminal_shows_the_link_and_its_code(capsys):
    server.print_links("http://localhost:1/?key=k", ["http://192.168.1.20:1/?key=k"], phone=True)
    printed = capsys.readouterr().out
    assert "http://192.168.1.20:1/?key=k" in printed and "█" in printed and "firewall" in printed
    assert all(line.startswith("\x1b[97;40m") for line in printed.splitlines() if "█" in line)  # on any background


def test_the_code_is_whole_on_a_console_without_block_characters(monkeypatch):
    link, console = "http://192.168.1.20:1/?key=k", io.TextIOWrapper(io.BytesIO(), "cp1252", "backslashreplace")
    monkeypatch.setattr(sys, "stdout", console)
    server.print_links("http://localhost:1/?key=k", [link], phone=True)
    in_reverse_video = io.StringIO()
    segno.make(link, micro=False).terminal(in_reverse_video)
    printed = console.buffer.getvalue().decode("cp1252").replace("\x1b[97;40m", "")
    assert all(line in printed for line in in_reverse_video.getvalue().splitlines())


def test_no_usage_statistics_are_sent():
    assert server.SETTINGS["browser.gatherUsageStats"] is False
