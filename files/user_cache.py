"""Where a computer keeps what all of a user's projects share, and can make again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def user_cache() -> Path:
    return Path(os.environ.get("SYNESTH_CACHE") or user_cache_path("synesth-corpus")).absolute()


def weights_folder() -> Path:
    return user_cache() / "weights"
