"""The quick head fitted on the bundled, model-labelled sample, from which a project's own starts."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from ...corpus.occurrences import Occurrence, characters, text_hash
from .encoder import DEFAULT_ENCODER
from .quick_head import QuickHead

# Written by benchmarks/fit_head_start.py.
FILE = Path(__file__).parent / "data" / "head_start.safetensors"


def for_data(encoder: str, uses: Sequence[Occurrence]) -> QuickHead | None:
    """None for another encoder, and for the sample itself, whose answers it would give away."""
    if encoder != DEFAULT_ENCODER or any(key_of(use.text) in sentences() for use in uses):
        return None
    return QuickHead(**{name: own.astype(np.float32) for name, own in load_file(FILE).items()})


@cache
def sentences() -> frozenset[str]:
    """The keys of those that it learned from."""
    with safe_open(FILE, "numpy") as file:
        return frozenset(json.loads(file.metadata()["sentences"]))


def key_of(text: str) -> str:
    return text_hash(characters(text))
