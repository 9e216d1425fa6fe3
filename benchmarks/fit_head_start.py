"""Write the quick model's head start, from the starter set alone.

python benchmarks/fit_head_start.py [--models FOLDER]     # where the vectors are cached
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from synesth_corpus.model import starter
from synesth_corpus.model.quick import head_start, quick_head
from synesth_corpus.model.quick.encoder import DEFAULT_ENCODER
from synesth_corpus.model.trained import vector_cache


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=Path)
    uses, answers = zip(*starter.to_learn(), strict=True)
    vectors = vector_cache(parser.parse_args().models, DEFAULT_ENCODER).vectors(uses)
    features = quick_head.features_of(uses, vectors)
    head = quick_head.fit(features, answers, allowance=starter.ALLOWANCE)
    tensors = {"weight": head.weight, "bias": head.bias, "trust": head.trust}
    save_file({name: own.astype(np.float16) for name, own in tensors.items()}, head_start.FILE)
    print(f"Fitted on {len(uses)} occurrences.")


if __name__ == "__main__":
    main()
