"""This server's address: the Host names that it accepts, and the origin that a friend can reach."""

import socket
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import ip_address
from urllib.parse import urlsplit

_WILDCARD_HOSTS = ("0.0.0.0", "::")
_DEFAULT_PORTS = {"http": 80, "https": 443}


def parse_origin(url: str) -> str:
    """Return the origin of `url` as a browser writes it. Raises `ValueError` if `url` has more than that."""
    parts = urlsplit(url.strip())
    if parts.scheme not in _DEFAULT_PORTS or not parts.hostname or parts.username:
        raise ValueError("it must be written like https://cribbage.example.org")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("it cannot have a path, so give the game a name or a port of its own")
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{_format_host(parts.hostname.encode('idna').decode())}{port}"


def _format_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_ip(name: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(name))
    return False


def _is_loopback(name: str) -> bool:
    return ip_address(name).is_loopback if _is_ip(name) else name == "localhost"


def parse_host_name(host_header: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host_header}").hostname or ""
    return ""


@dataclass(frozen=True)
class ServerAddress:
    host: str
    port: int
    public_origin: str | None = None

    @property
    def is_local_only(self) -> bool:
        return _is_loopback(self.host) and not self.public_origin

    @property
    def local_origin(self) -> str:
        """For a browser on this computer."""
        return (
            f"http://{'127.0.0.1' if self.host in _WILDCARD_HOSTS else _format_host(self.host)}:{self.port}"
        )

    @cached_property
    def _host_names(self) -> set[str]:
        names = {self.host.lower(), urlsplit(self.public_origin or "").hostname or "localhost"}
        if not _is_loopback(self.host):
            host_name = socket.gethostname().lower()
            names |= {host_name, *(f"{host_name.partition('.')[0]}{end}" for end in ("", ".local", ".lan"))}
        return names

    def is_allowed_host(self, host_header: str) -> bool:
        """Guards against DNS rebinding: another site can point its name here, but not a bare address."""
        name = parse_host_name(host_header)
        return (
            name in self._host_names or _is_loopback(name) or (_is_ip(name) and not _is_loopback(self.host))
        )

    def get_shareable_origin(self, request_origin: str | None = None) -> str:
        """Return the origin to put in a link, given the `request_origin` that the host's own browser used."""
        if self.public_origin:
            return self.public_origin
        if request_origin and (
            _is_loopback(self.host) or not _is_loopback(urlsplit(request_origin).hostname or "")
        ):
            return request_origin
        return (
            f"http://{_get_lan_address()}:{self.port}" if self.host in _WILDCARD_HOSTS else self.local_origin
        )


def _get_lan_address() -> str:
    # Connecting a UDP socket sends nothing; it only asks which of this computer's addresses would be used.
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()
