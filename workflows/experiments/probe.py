"""Probing a masked language model with minimal triples of sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ...corpus.languages.chinese.segmenter import segment
from ...corpus.records import Record, in_order
from ...corpus.scheme import Modality, Usage
from ...db.texts import search, sentences
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.errors import SynesthError, located
from ...files.progress import Progress, silent
from ...files.sheets import write_sheet
from ...model.bundles import bundle_for
from ...model.experiments.probe import signed_ranks
from ...model.experiments.probe.signed_ranks import Comparison
from ...model.experiments.probe.swapping import Swapper, Vocabulary
from ...model.experiments.probe.triples import CONDITIONS, Triple, read_triples
from ..arguments import lenient
from ..learning.decisions import decisions_if_any, labelled
from ..project import Project, language_of, lexicon_of, open_database

if TYPE_CHECKING:
    from ...model.experiments.probe.likelihood import Scorer


@dataclass(frozen=True)
class ScoredSentence:
    triple: int
    """Counted from 1."""
    group: str | None
    condition: str
    text: str
    word: str | None
    """The word that is swapped, where the triples were built from the project."""
    pll: float
    """The sum over its tokens, in natural logarithms."""
    tokens: int
    unknown_tokens: int


@dataclass(frozen=True)
class Probe(Tabular):
    encoder: str
    per_token: bool
    """Whether the tests and the plot are of each sentence's mean, and not its sum."""
    sentences: list[ScoredSentence]
    tests: list[Comparison]
    warnings: list[str]

    def _table(self) -> Table:
        return table_of(f"Scored by {self.encoder}", map(fields_of, self.sentences), self.warnings)

    @lenient
    def plot(self, path: str | Path) -> None:
        """Draw box plots as PNG, SVG or PDF, as the name ends."""
        from .probe_plot import plot

        plot(_scores_by_group(self.sentences, self.per_token), self.per_token, Path(path))

    @lenient
    def save(self, path: str | Path) -> None:
        """Write the triples and their scores as xlsx, CSV or TSV, which `probe` can read again."""
        header = [*CONDITIONS, "group", *(f"{condition} pll" for condition in CONDITIONS)]
        rows = (
            [*(s.text for s in triple), triple[0].group, *(s.pll for s in triple)]
            for triple in _in_triples(self.sentences)
        )
        write_sheet(Path(path), header, rows)


@lenient
def probe(
    project: Project,
    path: str | Path | None = None,
    *,
    encoder: str | None = None,
    per_token: bool = False,
    progress: Progress = silent,
) -> Probe:
    """Score triples of sentences by pseudo-log-likelihood, and test the conditions against each other.

    `path` is a table with the columns original, manipulated, control and, if wanted, group; it needs
    no database. Without it the triples are built from the project's synesthetic uses.
    """
    triples = [] if path is None else read_triples(Path(path))
    uses = _synesthetic_uses(project) if path is None else []

    # Only now, so that a mistake in the file does not wait for torch.
    progress("Loading the encoder", 0, 0)
    from ...model.experiments.probe.likelihood import Scorer

    encoder = encoder or bundle_for(language_of(project).code).encoder
    scorer = Scorer(encoder)
    if uses:
        progress("Choosing substitutes", 0, 0)
        triples = _built_from(uses, Swapper(_vocabulary(project), scorer.knows))
    for triple in triples:
        with located(f"{path}: row {triple.row}" if triple.row else triple.texts[0]):
            for text in triple.texts:
                scorer.check(text)
    scored = _score(triples, scorer, progress)
    groups = _scores_by_group(scored, per_token)
    overall: dict[str | None, signed_ranks.Scores] = {None: groups.pop(None)}
    tests = signed_ranks.compare(overall) + signed_ranks.compare(groups)
    warnings = list(_warnings(scored, per_token, max(len(uses) - len(triples), 0)))
    return Probe(encoder, per_token, scored, tests, warnings)


