"""A cache of the frozen encoder's vectors, which makes retraining a matter of seconds."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from ...corpus.occurrences import Marked
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from .encoder import FrozenEncoder, Vectors, Window

# Each takes 6 KB, so the file stays near 250 MB.
MOST_VECTORS = 40_000


class VectorCache:
    def __init__(self, path: Path | None, encoder: FrozenEncoder) -> None:
        """With no path, nothing is kept."""
        self._path = path
        self.encoder = encoder

    def vectors(self, uses: Sequence[Marked], progress: Progress = silent) -> Vectors:
        """One row for each use. Each batch is kept as it is done, so a rerun resumes."""
        windows = [Window.around(use, self.encoder.constants) for use in uses]
        with self._opened() as cache:
            found = self._fill(cache, list(dict.fromkeys(windows)), progress)
            self._trim(cache, list(found))
        return np.stack([found[window] for window in windows])

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if self._path:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path or ":memory:", timeout=120)) as cache:
                cache.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
                )
                # Its row ids rise with time. Kept apart, so that no vector is written twice.
                cache.execute("CREATE TABLE IF NOT EXISTS used (key BLOB PRIMARY KEY)")
                yield cache
        except sqlite3.Error as error:
            raise SynesthError(
                f"The cache {self._path} failed ({error}). Check the free disk space, or delete it."
            ) from None

    def _fill(
        self, cache: sqlite3.Connection, windows: list[Window], progress: Progress
    ) -> dict[Window, Vectors]:
        found = {}
        for window in windows:
            query = "SELECT vector FROM vectors WHERE key = ?"
            if row := cache.execute(query, (self._key(window),)).fetchone():
                found[window] = np.frombuffer(row[0], dtype="<f2")
        # By length, so that a batch has little padding.
        missing = sorted((w for w in windows if w not in found), key=lambda w: len("".join(w)))
        done = 0
        while done < len(missing):
            progress("Encoding", done, len(missing))
            batch = missing[done : done + self.encoder.batch_size]
            found.update(zip(batch, self.encoder.encode(batch), strict=True))
            with cache:
                rows = [
                    (self._key(window), found[window].astype("<f2").tobytes()) for window in batch
                ]
                cache.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
            done += len(batch)
        return found

    def _trim(self, cache: sqlite3.Connection, wanted: list[Window]) -> None:
        """Drop the vectors that were wanted longest ago. Those wanted now stay, however many."""
        with cache:
            keys = [(self._key(window),) for window in wanted]
            cache.executemany("INSERT OR REPLACE INTO used VALUES (?)", keys)
            (held,) = cache.execute("SELECT count(*) FROM vectors").fetchone()
            if held <= max(MOST_VECTORS, len(keys)):
                return
            # A tenth more than it must, so that this is seldom done.
            kept = max(int(0.9 * MOST_VECTORS), len(keys))
            latest = "SELECT key FROM used ORDER BY rowid DESC LIMIT ?"
            for table in ("vectors", "used"):
                cache.execute(f"DELETE FROM {table} WHERE key NOT IN ({latest})", (kept,))
        # Freed pages are used again, so only a file that was far too large need shrink.
        if held > 2 * kept:
            cache.execute("VACUUM")

    def _key(self, window: Window) -> bytes:
        precision = ["bf16"] if self.encoder.is_bf16 else []
        parts = (self.encoder.identity, *window, *precision)
        return hashlib.sha256(repr(parts).encode()).digest()[:16]
