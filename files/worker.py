"""Other processes, for slow work that needs nothing but its arguments.

Unlike multiprocessing, loky needs no `__main__` guard in a user's script or notebook.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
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
        with using_workers():
            return self._future.result()


def meanwhile(function: Callable[_P, _T], *arguments: _P.args, **named: _P.kwargs) -> Pending[_T]:
    """Begin a call in the worker. It must store nothing, since its command may yet fail."""
    from loky import get_reusable_executor

    if is_worker():
        done: Future[_T] = Future()
        done.set_result(function(*arguments, **named))
        return Pending(done)
    with using_workers():
        worker = get_reusable_executor(
            1, timeout=_IDLE_SECONDS, initializer=serve, initargs=(os.getpid(),)
        )
        return Pending(worker.submit(function, *arguments, **named))


def is_worker() -> bool:
    """One in a user's own pool may start no process, or would wait for it on leaving."""
    return multiprocessing.parent_process() is not None


@contextmanager
def using_workers() -> Iterator[None]:
    """For starting them and waiting for them."""
    # Otherwise a new Python imports from the current folder first, and runs a user's `random.py`.
    was_safe = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = was_safe or "1"
    try:
        yield
    except BrokenExecutor:
        raise SynesthError(
            "A worker process was ended, perhaps for lack of memory. Run the command again."
        ) from None
    finally:
        if not was_safe:
            os.environ.pop("PYTHONSAFEPATH", None)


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
