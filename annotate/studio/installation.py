"""Installing the Label Studio server, once for each user of the computer.

It has an environment of its own because it would downgrade numpy and the SDK in ours.
"""

import os
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from ...corpus.errors import SynesthError
from ...corpus.progress import Progress

VERSION = "1.23.2"


def server_python(progress: Progress) -> Path:
    """The interpreter that has the server, which is installed first if need be."""
    home = Path(os.environ.get("SYNESTH_CACHE") or user_cache_path("synesth-corpus")).absolute()
    folder = home / f"label-studio-{VERSION}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    finished = folder / "installed"
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "install.lock"):
        if not (finished.exists() and python.exists()):
            progress(f"Installing Label Studio {VERSION} (once: 1 GB, a few minutes)", 0, 0)
            log = home / "install.log"
            _run([sys.executable, "-m", "venv", "--clear", str(folder)], log)
            _run([str(python), "-m", "pip", "install", f"label-studio=={VERSION}"], log)
            finished.touch()
    return python


def _run(command: list[str], log: Path) -> None:
    # Our own pins and paths must not bind the server's packages.
    ours = ("PIP_CONSTRAINT", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if name not in ours}
    with log.open("wb") as output:
        done = subprocess.run(command, stdout=output, stderr=output, env=environment, check=False)
    if done.returncode:
        raise SynesthError(
            f"Could not install Label Studio; the reason is at the end of {log}. "
            "Check the network and the free disk space, and run `synesth-corpus studio up` again."
        )
