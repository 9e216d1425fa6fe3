"""The project's private Label Studio process."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import httpx
import psutil

from ...files.errors import SynesthError
from ...files.processes import start_detached
from . import guarding
from .client import new_session
from .credentials import Credentials
from .installation import Installation
from .settings import DATABASE, environment, write_settings

LEAD_LOGIN = "lead@synesth.test"

_FIRST_PORT = 8080
_START_SECONDS = 600


def is_free(port: int) -> bool:
    # Windows and macOS let us bind beside a listener on 0.0.0.0. Label Studio tests by connecting,
    # and would quietly take the next port.
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
        return False
    with socket.socket() as probe:
        if os.name != "nt":  # where it would let two servers share the port
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def first_free_port() -> int:
    return next(filter(is_free, range(_FIRST_PORT, 65536)))


def lan_address() -> str:
    """This computer's address on the local network, where it has just one."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not (ip_address(entry.address).is_loopback or ip_address(entry.address).is_link_local)
    ]
    if len(found) != 1:
        raise SynesthError(
            f"This computer has {len(found)} network addresses ({', '.join(found) or 'none'}). "
            "Give the one that annotators can reach with --address."
        )
    return found[0]


class PrivateServer:
    def __init__(self, folder: Path) -> None:
        self._data = folder.resolve() / "data"
        self._pid_file = folder / "server.pid"
        self.log = folder / "server.log"

    def process(self) -> psutil.Process | None:
        """The running server, even if the folder has moved since it started.

        Its arguments show that the id has not passed to another program, or come in a copy.
        """
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(self._pid_file.read_text(encoding="utf-8")))
            served = _served_folder(process)
            # A process's working folder follows a rename; after a move to another disk it is gone.
            if served == self._data or not served.exists() or self._data.samefile(process.cwd()):
                return process
        return None

    def has_moved(self) -> bool:
        """Whether it is running, but looks for its data where the folder used to be."""
        process = self.process()
        return process is not None and _served_folder(process) != self._data

    def has_current_guard(self) -> bool:
        return guarding.is_written(self._data)

    def start(self, installed: Installation, credentials: Credentials) -> None:
        self._data.mkdir(exist_ok=True)
        write_settings(self._data)
        if not (self._data / DATABASE).exists():
            Path(shutil.copy(installed.database, self._data / "new")).replace(self._data / DATABASE)
        host = "0.0.0.0" if credentials.lan_address else "127.0.0.1"
        options = ["--no-browser", "--enable-legacy-api-token", "--internal-host", host]
        options += ["--port", str(credentials.port), "--data-dir", str(self._data)]
        with self.log.open("wb") as log:
            process = start_detached(
                [installed.python, "-m", "label_studio.server", "start", *options],
                log,
                cwd=self._data,
                env=environment(self._data) | _lead_account(credentials),
                stdin=subprocess.DEVNULL,
            )
        self._pid_file.write_text(str(process.pid), encoding="utf-8")

    def wait_until_ready(self, url: str) -> None:
        deadline = time.monotonic() + _START_SECONDS
        with new_session(url) as session:
            while time.monotonic() < deadline:
                with suppress(httpx.TransportError):
                    if session.get("/health", timeout=5).is_success:
                        return
                time.sleep(0.3)
                if self.process() is None:
                    break
        self.stop()
        raise SynesthError(f"Label Studio did not start. The reason is at the end of {self.log}.")

    def stop(self) -> bool:
        """Whether it was running."""
        if (process := self.process()) is None:
            return False
        # On Windows the interpreter of an environment is a launcher, and the server its child.
        family = [*process.children(recursive=True), process]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.terminate()
        deadline = time.monotonic() + 20
        while (alive := list(filter(_is_alive, family))) and time.monotonic() < deadline:
            time.sleep(0.1)
        for member in alive:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self._pid_file.unlink()
        return True


def _lead_account(credentials: Credentials) -> dict[str, str]:
    return {
        "LABEL_STUDIO_USERNAME": LEAD_LOGIN,
        "LABEL_STUDIO_PASSWORD": credentials.passwords[LEAD_LOGIN],
        "LABEL_STUDIO_USER_TOKEN": credentials.token,
    }


def _served_folder(process: psutil.Process) -> Path:
    """Raises ValueError for any process but a server that we started."""
    arguments = process.cmdline()
    return Path(
        arguments[arguments.index("--data-dir", arguments.index("label_studio.server")) + 1]
    )


def _is_alive(process: psutil.Process) -> bool:
    try:
        # Linux shows a zombie as soon as the first thread ends, while the others hold the port.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False
