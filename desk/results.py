"""What the pages show is worked out in the background, and kept until the project changes."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf
from threading import Lock
from typing import Any, Generic, TypeVar

from ..files.errors import ChangedError
from ..files.worker import meanwhile

T = TypeVar("T")
_MOST_KEPT, _READERS = 40, 8
# A database that was busy may be free by now.
_FAILURE_SECONDS = 10


@dataclass(frozen=True)
class Result(Generic[T]):
    _future: Future[T]
    _deadline: float

    @cached_property
    def ready(self) -> bool:
        """It waits for as long as the page can."""
        with suppress(TimeoutError, CancelledError):
            self._future.exception(max(0, self._deadline - time.monotonic()))
            return True
        return False

    @property
    def error(self) -> BaseException | None:
        return self._future.exception(0)

    @property
    def value(self) -> T:
        return self._future.result(0)

    def wait(self) -> T:
        """However long it takes, as for a download."""
        try:
            return self._future.result()
        except CancelledError:
            raise ChangedError("The project changed while this was being worked out.") from None


@dataclass
class _Entry:
    future: Future[Any]
    lifetime: float
    expires: float = inf

    def note_end(self, future: Future[Any]) -> None:
        failed = future.cancelled() or future.exception()
        self.expires = time.monotonic() + (_FAILURE_SECONDS if failed else self.lifetime)


class Results:
    def __init__(self) -> None:
        self._readers, self._statistics = ThreadPoolExecutor(_READERS), ThreadPoolExecutor(1)
        self._entries: dict[Hashable, _Entry] = {}
        self._revision: Hashable = None
        self._lock = Lock()

    def get(
        self,
        revision: Hashable,
        key: Hashable,
        work: Callable[[], T],
        in_worker: bool = False,
        lifetime: float = inf,
    ) -> Future[T]:
        """Work of seconds goes `in_worker`, a process that cannot slow the pages down.

        With no `revision`, it goes on with what was begun for the latest page.
        """
        with self._lock:
            if revision not in (None, self._revision):
                self._revision = revision
                self._keep_only(0)
            entry = self._entries.pop(key, None)
            if entry is None or entry.expires < time.monotonic():
                entry = _Entry(self._begin(work, in_worker), lifetime)
                entry.future.add_done_callback(entry.note_end)
            self._entries[key] = entry
            self._keep_only(_MOST_KEPT)
            return entry.future

    def forget(self) -> None:
        with self._lock:
            self._keep_only(0)

    def close(self) -> None:
        for pool in (self._readers, self._statistics):
            pool.shutdown(wait=False, cancel_futures=True)

    def _begin(self, work: Callable[[], T], in_worker: bool) -> Future[T]:
        if in_worker:
            return self._statistics.submit(lambda: meanwhile(work).result())
        return self._readers.submit(work)

    def _keep_only(self, number: int) -> None:
        while len(self._entries) > number:
            self._entries.pop(next(iter(self._entries))).future.cancel()
