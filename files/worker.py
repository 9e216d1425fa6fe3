"""A second process, for slow work that needs nothing but its arguments."""

import atexit
import gc
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar

from .errors import SynesthError

_P = ParamSpec("_P")
_T = TypeVar("_T", covariant=True)

# A script or notebook that calls again within this time does not wait for a new process.
_IDLE_SECONDS = 300


@dataclass(frozen=True)
class Pending(Generic[_T]):
    _future: Future[_T]

    def result(self) -> _T:
        try:
            return self._future.result()
        except BrokenExecutor:
            raise SynesthError(
                "A worker process was ended, perhaps for lack of memory. Run the command again."
            ) from None


def meanwhile(function: Callable[_P, _T], *arguments: _P.args, **named: _P.kwargs) -> Pending[_T]:
    """Begin a call in the worker. It must store nothing, since its command may yet fail."""
    from loky import get_reusable_executor

    worker = get_reusable_executor(
        1, timeout=_IDLE_SECONDS, initializer=serve, initargs=(os.getpid(),)
    )
    return Pending(worker.submit(function, *arguments, **named))


def serve(parent: int) -> None:
    """The parent handles Ctrl-C. If it is killed it cannot stop its worker, which watches it."""
    import psutil

    def end_with_parent() -> None:
        # It may have ended already, or stay a zombie while its own parent waits on our pipes.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # As in a command: searching for cycles is slow, during the work and on leaving.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
