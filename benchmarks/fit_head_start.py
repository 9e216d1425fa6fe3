"""Build a bundled head start. The sieve must be built first.

python benchmarks/fit_head_start.py teaching.jsonl [--language en] [--multilingual] [--models FOLDER]

A head is fitted on the encoder's vectors alone, and then averaged with the sieve. Fitted on top of
the sieve it would learn nothing, since the sieve has learned these very sentences. The multilingual
head is fitted on the English sentences, and stands alone.
"""

import argparse
from pathlib import Path

import numpy as np
from open_texts import read_labelled
from safetensors.numpy import save_file

from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import MULTILINGUAL, bundle_for
from synesth_corpus.model.quick import quick_head
from synesth_corpus.model.quick.features import FeatureReader

# The ids are hashes, so the first are a fair sample. The encoder reads 10 to 15 a second.
REAL_USES = 5000
# These were chosen on development.jsonl.
SIEVE_SHARE, ENCODER_SHARE = 0.55, 0.5
RESTRAINT = quick_head.FROM_HINTS._replace(inverse_penalty=0.005, allowance=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teaching", type=Path)
    parser.add_argument("--language", default="zh")
    parser.add_argument("--multilingual", action="store_true")
    parser.add_argument("--models", type=Path, help="where the vectors are cached")
    options = parser.parse_args()
    source = bundle_for(options.language)
    bundle = MULTILINGUAL if options.multilingual else source
    real = sorted(read_labelled(options.teaching, options.language), key=lambda item: item[0].id)
    uses, answers = zip(*starter.to_learn(source), *real[:REAL_USES], strict=True)
    features = FeatureReader(bundle.encoder, options.models, bundle.constants).features(uses)
    tensors = quick_head.fit(features, answers, bundle.constants, RESTRAINT).tensors
    if bundle.sieve:
        tensors = {name: ENCODER_SHARE * tensor for name, tensor in tensors.items()}
        from_sieve = SIEVE_SHARE * np.eye(len(tensors["weight"]), len(Answer))
        tensors["weight"] = np.hstack([from_sieve, tensors["weight"]])
    save_file({name: each.astype(np.float16) for name, each in tensors.items()}, bundle.head_start)
    print(f"Fitted on {len(uses):,} occurrences.")


if __name__ == "__main__":
    main()
