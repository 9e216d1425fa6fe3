"""The paper's task: finding the sensory words of raw sentences, with both their modalities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch

from ...corpus.lexicon import Lexicon
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer, Modality
from ..devices import enough_memory
from ..finetuning.fitting import reading_batches
from .passages import MODALITIES, Mark, Passage, Sentence, Span
from .running import Detector

_SURE_ENOUGH = 0.5
_LONGEST_WORD = 6


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    original: Modality
    probabilities: dict[Answer, float]

    @property
    def sense(self) -> Modality:
        """The likeliest of the five, given that the word is used for one."""
        return max(Modality, key=self._chance)

    @property
    def target(self) -> Modality:
        """The likeliest of the other four, given that the use is synesthetic."""
        return max((sense for sense in Modality if sense is not self.original), key=self._chance)

    @property
    def p_sensory(self) -> float:
        return sum(map(self._chance, Modality))

    def _chance(self, sense: Modality) -> float:
        return self.probabilities[Answer(sense)]


def find_words(
    detector: Detector,
    sentences: Sequence[Sentence],
    lexicon: Lexicon,
    progress: Progress = silent,
) -> list[list[Found]]:
    """For each sentence, the lexicon's words and whatever else the boundary heads mark.

    The lexicon gives the original modality of the words it has. With an empty one, the network
    works alone, as in the paper.
    """
    network, cutter = detector.network, detector.cutter
    sentences = [sentence.segmented() for sentence in sentences]
    windows = [(n, at) for n, s in enumerate(sentences) for at in cutter.starts(len(s.text))]
    passages = [cutter.passage(sentences[n], at) for n, at in windows]
    listed = [sentence.lexicon_spans(lexicon) for sentence in sentences]

    def marks(index: int, boundaries: list[list[float]]) -> Iterator[Mark]:
        (number, at), passage = windows[index], passages[index]
        text, known = sentences[number].text, listed[number]
        marked = map(passage.span_of, decode(boundaries, passage))
        for span in [*known, *(s for s in marked if not any(overlap(s, k) for k in known))]:
            # Windows overlap, and a word is judged in only one of them.
            if cutter.start_for(len(text), span) == at:
                entry = lexicon.find(text[span[0] : span[1]])
                original = MODALITIES.index(entry.modality) if entry else None
                yield Mark(span, passage.tokens_of(span), original)

    found: list[list[Found]] = [[] for _ in sentences]
    for indices in reading_batches(network, passages, detector.hardware, progress, "Detecting"):
        batch = [passages[index] for index in indices]
        with torch.no_grad(), detector.hardware.autocast(), enough_memory():
            states = network.read(batch)
            boundaries = network.boundaries(states[0]).sigmoid().tolist()
            for index, own in zip(indices, boundaries, strict=True):
                passages[index].marks = list(marks(index, own))
            judged = [(windows[i][0], mark) for i in indices for mark in passages[i].marks]
            if not judged:
                continue
            originals, targets = network.classify(batch, states)
        guesses = zip(originals.argmax(1).tolist(), detector.calibrated(targets), strict=True)
        for (number, mark), (guess, probabilities) in zip(judged, guesses, strict=True):
            original = MODALITIES[guess if mark.original is None else mark.original]
            found[number].append(Found(*mark.span, original, probabilities))
    return [sorted(words, key=lambda word: word.start) for words in found]


def decode(boundaries: Sequence[Sequence[float]], passage: Passage) -> list[Span]:
    """Pair each likely start with the nearest likely end. Of spans that overlap, the surer stays."""
    last = len(passage.offsets) - 1
    scored = []
    for first in range(1, last):
        near = range(first, min(first + _LONGEST_WORD, last))
        end = next((token for token in near if boundaries[token][1] >= _SURE_ENOUGH), None)
        if boundaries[first][0] >= _SURE_ENOUGH and end is not None:
            scored.append((boundaries[first][0] * boundaries[end][1], (first, end + 1)))
    kept: list[Span] = []
    for _, span in sorted(scored, reverse=True):
        if not any(overlap(span, other) for other in kept):
            kept.append(span)
    return kept


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
