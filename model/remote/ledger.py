"""Every reply that was paid for, by the version of its prompt and by use."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from ...corpus.scheme import Answer
from ...files.errors import SynesthError
from .replies import Outcome, Reply

_TABLE = """CREATE TABLE IF NOT EXISTS replies (
    version TEXT, use TEXT, outcome TEXT NOT NULL, probabilities TEXT, text TEXT NOT NULL,
    prompt_tokens INTEGER, reply_tokens INTEGER, received_at TEXT NOT NULL,
    PRIMARY KEY (version, use))"""
_READ = """SELECT use, outcome, probabilities, text, prompt_tokens, reply_tokens FROM replies
    WHERE version = ? AND use IN (SELECT value FROM json_each(?))"""


class Ledger:
    def __init__(self, folder: Path, version: str) -> None:
        self._file, self._version = folder / "replies.sqlite", version

    def load(self, uses: Iterable[str]) -> dict[str, Reply]:
        if not self._file.exists():
            return {}
        with self._open() as connection:
            rows = connection.execute(_READ, (self._version, json.dumps(list(uses)))).fetchall()
        return {
            use: Reply(
                Outcome(outcome),
                odds and {Answer(a): p for a, p in json.loads(odds).items()},
                *rest,
            )
            for use, outcome, odds, *rest in rows
        }

    def add(self, use: str, reply: Reply) -> None:
        odds = reply.probabilities and json.dumps(reply.probabilities)
        now = datetime.now(UTC).isoformat(timespec="seconds")
        said = reply.outcome.value, odds, reply.text, reply.prompt_tokens, reply.reply_tokens
        with self._open() as connection:
            row = self._version, use, *said, now
            connection.execute("INSERT OR REPLACE INTO replies VALUES (?,?,?,?,?,?,?,?)", row)

    def forget_unanswered(self) -> None:
        with self._open() as connection:
            statement = "DELETE FROM replies WHERE version = ? AND probabilities IS NULL"
            connection.execute(statement, (self._version,))

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own each time, since several threads write."""
        try:
            with closing(sqlite3.connect(self._file, timeout=60)) as connection, connection:
                connection.execute(_TABLE)
                yield connection
        except sqlite3.Error as error:
            raise SynesthError(
                f"Cannot keep replies in {self._file} ({error}). Check the free disk space. If the "
                "file is damaged, move it away, and its sentences will be asked again."
            ) from None
