"""Starting a server that stays when its command has ended."""

import subprocess
from collections.abc import Sequence
from typing import IO, Any

import psutil

_WINDOWS_FLAGS = ("CREATE_NO_WINDOW", "CREATE_NEW_PROCESS_GROUP")


def start_detached(command: Sequence[Any], log: IO[bytes], **options: Any) -> Any:
    return psutil.Popen(
        command,
        stdout=log,
        stderr=log,
        # Either way, it outlives this command and its terminal.
        start_new_session=True,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in _WINDOWS_FLAGS),
        **options,
    )
