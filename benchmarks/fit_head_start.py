"""Build the bundled head start. The sieve must be built first.

python benchmarks/fit_head_start.py teaching.jsonl [--models FOLDER]   # where vectors are cached

A head is fitted on the encoder's vectors alone, and then averaged with the sieve. Fitted on top of
the sieve it would learn nothing, since the sieve has learned these very sentences.
"""

import argparse
from pathlib import Path

import numpy as np
from open_texts import read_labelled
from safetensors.numpy import save_file

from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model import starter
from synesth_corpus.model.quick import quick_head
from synesth_corpus.model.quick.encoder import DEFAULT_ENCODER
from synesth_corpus.model.quick.features import FeatureReader
from synesth_corpus.model.quick.model import HEAD_START_FILE

# The ids are hashes, so the first are a fair sample. The encoder reads 15 a second.
REAL_USES = 5000
# These were chosen on development.jsonl.
SIEVE_SHARE, ENCODER_SHARE = 0.55, 0.5
RESTRAINT = quick_head.FROM_HINTS._replace(inverse_penalty=0.005, allowance=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teaching", type=Path)
    parser.add_argument("--models", type=Path)
    options = parser.parse_args()
    real = sorted(read_labelled(options.teaching), key=lambda item: item[0].id)[:REAL_USES]
    uses, answers = zip(*starter.to_learn(), *real, strict=True)
    features = FeatureReader(DEFAULT_ENCODER, options.models).features(uses)
    head = quick_head.fit(features, answers, restraint=RESTRAINT)
    tensors = {name: ENCODER_SHARE * tensor for name, tensor in head.tensors.items()}
    from_sieve = SIEVE_SHARE * np.eye(len(head.weight), len(Answer))
    tensors["weight"] = np.hstack([from_sieve, tensors["weight"]])
    save_file({name: each.astype(np.float16) for name, each in tensors.items()}, HEAD_START_FILE)
    print(f"Fitted on {len(uses):,} occurrences.")


if __name__ == "__main__":
    main()
