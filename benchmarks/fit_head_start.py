"""Write the quick model's head start, from the bundled sample alone.

python benchmarks/fit_head_start.py
"""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from synesth_corpus.corpus.files.known_items import read_known_items
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.model.quick import head_start, quick_head
from synesth_corpus.model.quick.encoder import DEFAULT_ENCODER
from synesth_corpus.model.trained import vector_cache
from synesth_corpus.workflows.shared.bundled import SAMPLE_ANSWERS

# In log odds: the sample is far richer in synesthetic uses than a real pool.
ALLOWANCE = -1.0


def main() -> None:
    lexicon = default_lexicon()
    items = [
        (use, item.answer)
        for item in read_known_items(SAMPLE_ANSWERS, lexicon)
        if (use := item.as_occurrence(lexicon)) and not use.held_out
    ]
    uses, answers = zip(*items, strict=True)
    with tempfile.TemporaryDirectory() as scratch:
        vectors = vector_cache(Path(scratch), DEFAULT_ENCODER).vectors(uses)
    head = quick_head.fit(quick_head.features_of(uses, vectors), answers, allowance=ALLOWANCE)
    sentences = sorted({head_start.key_of(use.text) for use in uses})
    tensors = {name: own.astype(np.float16) for name, own in asdict(head).items()}
    save_file(tensors, head_start.FILE, {"sentences": json.dumps(sentences)})
    print(f"Fitted on {len(uses)} occurrences.")


if __name__ == "__main__":
    main()