def _synesthetic_uses(project: Project) -> list[Record]:
    if (language := language_of(project)).spaced:
        raise SynesthError(
            f"Substitutes are chosen only for Mandarin. For {language.name}, give a table with the "
            "columns original, manipulated and control."
        )
    if not (uses := in_order(r for r in decisions_if_any(project) if r.usage is Usage.SYNESTHETIC)):
        raise SynesthError(
            f"No occurrence in the project {project.folder} is decided as synesthetic yet. Give a "
            "table with the columns original, manipulated and control, or name another --project."
        )
    return uses


def _vocabulary(project: Project) -> Vocabulary:
    vocabulary = Vocabulary(lexicon_of(project))
    with open_database(project).read() as connection:
        extracted = (tokens for _, tokens in sentences.distinct(connection, imported=False))
        vocabulary.add(extracted, search.size_of(connection)[1])
        vocabulary.add(
            tokens or [(word, None) for word in segment(text)]
            for text, tokens in sentences.distinct(connection, imported=True)
        )
    return vocabulary


def _built_from(uses: Sequence[Record], swapper: Swapper) -> list[Triple]:
    built = (swapper.triple(use, Modality(answer.value)) for use, answer in labelled(uses))
    if not (triples := sorted(filter(None, built), key=lambda triple: triple.group or "")):
        raise SynesthError(
            "No synesthetic use has two substitutes of its length that the encoder can read. "
            "Use an encoder for Chinese, extract more text, or give a table of your own."
        )
    return triples


def _score(triples: Sequence[Triple], scorer: "Scorer", progress: Progress) -> list[ScoredSentence]:
    found = iter(scorer.score([text for triple in triples for text in triple.texts], progress))
    return [
        ScoredSentence(
            number, triple.group, condition, text, word, scored.pll, scored.tokens, scored.unknown
        )
        for number, triple in enumerate(triples, 1)
        for condition, text, word, scored in zip(
            CONDITIONS, triple.texts, triple.words or [None] * 3, found, strict=False
        )
    ]


def _in_triples(scored: Sequence[ScoredSentence]) -> list[Sequence[ScoredSentence]]:
    return [scored[start : start + 3] for start in range(0, len(scored), 3)]


def _scores_by_group(
    scored: Sequence[ScoredSentence], per_token: bool
) -> dict[str | None, signed_ranks.Scores]:
    """All the triples first, under None. One that is repeated is no new evidence, and counts once."""
    groups: dict[str | None, dict[tuple[str, ...], list[float]]] = {}
    for triple in _in_triples(scored):
        scores = [s.pll / s.tokens if per_token else s.pll for s in triple]
        for group in (None, triple[0].group):
            groups.setdefault(group, {})[tuple(s.text for s in triple)] = scores
    return {
        group: dict(zip(CONDITIONS, zip(*rows.values(), strict=True), strict=True))
        for group, rows in groups.items()
    }


def _warnings(scored: Sequence[ScoredSentence], per_token: bool, skipped: int) -> Iterable[str]:
    triples = _in_triples(scored)
    grouped = any(sentence.group for sentence in scored)
    counts = {
        "Synesthetic uses left out, since the encoder cannot read the word or there is no "
        "substitute of its length": skipped,
        "Repeated triples, which count once in each test": len(triples)
        - len({tuple(s.text for s in triple) for triple in triples}),
        "Triples with no group, which are only in the overall tests": sum(
            grouped and not triple[0].group for triple in triples
        ),
        "Sentences with a token that the encoder does not know, whose scores may mislead": sum(
            sentence.unknown_tokens > 0 for sentence in scored
        ),
        "Triples whose sentences differ in their number of tokens, where a sum favours the "
        "shortest (see --per-token)": sum(
            not per_token and len({s.tokens for s in triple}) > 1 for triple in triples
        ),
    }
    return (f"{text}: {count:,}." for text, count in counts.items() if count)
