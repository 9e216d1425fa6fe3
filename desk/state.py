"""What one desk holds while it is open."""

import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock, Timer

from ..files.errors import SynesthError
from ..workflows import Doubt, Project, back_up
from ..workflows.project import desk_folder
from .jobs import Jobs
from .results import Results

_PAUSE_SECONDS = 30


class Desk:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.results = Results()
        self.jobs = Jobs(after_each=self.results.forget)
        self.doubts: dict[str, Doubt] = {}
        """The model's latest, by id."""
        self._backup: Timer | None = None
        self._lock = Lock()
        self._drafts = desk_folder(project).absolute() / "drafts"

    def backing_up_later(self, change: Callable[[], object]) -> object:
        """A large project's backup takes seconds, so one is made when a run of changes pauses."""
        result = change()
        with self._lock:
            if self._backup:
                self._backup.cancel()
            self._backup = Timer(_PAUSE_SECONDS, self._back_up)
            self._backup.daemon = True
            self._backup.start()
        return result

    def new_folder(self) -> Path:
        """For a download or an upload. It goes when the desk is closed."""
        self._drafts.mkdir(0o700, parents=True, exist_ok=True)
        return Path(mkdtemp(dir=self._drafts))

    def close(self) -> None:
        self.results.close()
        shutil.rmtree(self._drafts, ignore_errors=True)
        if self._backup:
            self._backup.cancel()
            back_up(self.project)

    def _back_up(self) -> None:
        due = self._backup
        try:
            back_up(self.project)
        except (SynesthError, OSError) as error:
            self.jobs.note_failure("backup", error)
        else:
            with self._lock:
                if self._backup is due:
                    self._backup = None
