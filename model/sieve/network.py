"""The sieve's network: a convolution and a recurrent layer over what stands around a word.

A stored quick model holds a sieve's weights, so no constant or step here may ever change.
"""

import json
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load, save_file
from torch import Tensor, nn

from ...corpus.languages.chinese.scripts import plain, simplified
from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Modality, Usage, usage_of
from ..units import words_and_marks

BEFORE, WINDOW = 14, 26
"""In characters, or in words and marks. The word begins after the first, and counts towards the second."""
BEYOND, UNKNOWN = 0, 1
"""The codes for outside the sentence and for a character with no vector. The others follow."""
WIDTH = 128

_SENSES: list[str] = list(Modality)
# So many fit the processor's cache, which is faster than more at once.
_BATCH = 128
# In characters: nearly always more than a window of words.
_REACH = 120
# Of one answer. There are four ways for a use to be synesthetic.
_USUAL_SHARES = dict(zip(Usage, (0.5, 0.015, 0.36, 0.08), strict=True))


class Windows(NamedTuple):
    codes: Tensor
    lengths: Tensor
    """Of each word."""
    senses: Tensor

    def take(self, rows: Tensor | slice) -> "Windows":
        return Windows(*(column[rows] for column in self))


class Reading(NamedTuple):
    """A row for each use."""

    summaries: NDArray[np.float32]
    """What the last layer is given."""
    logits: NDArray[np.float32]


