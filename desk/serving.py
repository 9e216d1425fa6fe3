"""Opening and closing a project's desk. It has at most one, and each gets a new link."""

import json
import logging
import os
import pickle
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from ..files.errors import SynesthError
from ..files.processes import start_detached
from ..files.writing import write_bytes
from ..workflows import Project
from ..workflows.project import database_of, desk_folder

_LOOPBACK = "127.0.0.1"
_THREADS = 8
_CLOSING_SECONDS = 60


def serve(project: Project, port: int, announce: Callable[[str], None]) -> None:
    """Until Ctrl-C or `stop`."""
    # A thread that reads rows lets go of the interpreter at each, and would then wait 5 ms for it.
    sys.setswitchinterval(0.0002)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listening(project, port) as (link, server):
        announce(link)
        server.run()


@contextmanager
def listening(project: Project, port: int = 0) -> Iterator[tuple[str, Any]]:
    """The link, and the server that has yet to be run."""
    from waitress.server import create_server

    from .app import create_app
    from .gate import Gate
    from .state import Desk

    # Its messages hold the path, and so the secret. The pages log their own errors.
    logging.getLogger("waitress").setLevel(logging.CRITICAL)
    secret = secrets.token_urlsafe(24)
    with _only_desk(project), closing(Desk(project)) as desk:
        gate = Gate(app := create_app(desk), secret)
        # Now, so that the first page is as quick as the rest.
        for name in app.jinja_env.list_templates(["html"]):
            app.jinja_env.get_template(name)
        try:
            server: Any = create_server(gate, host=_LOOPBACK, port=port, threads=_THREADS)
        except OSError as error:
            raise SynesthError(
                f"Cannot listen on port {port}: {error.strerror}. Leave out --port."
            ) from None
        with closing(server):
            link = f"http://{_LOOPBACK}:{server.effective_port}/{secret}/"
            about = {"link": link, "pid": os.getpid(), "database": _database(project)}
            write_bytes(_record(project), json.dumps(about).encode(), private=True)
            yield link, server


def link_of(project: Project) -> str | None:
    """That of the desk that is open."""
    if (about := _open_desk(project)) and about["database"] != _database(project):
        raise SynesthError(
            f"This folder's desk is open on another database, {about['database']}. Close it with "
            "`synesth-corpus desk --stop`."
        )
    return str(about["link"]) if about else None


def start_in_background(project: Project, port: int) -> str:
    log = _folder(project) / "log.txt"
    with log.open("wb") as output:
        command = [sys.executable, "-P", "-m", __package__]
        process = start_detached(command, output, stdin=subprocess.PIPE)
    with process.stdin:
        pickle.dump((project, port), process.stdin)
    while not (link := link_of(project)):
        if process.poll() is not None:
            raise SynesthError(log.read_text(encoding="utf-8", errors="replace").strip())
        time.sleep(0.1)
    return link


def stop(project: Project) -> bool:
    """Returns whether one was open."""
    if about := _open_desk(project):
        psutil.Process(about["pid"]).terminate()
        with _only_desk(project, _CLOSING_SECONDS):
            pass
    return bool(about)


@contextmanager
def _only_desk(project: Project, patience: float = 1) -> Iterator[None]:
    """The system frees the lock of a killed desk, which tells its record from a live one's."""
    try:
        held = FileLock(_folder(project) / "lock").acquire(timeout=patience)
    except Timeout:
        raise SynesthError("A desk is still open on this project. Try again in a moment.") from None
    with held:
        _record(project).unlink(missing_ok=True)
        try:
            yield
        finally:
            _record(project).unlink(missing_ok=True)


def _open_desk(project: Project) -> dict[str, Any] | None:
    if not _record(project).exists():
        return None
    try:
        with FileLock(desk_folder(project) / "lock", timeout=0):
            # A killed desk's, which would pass for the next one's as soon as that has the lock.
            _record(project).unlink(missing_ok=True)
            return None
    except Timeout:
        return dict(json.loads(_record(project).read_bytes()))


def _folder(project: Project) -> Path:
    (folder := desk_folder(project)).mkdir(0o700, parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    return folder


def _record(project: Project) -> Path:
    return desk_folder(project) / "open.json"


def _database(project: Project) -> str:
    database = database_of(project)
    return str(database.path.resolve()) if database.path else database.name
