"""Where a request may be sent. Whoever gives an address must not reach the server's own network."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings

from games.core.refusals import Malformed

MAX_URL_LENGTH = 1000

_HOST = re.compile(rb"[\w.:-]{1,253}")
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python's `is_global` passes some of these, and which ones depends on its version.
_SPECIAL = [
    ip_network(one)
    for one in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def check_address(host: str, address: str) -> None:
    """Judges one address that the host has."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and (ip.ipv4_mapped or ip in _NAT64):
        ip = IPv4Address(ip.packed[-4:])
    if not (_is_public(ip) or _is_listed(host, ip)):
        detail = f"{ip} is not a public address, and CASINO_WEBHOOK_PRIVATE_HOSTS does not list it."
        raise Malformed("private_address", detail, "url")


def check_url(text: str) -> None:
    """Asks no name server: what a name leads to is judged whenever it is used."""
    try:
        url = httpx.URL(text)
        named = bool(url.host and _HOST.fullmatch(url.raw_host))
        fits = named and url.scheme in ("http", "https") and 0 < _port(url) < 2**16
    except (httpx.InvalidURL, ValueError):
        fits = False
    if not fits or url.userinfo or len(text) > MAX_URL_LENGTH or text.split() != [text]:
        detail = (
            f"Give an http or https address of at most {MAX_URL_LENGTH:,} characters, "
            "with no username or password in it."
        )
        raise Malformed("invalid_url", detail, "url")
    if url.host.rstrip(".").rpartition(".")[2] == "localhost":
        check_address(url.host, "127.0.0.1")
    with suppress(OSError):
        permitted_addresses(url, socket.AI_NUMERICHOST)


def permitted_addresses(url: httpx.URL, flags: int = 0) -> list[str]:
    """Connect to one of these and never to the name, which might then lead somewhere else."""
    permitted, refusals = [], []
    for *_, (address, *_) in socket.getaddrinfo(
        url.raw_host, _port(url), type=socket.SOCK_STREAM, flags=flags
    ):
        try:
            check_address(url.host, str(address))
            permitted.append(str(address))
        except Malformed as refusal:
            refusals.append(refusal)
    if not permitted:
        raise refusals[0]
    return permitted


def _port(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    routed = ip.version == 4 or ip in _GLOBAL_UNICAST
    return routed and ip.is_global and not (ip.is_multicast or any(ip in one for one in _SPECIAL))


def _is_listed(host: str, ip: IPv4Address | IPv6Address) -> bool:
    for entry in map(str.strip, settings.CASINO_WEBHOOK_PRIVATE_HOSTS):
        with suppress(ValueError):
            if entry.lower() == host or ip in ip_network(entry, strict=False):
                return True
    return False
