"""Where a request came from."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "unknown"


def address_of(request: HttpRequest) -> str:
    """Each proxy appends to X-Forwarded-For. Whatever stands further left, the client wrote."""
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.META.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    proxies = settings.CASINO_TRUSTED_PROXIES
    claimed = hops[-1 - proxies] if proxies < len(hops) else peer
    return _tidied(claimed) or _tidied(peer) or UNKNOWN


def network_of(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    address = address_of(request)
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def _tidied(text: str) -> str | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return str(address.ipv4_mapped or address if isinstance(address, IPv6Address) else address)
