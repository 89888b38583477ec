"""This computer's addresses on the home network, found without sending anything."""

import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def home_addresses() -> list[str]:
    """IPv4 addresses that a phone might reach, the likeliest first."""
    return ranked(_interfaces())


def ranked(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (name, address) pairs: real interfaces before virtual ones, and home routers' ranges before others."""
    usable = [(name, IPv4Address(address)) for name, address in interfaces]
    usable = [(name, address) for name, address in usable if not (address.is_loopback or address.is_link_local)]
    usable.sort(key=lambda one: (one[0].startswith(_VIRTUAL), not one[1].is_private, one[1].packed[0] != 192))
    return list(dict.fromkeys(str(address) for _, address in usable))


def _interfaces() -> list[tuple[str, str]]:
    found = []
    if sys.platform == "win32":
        with suppress(OSError):  # Windows answers for its own name from the list of adapters
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # it has no IPv4 address
                    answer = fcntl.ioctl(handle, get_address, name.encode().ljust(40, b"\0"))
                    found.append((name, socket.inet_ntoa(answer[20:24])))
    return found
