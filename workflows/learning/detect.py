"""Finding synesthetic words in raw text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import TypeGuard

from ...corpus.documents import Spellings
from ...corpus.errors import SynesthError
from ...corpus.files.decoding import read_text
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence, mark
from ...corpus.progress import Progress, silent
from ...corpus.readers.segmenter import Segmenter, segmenter_for
from ...corpus.readers.sentences import marked_clause_ends, sentence_ends
from ...corpus.scheme import Modality, p_synesthetic
from ...model import store
from ...model.detector.finding import Found, find_words
from ...model.detector.passages import Sentence
from ...model.quick.encoder import DEFAULT_ENCODER
from ...model.trained import Untrained
from ..shared.arguments import lenient
from ..shared.models import Predictor
from ..shared.project import Project, lexicon_of, models_folder
from ..shared.scoring import Scorer, has_model

_CHUNK = 512


@dataclass(frozen=True)
class Detection:
    line: int
    text: str
    """The sentence, in which `start` and `end` count."""
    start: int
    end: int
    word: str
    original: Modality
    target: Modality
    p_synesthetic: float
    in_lexicon: bool
    """If not, the original modality too is the model's guess."""


@dataclass(frozen=True)
class Candidate:
    """A word that the model takes to be sensory, and that the lexicon lacks."""

    word: str
    modality: Modality
    uses: int
    example: str


@dataclass(frozen=True)
class Detections:
    model: str
    sentences: int
    detections: list[Detection]
    candidates: list[Candidate]
    """The commonest first, whether they were used synesthetically or not."""
    beyond_lexicon: bool = True
    """Whether other words than the lexicon's were looked for, which takes a detector."""


@lenient
def detect(
    project: Project,
    source: str | Path,
    *,
    model: str | None = None,
    threshold: float = 0.5,
    encoder: str = DEFAULT_ENCODER,
    progress: Progress = silent,
) -> Detections:
    """Find the synesthetic words in `source`: a string is the text itself, and a `Path` a file.

    The model is by default the current one, or the latest detector if that is of another kind.
    Only a detector looks beyond the lexicon. With no model, the bundled head start judges.
    """
    if not 0 <= threshold <= 1:
        raise SynesthError(f"The threshold is {threshold}. Give a probability, from 0 to 1.")
    text = read_text(source) if isinstance(source, Path) else source
    if not text.strip():
        raise SynesthError("There is no text to read. Give a sentence, or a file of them.")
    judge, lexicon = _judge(project, model, encoder), lexicon_of(project)
    detections, total = [], 0
    guesses: dict[str, Counter[Modality]] = {}
    examples: dict[str, str] = {}
    for line, sentence, words in _read(judge, text, lexicon, progress):
        total += 1
        for found in words:
            place, spelling = (sentence, found.start, found.end), sentence[found.start : found.end]
            entry, chance = (
                lexicon.find(spelling),
                p_synesthetic(found.probabilities, found.original),
            )
            if chance >= threshold:
                senses = found.original, found.target
                word = entry.word if entry else spelling
                detections.append(Detection(line, *place, word, *senses, chance, bool(entry)))
            if not entry and found.p_sensory >= 0.5:
                guesses.setdefault(spelling, Counter())[found.original] += 1
                examples.setdefault(spelling, mark(*place))
    candidates = [
        Candidate(word, counts.most_common(1)[0][0], counts.total(), examples[word])
        for word, counts in guesses.items()
    ]
    candidates.sort(key=lambda candidate: -candidate.uses)
    return Detections(judge.name, total, detections, candidates, _is_detector(judge))


def _judge(project: Project, name: str | None, encoder: str) -> Scorer:
    models = models_folder(project)
    names = [each.name for each in store.read_all(models) if each.kind == store.DETECTOR]
    if name is None and names and store.current_name(models) not in names:
        name = names[-1]
    # With no model there may be no project either, and nothing is written.
    return Predictor(project, name) if name or has_model(project) else Untrained(None, encoder)


def _is_detector(judge: Scorer) -> TypeGuard[Predictor]:
    return isinstance(judge, Predictor) and judge.kind == store.DETECTOR


def _read(
    judge: Scorer, text: str, lexicon: Lexicon, progress: Progress
) -> Iterator[tuple[int, str, list[Found]]]:
    # A detector from before the starter set knows only jieba's own words, untagged.
    plainly = _is_detector(judge) and "starter" not in judge.description.run
    segmenter = None if plainly else segmenter_for(Spellings(lexicon.simplified_forms))
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbered = (
        (n, each) for n, line in enumerate(lines, 1) for each in _sentences(line, segmenter)
    )
    while chunk := list(islice(numbered, _CHUNK)):
        progress("Detecting", chunk[0][0] - 1, len(lines))
        sentences = [sentence for _, sentence in chunk]
        if _is_detector(judge):
            found = find_words(judge.detector, sentences, lexicon)
        else:
            found = _lexicon_words(judge, sentences, lexicon)
        for (line, sentence), words in zip(chunk, found, strict=True):
            yield line, sentence.text, words


def _lexicon_words(judge: Scorer, sentences: list[Sentence], lexicon: Lexicon) -> list[list[Found]]:
    uses = [
        (number, Occurrence("", sentence.text, start, end, entry.word, entry.modality))
        for number, sentence in enumerate(sentences)
        for start, end in sentence.lexicon_spans(lexicon)
        if (entry := lexicon.find(sentence.text[start:end]))
    ]
    found: list[list[Found]] = [[] for _ in sentences]
    for (number, use), odds in zip(uses, judge.probabilities([u for _, u in uses]), strict=True):
        found[number].append(Found(use.start, use.end, use.original, odds))
    return found


def _sentences(line: str, segmenter: Segmenter | None) -> Iterator[Sentence]:
    line = line.strip()
    tokens = segmenter.tag(line) if segmenter else list(Sentence(line).segmented().tokens)
    for start, end in pairwise([0, *sentence_ends(tokens, marked_clause_ends(tokens, 0))]):
        yield Sentence("".join(word for word, _ in tokens[start:end]), tuple(tokens[start:end]))
