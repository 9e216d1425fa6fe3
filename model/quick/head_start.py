"""The quick head fitted on the starter set. It scores until a project has a model of its own."""

import numpy as np
from safetensors.numpy import load_file

from ..starter import FOLDER
from .encoder import DEFAULT_ENCODER
from .quick_head import QuickHead

# Written by benchmarks/fit_head_start.py.
FILE = FOLDER / "head_start.safetensors"


def for_encoder(encoder: str) -> QuickHead | None:
    """None for any encoder but the default one, on whose vectors it was fitted."""
    if encoder != DEFAULT_ENCODER:
        return None
    tensors = {name: own.astype(np.float32) for name, own in load_file(FILE).items()}
    return QuickHead(tensors["weight"], tensors["bias"], tensors["trust"])
