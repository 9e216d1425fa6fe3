"""Trained models on disk: a folder each, complete without the database."""

import json
import tempfile
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from ..corpus.errors import SynesthError
from .quick import QuickHead
from .scoring import Scores

FORMAT = 1


@dataclass(frozen=True)
class SavedModel:
    name: str
    encoder: str
    head: QuickHead


def save(
    models: Path,
    head: QuickHead,
    encoder: str,
    lexicon: str,
    trained_on: dict[str, str],
    held_out: Scores,
) -> str:
    """Store the model and make it the current one. Cut off, it leaves the earlier one in place."""
    made = datetime.now(UTC)
    description = {
        "format": FORMAT,
        "kind": "quick",
        "created_at": made.isoformat(timespec="seconds"),
        "encoder": encoder,
        "lexicon": lexicon,
        "held_out": asdict(held_out),
        "trained_on": trained_on,
    }
    # Named by its time: stored predictions cite it, and another computer may be training too.
    name = f"quick-{made:%Y%m%d-%H%M%S-%f}"[:-3]
    with tempfile.TemporaryDirectory(dir=models) as scratch:
        folder, pointer = Path(scratch, name), Path(scratch, "current")
        folder.mkdir()
        save_file({"weight": head.weight, "bias": head.bias}, folder / "head.safetensors")
        (folder / "model.json").write_text(json.dumps(description, indent=1), encoding="utf-8")
        pointer.write_text(name, encoding="utf-8")
        folder.rename(models / name)
        pointer.replace(models / "current")
    return name


def current_name(models: Path) -> str | None:
    pointer = models / "current"
    return pointer.read_text(encoding="utf-8").strip() if pointer.exists() else None


def load_current(models: Path) -> SavedModel:
    if (name := current_name(models)) is None:
        raise SynesthError("There is no model yet. Run `synesth-corpus train --quick` first.")
    folder = models / name
    try:
        description = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        if description["format"] > FORMAT or description["kind"] != "quick":
            raise SynesthError(f"{folder} was made by a newer synesth-corpus. Upgrade to use it.")
        tensors = load_file(folder / "head.safetensors")
        return SavedModel(
            name, description["encoder"], QuickHead(tensors["weight"], tensors["bias"])
        )
    except (OSError, ValueError, KeyError, SafetensorError) as error:
        raise SynesthError(f"The model {folder} is damaged ({error}). Train again.") from None
