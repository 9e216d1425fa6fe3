"""Where a server is, and whether that is this computer."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from ...files.errors import SynesthError

_PORTS = {"http": 80, "https": 443}
# Narrow, so that no other parser could take the address for another.
_HOST, _PATH = re.compile(r"[a-z0-9._-]+|[0-9a-f:.]+"), re.compile(r"[\w./~%:-]*", re.ASCII)


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    port: int
    path: str

    @classmethod
    def parse(cls, url: str) -> "Address":
        """No message repeats the URL, which may hold a secret."""
        if re.search(r"[@?#]|/sk-", url):
            raise SynesthError(
                "The address must hold no password, key or query, since it is stored and shown. "
                "Put the key in an environment variable, and name that with --key-env."
            )
        try:
            parts = urlsplit(url.strip())
            host, port = parts.hostname or "", parts.port or _PORTS[parts.scheme]
            if not (parts.scheme in _PORTS and _HOST.fullmatch(host)):
                raise ValueError
            if not _PATH.fullmatch(parts.path):
                raise ValueError
        except (ValueError, KeyError):
            raise SynesthError(
                "That is not a server's address. Give one that begins with http:// or https://, "
                "such as http://localhost:11434/v1."
            ) from None
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return cls(parts.scheme, host, port, path or "/v1")

    @property
    def origin(self) -> str:
        """The scheme, host and port: what the lead agrees to."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}" + f":{self.port}" * (self.port != _PORTS[self.scheme])

    @property
    def url(self) -> str:
        return self.origin + self.path

    @property
    def is_this_computer(self) -> bool:
        """Judged by how it is written. Any other name may lead elsewhere tomorrow."""
        try:
            number = ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return number.is_loopback or number.is_unspecified
