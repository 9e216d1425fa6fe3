"""What a button does runs in a thread of its own, so that it goes on when its tab is closed."""

import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import datetime
from threading import Event, Lock, Thread, get_ident
from typing import Any

from ..files.errors import SynesthError
from ..files.progress import Progress
from ..workflows.teamwork import past_pulls

Work = Callable[[Progress], object]


@dataclass(eq=False)
class Job:
    kind: str
    """Its macro in `notices.html` tells of it."""
    back: str
    then: str
    """The pages to go to if it fails, and if it does not."""
    number: int = 0
    began: datetime = field(default_factory=datetime.now)
    task: tuple[str, int, int] = ("", 0, 0)
    result: Any = None
    error: Exception | None = None
    pulls: list[Any] = field(default_factory=list)
    """What it pulled, which stands even if it then failed."""
    warnings: list[str] = field(default_factory=list)
    """What the command would have printed beside its result."""
    ended: Event = field(default_factory=Event)
    told: bool = False

    def report(self, task: str, done: int, total: int) -> None:
        self.task = task, done, total


class _Warnings(logging.Handler):
    """Gathers those that the workflows log in this thread."""

    def __init__(self) -> None:
        super().__init__()
        self._logger, self._thread = logging.getLogger("synesth_corpus"), get_ident()
        self._found: list[str] = []

    def __enter__(self) -> list[str]:
        self._logger.addHandler(self)
        return self._found

    def __exit__(self, *_: object) -> None:
        self._logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if (record.thread, record.levelno) == (self._thread, logging.WARNING):
            self._found.append(record.getMessage())


class Jobs:
    def __init__(self, after_each: Callable[[], None]) -> None:
        self.all: list[Job] = []
        self._by_press: dict[Hashable, Job] = {}
        self._after_each, self._lock = after_each, Lock()

    def start(self, press: Hashable, job: Job, work: Work) -> Job:
        """The same `press`, as in a double click, gives the job that it has already started."""
        with self._lock:
            if (earlier := self._by_press.get(press)) and not earlier.error:
                return earlier
            job.number, self._by_press[press] = len(self.all), job
            self.all.append(job)
        # Every workflow can be cut off at any point, so closing the desk need not wait for one.
        Thread(target=self._run, args=(job, work), daemon=True).start()
        return job

    def note_failure(self, kind: str, error: Exception) -> None:
        """Of work that no button started."""
        with self._lock:
            self.all.append(job := Job(kind, "", "", len(self.all), error=error))
            job.ended.set()

    def _run(self, job: Job, work: Work) -> None:
        try:
            with past_pulls.gathered() as job.pulls, _Warnings() as job.warnings:
                job.result = work(job.report)
        except Exception as error:
            job.error = error
            if not isinstance(error, SynesthError | OSError):
                logging.getLogger(__name__).exception("%s failed.", job.kind)
        self._after_each()
        job.ended.set()
