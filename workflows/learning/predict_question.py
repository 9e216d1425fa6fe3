"""Suggesting answers to a further question."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...corpus.labelled.record_files import read_records
from ...corpus.occurrences import Occurrence
from ...corpus.questions import FurtherQuestion
from ...db.annotation import ballots
from ...db.engine import chunks
from ...db.texts import search
from ...files.progress import Progress, silent
from ..arguments import lenient
from ..project import Project, lexicon_of, open_database
from .further_questions import choose_question_model, question_named

_CHUNK = 1024


@dataclass(frozen=True)
class QuestionPrediction:
    occurrence: Occurrence
    model: str
    probabilities: dict[str, float]
    """Of each answer."""

    @property
    def answer(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)


@lenient
def predict_question(
    project: Project,
    question: str,
    path: str | Path | None = None,
    *,
    limit: int | None = None,
    model: str | None = None,
    progress: Progress = silent,
) -> Iterator[QuestionPrediction]:
    """Suggest an answer for each occurrence that lacks one, or for each record in `path`.

    A question that is asked of some usages only is answered where such a usage is decided. The
    suggestions are computed as they are iterated, and none is stored.
    """
    asked = question_named(project, question)
    scorer = choose_question_model(project, asked, model)
    if path is None:
        uses = _unanswered(project, asked, limit)
    else:
        records = read_records(Path(path), lexicon_of(project)).records
        uses = [record.occurrence for record in records if asked.applies(record.usage)][:limit]

    def stream() -> Iterator[QuestionPrediction]:
        for number, chunk in enumerate(chunks(uses, _CHUNK)):
            progress("Predicting", number * _CHUNK, len(uses))
            for use, row in zip(chunk, scorer.probabilities(chunk).tolist(), strict=True):
                odds = dict(zip(scorer.card.question.answers, row, strict=True))
                yield QuestionPrediction(use, scorer.card.name, odds)

    return stream()


def _unanswered(project: Project, question: FurtherQuestion, limit: int | None) -> list[Occurrence]:
    database, found = open_database(project), list[Occurrence]()
    with database.read() as connection:
        ids = search.matching(connection)
    for record in ballots.iter_records(database.read, ids):
        if len(found) == limit:
            break
        if question.applies(record.usage) and question.name not in record.questions:
            found.append(record.occurrence)
    return found
