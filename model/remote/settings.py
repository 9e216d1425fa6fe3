"""What is kept of each language model: a file in `models/remote/`, with no key and no consent."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ...files.display.wording import quoted
from ...files.errors import SynesthError
from ...files.json_values import parse_json
from ...files.writing import write_text
from .address import Address

KIND = "language"
DEFAULT_PARALLEL, MOST_PARALLEL = 4, 64
DEFAULT_EXAMPLES, MOST_EXAMPLES = 16, 200

_FORMAT = 1
_NAME = re.compile(r"\w[\w.-]{0,59}")


@dataclass(frozen=True)
class Dialect:
    """How a server must be asked, as far as its replies have shown."""

    rejected: frozenset[str] = frozenset()
    """The parameters that it does not take."""
    reasons: bool = False
    """Whether the model thinks before it answers, and so needs room for a long reply."""


@dataclass(frozen=True)
class Settings:
    name: str
    address: Address
    served_as: str
    created_at: str
    key_env: str | None = None
    """The environment variable that holds the key. No other is ever sent."""
    parallel: int = DEFAULT_PARALLEL
    most_examples: int = DEFAULT_EXAMPLES
    examples: tuple[str, ...] = ()
    """The ids of the uses in its prompt. Their sentences stay in the project's database."""
    dialect: Dialect = Dialect()
    token_scale: float | None = None
    """The server's count of the trial request's tokens, over our estimate."""
    reply_tokens: int | None = None
    """In the reply to that request."""

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise SynesthError(
                f"{self.name!r} cannot be a model's name. Use up to 60 letters, digits, dots and "
                "hyphens, such as my-llm. The server's own name for it goes after --served-as."
            )
        if not (self.served_as and self.served_as.isprintable()):
            raise SynesthError("Give the server's own name for the model after --served-as.")
        if not (1 <= self.parallel <= MOST_PARALLEL and 0 <= self.most_examples <= MOST_EXAMPLES):
            raise SynesthError(
                f"--parallel is from 1 to {MOST_PARALLEL}, and --examples from 0 to {MOST_EXAMPLES}."
            )
        variable = self.key_env
        if variable and not (variable in os.environ or re.fullmatch(r"[A-Z_][A-Z0-9_]*", variable)):
            raise SynesthError(
                "--key-env takes the name of an environment variable, such as OPENAI_API_KEY, and "
                "never the key itself."
            )

    @property
    def command(self) -> str:
        """The one that adds this model again."""
        words = [quoted(self.name), "--url", quoted(self.address.url)]
        words += ["--served-as", quoted(self.served_as)]
        words += ["--key-env", quoted(self.key_env)] * bool(self.key_env)
        words += ["--parallel", str(self.parallel)] * (self.parallel != DEFAULT_PARALLEL)
        words += ["--examples", str(self.most_examples)] * (self.most_examples != DEFAULT_EXAMPLES)
        return f"synesth-corpus model add {' '.join(words)}"


def folder_in(models: Path) -> Path:
    return models / "remote"


def find(models: Path, name: str) -> Settings | None:
    """Letter case does not count."""
    file = _file(models, name)
    return _read(file) if _NAME.fullmatch(name) and file.is_file() else None


def load_all(models: Path) -> list[Settings]:
    """Oldest first."""
    found = map(_read, folder_in(models).glob("[!.]*.json"))
    return sorted(found, key=lambda settings: (settings.created_at, settings.name))


def save(models: Path, settings: Settings) -> None:
    stored = {
        "format": _FORMAT,
        "name": settings.name,
        "url": settings.address.url,
        "served_as": settings.served_as,
        "created_at": settings.created_at,
        "key_env": settings.key_env,
        "parallel": settings.parallel,
        "most_examples": settings.most_examples,
        "examples": settings.examples,
        "rejected": sorted(settings.dialect.rejected),
        "reasons": settings.dialect.reasons,
        "token_scale": settings.token_scale,
        "reply_tokens": settings.reply_tokens,
    }
    folder_in(models).mkdir(parents=True, exist_ok=True)
    write_text(_file(models, settings.name), json.dumps(stored, ensure_ascii=False, indent=1))


def remove(models: Path, name: str) -> None:
    _file(models, name).unlink()


def _file(models: Path, name: str) -> Path:
    return folder_in(models) / f"{name.casefold()}.json"


def _read(file: Path) -> Settings:
    try:
        stored = parse_json(file.read_text(encoding="utf-8-sig"))
        if stored["format"] > _FORMAT:
            raise ValueError("a newer synesth-corpus wrote it")
        return Settings(
            file.stem if stored["name"].casefold() != file.stem else stored["name"],
            Address.parse(stored["url"]),
            stored["served_as"],
            stored["created_at"],
            stored["key_env"],
            stored["parallel"],
            stored["most_examples"],
            tuple(stored["examples"]),
            Dialect(frozenset(stored["rejected"]), stored["reasons"]),
            stored["token_scale"],
            stored["reply_tokens"],
        )
    except (ValueError, KeyError, TypeError, AttributeError, SynesthError) as error:
        raise SynesthError(
            f"Cannot read {file} ({error}). Delete it, and run `synesth-corpus model add` again."
        ) from None
