"""The server's address and every secret, in one file that only its owner can read."""

import json
import secrets
from dataclasses import dataclass, field
from pathlib import Path

from ...files.errors import SynesthError
from ...files.json_values import parse_json
from ...files.writing import replacing

# Nothing that is misread on paper: no 0, o, 1, l or i.
_LEGIBLE = "abcdefghjkmnpqrstuvwxyz23456789"


def file_in(folder: Path) -> Path:
    return folder / "secrets.json"


def new_password() -> str:
    return "-".join("".join(secrets.choice(_LEGIBLE) for _ in range(4)) for _ in range(3))


@dataclass
class Credentials:
    team_url: str | None = None
    """Set while the project uses a team's server instead of the private one."""
    team_token: str | None = field(default=None, repr=False)
    without_guard: bool = False
    """Whether the lead has accepted a team's server that lacks the guard."""
    port: int | None = None
    lan_address: str | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    passwords: dict[str, str] = field(default_factory=dict, repr=False)
    """By login, for the accounts that we made."""

    @property
    def url(self) -> str | None:
        """Where this computer reaches the server."""
        return self.team_url or (f"http://127.0.0.1:{self.port}" if self.port else None)

    @property
    def public_url(self) -> str | None:
        """Where annotators reach it."""
        if self.lan_address and not self.team_url:
            return f"http://{self.lan_address}:{self.port}"
        return self.url

    @classmethod
    def load(cls, folder: Path) -> "Credentials":
        path = file_in(folder)
        if not path.exists():
            return cls()
        try:
            stored = parse_json(path.read_text(encoding="utf-8"))
            return cls(
                team_url=stored["team_url"],
                team_token=stored["team_token"],
                # Releases that knew no guard connected without one.
                without_guard=stored.get("without_guard", bool(stored["team_url"])),
                port=stored["port"],
                lan_address=stored["lan_address"],
                token=stored["token"],
                passwords=stored["passwords"],
            )
        except (ValueError, TypeError, KeyError):
            raise SynesthError(f"{path} is damaged. Put back an earlier copy of it.") from None

    def save(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
        stored = {
            "team_url": self.team_url,
            "team_token": self.team_token,
            "without_guard": self.without_guard,
            "port": self.port,
            "lan_address": self.lan_address,
            "token": self.token,
            "passwords": self.passwords,
        }
        with replacing(file_in(folder), private=True) as draft:
            draft.write_text(json.dumps(stored, indent=2), encoding="utf-8")
