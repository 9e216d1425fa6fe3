"""Finding synesthetic words in raw text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from ...corpus.errors import SynesthError
from ...corpus.files.decoding import read_text
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import mark
from ...corpus.progress import Progress, silent
from ...corpus.readers.sentences import marked_clause_ends, sentence_ends
from ...corpus.scheme import Modality, p_synesthetic
from ...model import store
from ...model.detector.finding import Found, find_words
from ...model.detector.passages import Sentence
from ..shared.arguments import lenient
from ..shared.models import Predictor
from ..shared.project import Project, lexicon_of, models_folder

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


@lenient
def detect(
    project: Project,
    source: str | Path,
    *,
    model: str | None = None,
    threshold: float = 0.5,
    progress: Progress = silent,
) -> Detections:
    """Find the synesthetic words in `source`: a string is the text itself, and a `Path` a file.

    The model is by default the current one, or the latest detector if that is of another kind.
    """
    if not 0 <= threshold <= 1:
        raise SynesthError(f"The threshold is {threshold}. Give a probability, from 0 to 1.")
    text = read_text(source) if isinstance(source, Path) else source
    if not text.strip():
        raise SynesthError("There is no text to read. Give a sentence, or a file of them.")
    predictor, lexicon = _detector(project, model), lexicon_of(project)
    detections, total = [], 0
    guesses: dict[str, Counter[Modality]] = {}
    examples: dict[str, str] = {}
    for line, sentence, words in _read(predictor, text, lexicon, progress):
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
    return Detections(predictor.name, total, detections, sorted(candidates, key=lambda c: -c.uses))


def _detector(project: Project, name: str | None) -> Predictor:
    if name is None:
        models = models_folder(project)
        names = [each.name for each in store.read_all(models) if each.kind == store.DETECTOR]
        if not names:
            raise SynesthError(
                "There is no detector yet, and no other model can find words. Run "
                "`synesth-corpus train`, or bring one in with `model import`."
            )
        name = current if (current := store.current_name(models)) in names else names[-1]
    predictor = Predictor(project, name)
    if predictor.kind != store.DETECTOR:
        raise SynesthError(f"{name} judges marked words, and cannot find words. Name a detector.")
    return predictor


def _read(
    predictor: Predictor, text: str, lexicon: Lexicon, progress: Progress
) -> Iterator[tuple[int, str, list[Found]]]:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    numbered = ((n, sentence) for n, line in enumerate(lines, 1) for sentence in _sentences(line))
    while chunk := list(islice(numbered, _CHUNK)):
        progress("Detecting", chunk[0][0] - 1, len(lines))
        found = find_words(predictor.detector, [sentence for _, sentence in chunk], lexicon)
        for (line, sentence), words in zip(chunk, found, strict=True):
            yield line, sentence.text, words


def _sentences(line: str) -> Iterator[Sentence]:
    tokens = list(Sentence(line.strip()).segmented().tokens)
    for start, end in pairwise([0, *sentence_ends(tokens, marked_clause_ends(tokens, 0))]):
        yield Sentence("".join(word for word, _ in tokens[start:end]), tuple(tokens[start:end]))
