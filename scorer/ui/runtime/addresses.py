"""This computer's addresses on the home network, found without sending anything."""

import os
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# By the adapter's name on Linux and macOS, and by its description on Windows.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|tunnel|wireguard|tailscale|zerotier|nordlynx", re.IGNORECASE)
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vmnet|vnic|vbox|lx[cd])|virtual|vmware|hyper-v", re.IGNORECASE)
_ELSEWHERE = "192.0.2.1", 9  # kept for documentation by RFC 5737, so only the default route leads there


def home_addresses() -> list[str]:
    """Addresses that a phone might reach, the likeliest first. SCORER_ADDRESS overrules the search."""
    if named := os.environ.get("SCORER_ADDRESS", "").replace(",", " ").split():
        return named
    return ranked(_adapters(), _route_out())


def ranked(adapters: Iterable[tuple[str, str]], route_out: str | None = None) -> list[str]:
    """Of (name, address) pairs: the one on the route out, then real adapters, then home routers' ranges.

    A VPN takes over the route out, though no phone is on it, so tunnels come last.
    """

    def rank(adapter: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = adapter
        tunnel, virtual = bool(_TUNNEL.search(name)), bool(_VIRTUAL.search(name))
        return tunnel, str(address) != route_out, virtual, not address.is_private, address.packed[0] != 192

    found = [(name, IPv4Address(address)) for name, address in adapters]
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    return list(dict.fromkeys(str(address) for _, address in sorted(usable, key=rank)))


def _adapters() -> list[tuple[str, str]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [(adapter.nice_name, ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]


def _route_out() -> str | None:
    """Our address on the default route. Connecting a UDP socket only consults the routing table."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            handle.connect(_ELSEWHERE)
            return str(handle.getsockname()[0])
    except OSError:
        return None
