"""The paper's task: finding the sensory words of raw sentences, with both their modalities."""

from collections.abc import Iterator, Sequence

from ...corpus.lexicon import Lexicon
from ...corpus.scheme import Probabilities
from ...files.progress import Progress, silent
from ..devices import enough_memory
from ..finetuning.fitting import read_each
from ..sentences import Found, Sentence, Span, overlap
from .passages import MODALITIES, Mark, Passage, by_sentence
from .running import Decoding, Detector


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

    def marks(passage: Passage, boundaries: list[list[float]]) -> Iterator[Mark]:
        known = passage.sentence.lexicon_spans(lexicon)
        marked = map(passage.span_of, decode(boundaries, passage, detector.decoding))
        for span in [*known, *(s for s in marked if not any(overlap(s, k) for k in known))]:
            if cutter.is_judged_in(passage, span):
                entry = lexicon.find(passage.sentence.text[span[0] : span[1]])
                original = MODALITIES.index(entry.modality) if entry else None
                yield Mark(span, passage.tokens_of(span), original)

    def found(mark: Mark, guess: int, probabilities: Probabilities) -> Found:
        original = MODALITIES[guess if mark.original is None else mark.original]
        return Found(*mark.span, original, probabilities)

    def search(batch: list[Passage]) -> list[list[Found]]:
        states = network.read(batch)
        boundaries = network.boundaries(states[0]).sigmoid().tolist()
        for passage, chances in zip(batch, boundaries, strict=True):
            passage.marks = list(marks(passage, chances))
        if not any(passage.marks for passage in batch):
            return [[] for _ in batch]
        originals, targets = network.classify(batch, states)
        guesses = zip(originals.argmax(1).tolist(), detector.calibrated(targets), strict=True)
        return [[found(mark, *next(guesses)) for mark in passage.marks] for passage in batch]

    passages = cutter.windows(sentence.segmented(lexicon.language) for sentence in sentences)
    with enough_memory():
        results = read_each(network, passages, detector.hardware, search, progress, "Detecting")
    return [sorted(words, key=lambda word: word.start) for words in by_sentence(passages, results)]


def decode(
    boundaries: Sequence[Sequence[float]], passage: Passage, decoding: Decoding
) -> list[Span]:
    """Pair each likely start with the nearest likely end. Of spans that overlap, the surer stays."""
    last = len(passage.offsets) - 1
    scored = []
    for first in range(1, last):
        near = range(first, min(first + decoding.longest_word, last))
        end = next((token for token in near if boundaries[token][1] >= decoding.threshold), None)
        if boundaries[first][0] >= decoding.threshold and end is not None:
            scored.append((boundaries[first][0] * boundaries[end][1], (first, end + 1)))
    kept: list[Span] = []
    for _, span in sorted(scored, reverse=True):
        if not any(overlap(span, other) for other in kept):
            kept.append(span)
    return kept
