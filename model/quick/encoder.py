"""A frozen masked language model, read for the vectors of one word in its sentence."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from ...corpus.occurrences import Marked
from ..bundles import Bundle
from ..devices import OUT_OF_MEMORY, choose_device, enough_memory, has_bf16
from ..masked import load_masked_model, predict_at
from .constants import DEFAULTS, QuickConstants

_USED_WEIGHTS = re.compile(
    r"(bert|roberta)\.(encoder|embeddings(?!\.position_ids))|(cls\.predictions|lm_head)\.(?!decoder)"
)

Vectors = NDArray[np.float16]
_TokenIds = list[int]


class Window(NamedTuple):
    left: str
    word: str
    right: str

    @classmethod
    def around(cls, use: Marked, constants: QuickConstants = DEFAULTS) -> "Window":
        first, last = max(use.start - constants.before, 0), use.end + constants.after
        left, right = use.text[first : use.start], use.text[use.end : last]
        word = use.text[use.start : use.end][: constants.longest_word]
        if not constants.spaced:
            return cls(left, word, right)
        # A word that the edge cuts is dropped, and RoBERTa's tokens begin with their space.
        left = left.partition(" ")[2] if first else left
        right = right.rpartition(" ")[0] if last < len(use.text) else right
        return cls(left.rstrip(), f" {word}", right)


class _Reading(NamedTuple):
    """One input, and where its mask is."""

    ids: _TokenIds
    mask: int
    spans: list[tuple[slice, float]]
    """For each vector wanted: its tokens, and how far up the layers to read them."""


def encoder_name(given: str) -> str:
    """A folder's is its whole path, so that a model finds it from anywhere."""
    return str(Path(given).resolve()) if Path(given).is_dir() else given


def is_default_encoder(name: str, bundle: Bundle) -> bool:
    """By its name on the Hub, or by the weights in a folder, however that is named."""
    if name == bundle.encoder:
        return True
    file = Path(name, "model.safetensors").resolve()
    return file.is_file() and _digest(file, file.stat().st_mtime_ns) == bundle.digest


@cache
def _digest(file: Path, _modified: int) -> str | None:
    """Of the weights that are used, under today's names, so that saving them again changes nothing."""
    found = hashlib.sha256()
    try:
        with safe_open(file, "np") as weights:
            used = filter(_USED_WEIGHTS.match, weights.keys())
            renamed = {n.replace(".gamma", ".weight").replace(".beta", ".bias"): n for n in used}
            for _, name in sorted(renamed.items()):
                found.update(weights.get_tensor(name).data)
    # NumPy has no bf16, and so raises TypeError.
    except (OSError, SafetensorError, TypeError):
        return None
    return found.hexdigest()


class FrozenEncoder:
    """Loads the weights only when a vector is first asked for."""

    def __init__(self, name: str, constants: QuickConstants = DEFAULTS) -> None:
        self.name, self.constants = encoder_name(name), constants

    @cached_property
    def identity(self) -> str:
        """Changes when a folder's files do, so that no cached vector outlives its encoder."""
        files = sorted(Path(self.name).iterdir()) if Path(self.name).is_dir() else []
        state = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return hashlib.sha256(
            repr((self.name, state, *self.constants.changed)).encode()
        ).hexdigest()

    @cached_property
    def is_bf16(self) -> bool:
        """Whether it computes in 16 bits, which is faster and gives slightly other vectors."""
        return has_bf16(choose_device().type)

    @property
    def batch_size(self) -> int:
        return 32 if self._loaded[1].device.type == "cpu" else 256

    def encode(self, windows: Sequence[Window]) -> Vectors:
        """A row for each word: four vectors, then two log probabilities for each of the senses.

        The first reading adds the prompt `，[MASK]起來很{word}。`, and gives vectors of the word
        and what follows it, and how well each sense's verbs fill the prompt. The second masks the
        word, and gives what the context alone leads the encoder to expect and how well each
        sense's qualities fit there.
        """
        import torch

        (tokenizer, _), constants = self._loaded, self.constants
        cls, sep, mask = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id
        comma, seems, stop = self._tokens(constants.prompt)
        prompted, masked = [], []
        # Tokenised apart, so that no token straddles the word's edge.
        for left, word, right in zip(*map(self._tokens, zip(*windows, strict=True)), strict=True):
            word, at = word or [tokenizer.unk_token_id], 1 + len(left)
            opening = [cls, *left, *word, *right, *comma]
            ids = [*opening, mask, *seems, *word, *stop, sep]
            end = at + len(word)
            following = slice(
                end, max(min(end + constants.following_tokens, len(opening)), end + 1)
            )
            spans = [
                (slice(at, end), 1),
                (slice(at, end), constants.word_depth),
                (following, constants.following_depth),
            ]
            prompted.append(_Reading(ids, len(opening), spans))
            masked.append(_Reading([cls, *left, mask, *right, sep], at, [(slice(at, at + 1), 1)]))
        with torch.inference_mode(), enough_memory(f"{OUT_OF_MEMORY} The vectors so far are kept."):
            realised, verbs = self._read(prompted, constants.verbs)
            expected, qualities = self._read(masked, constants.qualities)
            rows = torch.cat([realised, expected, verbs.log_softmax(1), qualities], dim=1)
        # Rounded as the cache stores them, so that cached and fresh vectors give the same model.
        rounded: Vectors = rows.cpu().numpy().astype(np.float16)
        return rounded

    def _tokens(self, texts: Sequence[str]) -> list[_TokenIds]:
        """`[MASK]` in a text stays text."""
        options = {"add_special_tokens": False, "split_special_tokens": True}
        return list(self._loaded[0](list(texts), **options).input_ids)

    def _read(self, readings: Sequence[_Reading], groups: Sequence[str]) -> tuple[Any, Any]:
        """The spans' mean vectors, and the log probability of each group of fillers at the mask."""
        import torch

        tokenizer, model = self._loaded
        batch = tokenizer.pad({"input_ids": [r.ids for r in readings]}, return_tensors="pt")
        masks = [reading.mask for reading in readings]
        output = predict_at(model, masks, **batch.to(model.device), output_hidden_states=True)
        layers, top = output.hidden_states, len(output.hidden_states) - 1
        vectors = [
            torch.cat(
                [layers[round(depth * top)][row, span].float().mean(0) for span, depth in r.spans]
            )
            for row, r in enumerate(readings)
        ]
        log_probabilities = output.logits.float().log_softmax(1)
        scores = [log_probabilities[:, self._fillers(group)].logsumexp(1) for group in groups]
        return torch.stack(vectors), torch.stack(scores, dim=1)

    def _fillers(self, group: str) -> _TokenIds:
        """One token for each word or character. Some tokenizers put a blank one before the latter."""
        if self.constants.spaced:
            return sorted({ids[0] for ids in self._tokens([f" {word}" for word in group.split()])})
        return [ids[-1] for ids in self._tokens(group)]

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        return load_masked_model(self.name, self.is_bf16)
