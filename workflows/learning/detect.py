"""Finding synesthetic words in raw text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from pathlib import Path

from ...corpus.documents import Token
from ...corpus.languages import Language
from ...corpus.languages.identifying import why_not_in
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import characters, mark
from ...corpus.scheme import Modality, p_synesthetic
from ...files.decoding import read_text
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.remote.model import DEFAULT_MAX_REQUESTS, LanguageModel, Requests
from ...model.sentences import Found, Sentence
from ..arguments import lenient
from ..project import Project, lexicon_of
from .choosing_model import choose_model
from .language_models import check_affordable, requests_of, sending

_CHUNK = 512
_WRAPPED = range(55, 101)
_UNDECODED = re.compile(r"[\ud800-\udfff]")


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
class Detections(Tabular):
    model: str
    sentences: int
    detections: list[Detection]
    candidates: list[Candidate]
    """The commonest first, whether they were used synesthetically or not."""
    beyond_lexicon: bool = True
    """Whether other words than the lexicon's were looked for, which takes a detector."""
    requests: Requests | None = None
    """Only for a language model."""

    def _table(self) -> Table:
        return table_of(f"Synesthetic uses found by {self.model}", map(fields_of, self.detections))


@lenient
def detect(
    project: Project,
    source: str | Path,
    *,
    model: str | None = None,
    threshold: float | None = None,
    encoder: str | None = None,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Detections:
    """Find the synesthetic words in `source`: a string is the text itself, and a `Path` a file.

    `model` is by default the current one, or else the sieve, or on another `encoder` the head start.
    Only a detector looks beyond the lexicon. `max_requests` and `dry_run` are as in `predict`.
    `threshold` is by default the model's own, or else a half.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise SynesthError(f"The threshold is {threshold}. Give a probability, from 0 to 1.")
    text = read_text(source) if isinstance(source, Path) else source
    if not text.strip():
        raise SynesthError("There is no text to read. Give a sentence, or a file of them.")
    if _UNDECODED.search(text):
        raise SynesthError("The terminal's text is not UTF-8. Save it in a file, and give that.")
    lexicon = lexicon_of(project)
    if why := why_not_in(lexicon.language, text):
        raise SynesthError(f"Cannot search the text: {why}")
    if not lexicon.active:
        raise SynesthError("The lexicon has no words. Give some to `synesth-corpus lexicon load`.")
    # With no model there may be no project either, and nothing is written.
    judge = choose_model(project, model, encoder, cache=False, max_requests=max_requests)
    if judge.is_partial:
        raise SynesthError(f"{judge.name} cannot read new text. Name another model.")
    if dry_run or isinstance(judge, LanguageModel):
        sentences = [sentence for _, sentence in _numbered(sending(judge), text, lexicon)]
        uses = [use for sentence in sentences for use in sentence.lexicon_uses(lexicon)]
        if dry_run:
            return Detections(
                judge.name, len(sentences), [], [], False, sending(judge).foresee(uses)
            )
        check_affordable(judge, uses)
    if threshold is None:
        threshold = judge.threshold or 0.5
    detections, total = [], 0
    guesses: dict[str, Counter[Modality]] = {}
    examples: dict[str, str] = {}
    for line, sentence, words in _read(judge, text, lexicon, progress):
        total += 1
        for found in words:
            marked, spelling = (sentence, found.start, found.end), sentence[found.start : found.end]
            entry = lexicon.find(spelling)
            chance = p_synesthetic(found.probabilities, found.original)
            if chance >= threshold:
                senses = found.original, found.target
                word = entry.word if entry else spelling
                detections.append(Detection(line, *marked, word, *senses, chance, bool(entry)))
            if not entry and found.p_sensory >= 0.5:
                guesses.setdefault(spelling, Counter())[found.original] += 1
                examples.setdefault(spelling, mark(*marked))
    candidates = [
        Candidate(word, counts.most_common(1)[0][0], counts.total(), examples[word])
        for word, counts in guesses.items()
    ]
    candidates.sort(key=lambda candidate: -candidate.uses)
    return Detections(
        judge.name, total, detections, candidates, judge.finds_new_words, requests_of(judge)
    )


def _read(
    judge: Model, text: str, lexicon: Lexicon, progress: Progress
) -> Iterator[tuple[int, str, list[Found]]]:
    """Each sentence, with its line number and its sensory words."""
    numbered, lines = _numbered(judge, text, lexicon), len(_lines(text))
    while chunk := list(islice(numbered, _CHUNK)):
        progress("Detecting", chunk[0][0] - 1, lines)
        found = judge.find_words([sentence for _, sentence in chunk], lexicon)
        for (line, sentence), words in zip(chunk, found, strict=True):
            yield line, sentence.text, words


def _numbered(judge: Model, text: str, lexicon: Lexicon) -> Iterator[tuple[int, Sentence]]:
    tag = judge.tagger(lexicon)
    for first, lines in _paragraphs(text, lexicon.language):
        ends, place = list(accumulate(len(characters(line)) for line in lines)), 0
        for sentence in _sentences(tag(" ".join(lines)), lexicon.language):
            yield first + bisect_right(ends, place), sentence
            place += len(characters(sentence.text))


def _paragraphs(text: str, language: Language) -> list[tuple[int, list[str]]]:
    """Their lines, after the first one's number. Spaced text is often wrapped to a width."""
    found: list[tuple[int, list[str]]] = []
    before = ""
    for number, line in enumerate(map(str.strip, _lines(text)), 1):
        if language.spaced and line and len(before) in _WRAPPED and before[-1] not in ".!?":
            found[-1][1].append(line)
        else:
            found.append((number, [line]))
        before = line
    return found


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _sentences(tokens: list[Token], language: Language) -> Iterator[Sentence]:
    for start, end in pairwise([0, *language.sentence_ends(tokens)]):
        end -= language.spaced and tokens[end - 1][0].isspace()
        yield Sentence("".join(word for word, _ in tokens[start:end]), tuple(tokens[start:end]))
