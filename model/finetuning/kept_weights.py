"""Trained weights that every project would arrive at alike, kept once for the computer."""

import hashlib
import logging
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from ...files import user_cache
from ...files.errors import SynesthError
from ...files.writing import replacing
from .hardware import once, processes

Weights = dict[str, Tensor]

# Each takes 180 to 420 MB.
MOST_KEPT = 3


def kept_or_trained(key: str, train: Callable[[], Weights]) -> Weights:
    """`key` must stand for all that the weights depend on.

    Two runs that begin together both train, and each writes a whole file, so neither waits on a lock.
    """
    path = user_cache.weights_folder() / f"{key}.safetensors"
    # The main process reads for all, since all must train if one does.
    if weights := once(lambda: _read(path)):
        return weights
    weights = train()
    if processes().is_main_process:
        _write(path, weights)
    return weights


def digest(weights: Mapping[str, Tensor]) -> str:
    found = hashlib.sha256()
    for name, tensor in sorted(weights.items()):
        found.update(repr((name, tensor.dtype, tensor.shape)).encode())
        found.update(tensor.detach().cpu().contiguous().numpy().data)
    return found.hexdigest()


def _read(path: Path) -> Weights | None:
    """None if it is missing or damaged."""
    try:
        with safe_open(path, "pt") as file:
            # Copied, since Windows cannot replace a file that is still mapped.
            weights = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            if (file.metadata() or {}).get("digest") != digest(weights):
                return None
    except (OSError, SafetensorError):
        return None
    with suppress(OSError):
        os.utime(path)
    return weights


def _write(path: Path, weights: Weights) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            save_file(weights, draft, {"digest": digest(weights)})
    except (OSError, SafetensorError, SynesthError):
        logging.getLogger(__name__).warning(
            "Cannot write in %s, so the next run must repeat this part. Check the free disk space, "
            "or name another folder in SYNESTH_CACHE.",
            path.parent,
        )
        return
    # Another run may be removing them too.
    with suppress(OSError):
        by_use = sorted(path.parent.glob("*.safetensors"), key=lambda file: file.stat().st_mtime_ns)
        for file in by_use[:-MOST_KEPT]:
            file.unlink()
