"""How the private server is configured: its environment, and a Django settings file."""

import json
import os
from pathlib import Path

DATABASE = "label_studio.sqlite3"

_MODULE = "synesth_settings"
_SETTINGS = """\
# Written by synesth-corpus each time that it starts the server.
import gc
import os

# Most of the start is spent making objects that last.
gc.set_threshold(50_000)

# Its settings consult themselves, by this name, while they load.
os.environ["DJANGO_SETTINGS_MODULE"] = "label_studio.core.settings.label_studio"
from label_studio.core.settings.label_studio import *

# Writers wait their turn. By default, one of two that meet fails with "database is locked".
DATABASES["default"]["OPTIONS"] = {"timeout": 60, "transaction_mode": "IMMEDIATE"}
"""
# The server obeys a stray HOST, PORT, DEBUG or USERNAME, so it inherits only these.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT",
              "USERPROFILE", "APPDATA", "LOCALAPPDATA")  # fmt: skip


def write_settings(data: Path) -> None:
    """The server finds the file by being started in `data`."""
    (data / f"{_MODULE}.py").write_text(_SETTINGS, encoding="utf-8")


def environment(data: Path) -> dict[str, str]:
    settings = {
        "BASE_DATA_DIR": str(data),
        "COLLECT_ANALYTICS": "false",
        "LATEST_VERSION_CHECK": "false",
        "SENTRY_DSN": "",
        "FRONTEND_SENTRY_DSN": "",
        "DISABLE_SIGNUP_WITHOUT_LINK": "true",
        "EDITOR_KEYMAP": json.dumps({"annotation:submit": {"key": "enter", "mac": "enter"}}),
        # Whoever opens a colleague's link locks a task there, by default for a day.
        "TASK_LOCK_TTL": "600",
    }
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **{f"LABEL_STUDIO_{name}": value for name, value in settings.items()},
        "PYTHONUTF8": "1",
        "DJANGO_SETTINGS_MODULE": _MODULE,
        # With this feature, Update is disabled while a typed comment is the only change.
        "fflag_feat_all_leap_1081_reviewer_flow_updates": "false",
    }