class SieveNetwork(nn.Module):
    def __init__(
        self, alphabet: str | list[str], senses: Mapping[str, str], dropout: float = 0
    ) -> None:
        """`alphabet` is a string of characters or, for a language with spaces, a list of words.

        `senses` gives each word the modality that it is taught with, whatever a project says.
        """
        super().__init__()
        self.alphabet, self.senses = alphabet, dict(senses)
        self._codes = {"\0": BEYOND} | {c: code for code, c in enumerate(alphabet, UNKNOWN + 1)}
        self.characters = nn.Embedding(len(alphabet) + 2, WIDTH)
        self.sense = nn.Embedding(len(Modality), WIDTH)
        # By a character's place from the word's beginning or end, or inside it.
        self.place = nn.Embedding(WINDOW + 1, WIDTH)
        self.word = nn.Sequential(nn.Linear(3 * WIDTH, WIDTH), nn.GELU())
        self.word_in_context = nn.Linear(WIDTH, WIDTH)
        self.neighbours = nn.Linear(3 * WIDTH, WIDTH)
        self.recurrent = nn.GRU(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.queries = nn.Linear(2 * WIDTH, 2 * WIDTH)
        self.summary = nn.Sequential(
            nn.Linear(4 * WIDTH, 2 * WIDTH),
            nn.GELU(),
            nn.Dropout(dropout),
            nn.Linear(2 * WIDTH, WIDTH),
            nn.GELU(),
        )
        # The last output adds to the word's own sense, so that this carries over to new words.
        self.answers = nn.Linear(WIDTH, len(Answer) + 1)
        self.dropout = nn.Dropout1d(dropout / 4)
        for table in (self.sense, self.place):
            nn.init.normal_(table.weight, std=0.3)

    def windows(self, uses: Sequence[Occurrence]) -> Windows:
        by_unit = self._by_character if isinstance(self.alphabet, str) else self._by_word
        codes, lengths = by_unit(uses)
        return Windows(
            torch.from_numpy(codes.reshape(len(uses), WINDOW)),
            torch.tensor(lengths).clamp(1, WINDOW - BEFORE),
            torch.tensor([_SENSES.index(self.senses.get(use.word, use.original)) for use in uses]),
        )

    def _by_character(self, uses: Sequence[Occurrence]) -> tuple[NDArray[np.int64], list[int]]:
        text = "".join(
            use.text[max(use.start - BEFORE, 0) : use.start].rjust(BEFORE, "\0")
            + use.text[use.start : use.start + WINDOW - BEFORE].ljust(WINDOW - BEFORE, "\0")
            for use in uses
        )
        points = np.frombuffer(text.encode("utf-32-le"), "<u4")
        table = np.zeros(sys.maxunicode + 1, np.int64)
        for point in np.flatnonzero(np.bincount(points)).tolist():
            table[point] = self._codes.get(folded(chr(point)), UNKNOWN)
        return table[points], [use.end - use.start for use in uses]

    def _by_word(self, uses: Sequence[Occurrence]) -> tuple[NDArray[np.int64], list[int]]:
        """The word is read as its headword, so that "grey", "gray" and "greyer" are alike."""
        codes, lengths = np.full((len(uses), WINDOW), BEYOND, np.int64), []
        for row, use in zip(codes, uses, strict=True):
            word = words_and_marks(use.word)
            left = words_and_marks(use.left[-_REACH:])[-BEFORE:]
            units = [*left, *[*word, *words_and_marks(use.right[:_REACH])][: WINDOW - BEFORE]]
            row[BEFORE - len(left) :][: len(units)] = [self._codes.get(u, UNKNOWN) for u in units]
            lengths.append(len(word))
        return codes, lengths

    def forward(self, characters: Tensor, windows: Windows) -> tuple[Tensor, Tensor]:
        """Each use's summary and logits, from the vectors of its characters."""
        offsets, lengths = torch.arange(WINDOW) - BEFORE, windows.lengths[:, None]
        inside = (offsets >= 0) & (offsets < lengths)
        places = BEFORE + torch.where(offsets < 0, offsets, (offsets - lengths + 1).clamp(min=0))
        mean = (inside / lengths)[:, None]
        spelling = [(mean @ characters)[:, 0], characters[:, BEFORE], self.sense(windows.senses)]
        word = self.word(torch.cat(spelling, 1))

        placed = self.dropout(characters) + self.place(places)
        padded = nn.functional.pad(placed, (0, 0, 1, 1))
        threes = torch.cat([padded[:, :-2], placed, padded[:, 2:]], 2)
        local = placed + (self.neighbours(threes) + self.word_in_context(word)[:, None]).relu()
        states, _ = self.recurrent(local)
        here = torch.cat([word, (mean @ states)[:, 0]], 1)
        queries = self.queries(here).view(-1, 2, WIDTH)
        attention = (queries @ states.mT / WIDTH**0.5).softmax(2)
        summary = self.summary(torch.cat([here, (attention @ (states + local / 2)).flatten(1)], 1))
        outputs = self.answers(summary)
        own = nn.functional.one_hot(windows.senses, len(Answer))
        return summary, outputs[:, :-1] + outputs[:, -1:] * own

    def read(self, uses: Sequence[Occurrence]) -> Reading:
        windows = self.windows(uses)
        batches = (windows.take(slice(n, n + _BATCH)) for n in range(0, len(uses), _BATCH))
        with torch.inference_mode():
            outputs = [self(self.characters(batch.codes), batch) for batch in batches]
        return Reading(*(torch.cat(parts).numpy() for parts in zip(*outputs, strict=True)))

    def save(self, path: Path) -> None:
        halved = {name: weights.half() for name, weights in self.state_dict().items()}
        known = json.dumps([self.alphabet, self.senses], ensure_ascii=False).encode()
        save_file(halved | {"known": torch.tensor(list(known), dtype=torch.uint8)}, path)


def unread(uses: Sequence[Occurrence]) -> Reading:
    """For a language with no network: the same shares for every word, for decisions to correct."""
    shares = [[_USUAL_SHARES[usage_of(answer, use.original)] for answer in Answer] for use in uses]
    return Reading(np.zeros((len(uses), 0), np.float32), np.log(np.array(shares, np.float32)))


@lru_cache(maxsize=2)
def load_network(stored: bytes) -> SieveNetwork:
    weights = load(stored)
    # Making a network draws random numbers, which are the caller's.
    with torch.random.fork_rng([]):
        network = SieveNetwork(*json.loads(bytes(weights.pop("known").tolist())))
    network.load_state_dict(weights)
    network.eval()
    return network


@cache
def folded(character: str) -> str:
    """One form for both scripts, for either width of a mark, and for every digit."""
    one = simplified(unicodedata.normalize("NFKC", plain(character)).casefold())[:1] or character
    return "0" if one.isdecimal() else _ALIKE.get(one, one)


# OpenCC leaves these as they are, or Taiwan writes them otherwise.
_ALIKE = dict(zip("著妳牠祂「」『』“”‘’", '着你它它""""""""', strict=True))
