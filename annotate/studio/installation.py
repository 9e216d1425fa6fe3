"""Installing the Label Studio server, once for each user of the computer.

It has an environment of its own because it would downgrade numpy and the SDK in ours.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from ...files.errors import SynesthError
from ...files.progress import Progress
from ...files.user_cache import user_cache
from .settings import DATABASE, environment, write_settings

VERSION = "1.23.2"

_NEWEST_PYTHON = (3, 14)
# On Python 3.14, the django-environ that the server pins cannot be imported, and the numpy that its
# OpenCV allows would have to be compiled.
_OVERRIDES = "django-environ==0.11.2\nnumpy>=2.3.2,<3\n"
# Replaying the server's 400 migrations takes over a minute. Its models give the same tables in
# seconds: benchmarks/server_start.py compares the two, and must be run for a new VERSION.
_CREATE_TABLES = """
from label_studio.server import _setup_env

_setup_env()

import core.urls  # some models are imported only by their views
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.test.utils import override_settings

loader, recorder = MigrationLoader(None, replace_migrations=False), MigrationRecorder(connection)
with override_settings(MIGRATION_MODULES=dict.fromkeys(loader.migrated_apps)):
    call_command("migrate", run_syncdb=True, skip_checks=True, verbosity=0)
recorder.ensure_schema()
with transaction.atomic():
    squashed = {old for new in loader.disk_migrations.values() for old in new.replaces}
    for app, name in sorted({*loader.disk_migrations, *squashed}):
        recorder.record_applied(app, name)
"""


@dataclass(frozen=True)
class Installation:
    python: Path
    database: Path
    """An empty one, for each project to copy."""


def installed_server(progress: Progress) -> Installation:
    """The server, which is installed first if need be."""
    home = user_cache()
    folder, log = home / f"label-studio-{VERSION}", home / "install.log"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed, finished = Installation(python, folder / DATABASE), folder / "installed"
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "install.lock"):
        # The Python that made it may be gone, upgraded, or one that it cannot run on.
        if not (finished.exists() and _run([python, "-I", "-c", "import environ, django"], log)):
            log.write_bytes(b"")
            _create_environment(folder, log)
            progress(f"Installing Label Studio {VERSION} (once: 1 GB, a minute or two)", 0, 0)
            _install(python, home / "downloads", log)
            finished.touch()
        if not installed.database.exists():
            progress("Preparing Label Studio (once)", 0, 0)
            _create_database(installed, log)
    return installed


def _create_environment(folder: Path, log: Path) -> None:
    newest = ".".join(map(str, _NEWEST_PYTHON))
    # Given a version, uv finds such a Python on the computer or downloads one.
    base = sys.executable if sys.version_info[:2] <= _NEWEST_PYTHON else f">=3.11,<={newest}"
    shutil.rmtree(folder, ignore_errors=True)
    if not _run(_uv("venv", "--no-project", "--no-cache", "--python", base, folder), log):
        raise SynesthError(
            f"Label Studio {VERSION} runs on Python 3.11 to {newest}, and no environment could be "
            f"made with one; the reason is at the end of {log}. Install Python {newest}, and run "
            "`synesth-corpus studio up` again."
        )


def _install(python: Path, downloads: Path, log: Path) -> None:
    package = f"label-studio=={VERSION}"
    uv = _uv("pip", "install", "--python", python, "--cache-dir", downloads, package)
    attempts: list[list[str | Path]]
    if sys.version_info >= (3, 14):
        # Named from where uv runs, since it splits this option at spaces.
        (log.parent / "overrides.txt").write_text(_OVERRIDES, encoding="utf-8")
        attempts = [[*uv, "--overrides", "overrides.txt"]]
    else:
        # uv is several times as quick, but only pip knows of a mirror named in pip's settings.
        attempts = [uv, [sys.executable, "-m", "pip", "--python", python, "install", package]]
    if not any(_run(command, log) for command in attempts):
        raise SynesthError(
            f"Could not install Label Studio; the reason is at the end of {log}. Check the "
            "network and the free disk space, and run `synesth-corpus studio up` again."
        )
    shutil.rmtree(downloads, ignore_errors=True)


def _create_database(installed: Installation, log: Path) -> None:
    with tempfile.TemporaryDirectory(dir=installed.database.parent) as scratch:
        data = Path(scratch)
        write_settings(data)
        if not _run([installed.python, "-c", _CREATE_TABLES], log, environment(data), data):
            raise SynesthError(f"Label Studio cannot start. The reason is at the end of {log}.")
        (data / DATABASE).replace(installed.database)


def _uv(*arguments: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", "uv", "--system-certs", *arguments]


def _run(
    command: list[str | Path],
    log: Path,
    variables: Mapping[str, str] | None = None,
    folder: Path | None = None,
) -> bool:
    # Our own pins and paths must not bind the server's packages.
    ours = ("PIP_CONSTRAINT", "UV_CONSTRAINT", "PYTHONPATH")
    variables = variables or {k: v for k, v in os.environ.items() if k not in ours}
    with log.open("ab") as output:
        try:
            code = subprocess.call(
                command, stdout=output, stderr=output, env=variables, cwd=folder or log.parent
            )
        except OSError:
            return False
    return code == 0
