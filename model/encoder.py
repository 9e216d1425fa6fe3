"""A frozen masked language model, read for the vectors of one word in its sentence."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus.errors import SynesthError
from ..corpus.occurrences import Marked

DEFAULT_ENCODER = "google-bert/bert-base-chinese"

Vectors = NDArray[np.float16]
_TokenIds = list[list[int]]

# Characters kept on each side. What a word describes is nearly always this close, and time grows
# with length. Stored models depend on these: changing them needs a new kind of model.
_BEFORE, _AFTER, _LONGEST_WORD = 16, 12, 32


class Window(NamedTuple):
    left: str
    word: str
    right: str

    @classmethod
    def around(cls, use: Marked) -> "Window":
        left, word, right = (
            use.text[: use.start],
            use.text[use.start : use.end],
            use.text[use.end :],
        )
        return cls(left[-_BEFORE:], word[:_LONGEST_WORD], right[:_AFTER])


class FrozenEncoder:
    """Loads torch and the weights only when a vector is first asked for."""

    def __init__(self, name: str) -> None:
        self.name = str(Path(name).resolve()) if Path(name).is_dir() else name

    @cached_property
    def identity(self) -> str:
        """Changes when a folder's files do, so that no cached vector outlives its encoder."""
        files = sorted(Path(self.name).iterdir()) if Path(self.name).is_dir() else []
        state = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return hashlib.sha256(repr((self.name, state)).encode()).hexdigest()

    @property
    def device(self) -> str:
        import torch

        if torch.cuda.is_available():
            return "cuda"
        return "mps" if torch.backends.mps.is_available() else "cpu"

    @property
    def batch_size(self) -> int:
        return 32 if self.device == "cpu" else 256

    def encode(self, windows: Sequence[Window]) -> Vectors:
        """Three readings of each word, side by side.

        The word's mean vector in the last layer, the same two thirds of the way up, and the last
        layer with the word masked, which is what the context alone leads the encoder to expect.
        """
        import torch

        tokenizer, _ = self._loaded
        # Tokenised apart, so that no token straddles the word's edge; `[MASK]` in a text stays text.
        options = {"add_special_tokens": False, "split_special_tokens": True}
        lefts, words, rights = (
            tokenizer(list(part), **options).input_ids for part in zip(*windows, strict=True)
        )
        with torch.inference_mode():
            layers = self._read(lefts, [word or [tokenizer.unk_token_id] for word in words], rights)
            masked = self._read(lefts, [[tokenizer.mask_token_id]] * len(words), rights)
            vectors = torch.cat([layers[-1], layers[2 * (len(layers) - 1) // 3], masked[-1]], dim=1)
        # Rounded as the cache stores them, so that cached and fresh vectors give the same model.
        rounded: Vectors = vectors.float().cpu().numpy().astype(np.float16)
        return rounded

    def _read(self, lefts: _TokenIds, words: _TokenIds, rights: _TokenIds) -> list[Any]:
        """For each layer, the mean vector of each word."""
        import torch

        tokenizer, model = self._loaded
        parts = list(zip(lefts, words, rights, strict=True))
        length = 2 + max(sum(map(len, pieces)) for pieces in parts)
        ids = torch.full((len(parts), length), tokenizer.pad_token_id)
        attention, weights = torch.zeros_like(ids), torch.zeros(ids.shape)
        for row, (left, word, right) in enumerate(parts):
            sequence = [tokenizer.cls_token_id, *left, *word, *right, tokenizer.sep_token_id]
            ids[row, : len(sequence)] = torch.tensor(sequence)
            attention[row, : len(sequence)] = 1
            weights[row, 1 + len(left) : 1 + len(left) + len(word)] = 1 / len(word)
        ids, attention, weights = (tensor.to(model.device) for tensor in (ids, attention, weights))
        try:
            states = model(input_ids=ids, attention_mask=attention, output_hidden_states=True)
        except torch.OutOfMemoryError:
            raise SynesthError(
                "The GPU ran out of memory. Close other programs that use it, or set "
                "CUDA_VISIBLE_DEVICES=-1 to use the CPU. The vectors so far are kept."
            ) from None
        return [torch.einsum("bt,bth->bh", weights, layer) for layer in states.hidden_states]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModel, AutoTokenizer, logging

        # It would list the language-model head that we leave out as if that were a fault.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            tokenizer = AutoTokenizer.from_pretrained(self.name)
            model = AutoModel.from_pretrained(self.name, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise SynesthError(
                f"Cannot load the encoder {self.name}: {str(error).splitlines()[0]} Check the name "
                "and the network, or give a folder that holds it with --encoder."
            ) from None
        if None in (tokenizer.mask_token_id, tokenizer.cls_token_id):
            raise SynesthError(f"{self.name} is not a masked language model. Use one such as BERT.")
        return tokenizer, model.to(self.device).eval()
