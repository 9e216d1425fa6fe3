"""Scoring a further question's model on sentences that it never trained on."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ...corpus.datasets.splitting import family_of
from ...files.display.results import Tabular, table_of
from ...files.display.table import Table
from ...files.display.wording import with_interval
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.further.figures import QuestionFigures, commonest_answers, question_figures
from ...model.metrics.bootstrap import resample
from ..arguments import lenient
from ..project import Project, lexicon_of
from .further_questions import choose_question_model, question_named, read_answered


@dataclass(frozen=True)
class QuestionGroup:
    name: str
    """`all` or `unseen-words`."""
    items: int
    counts: dict[str, int]
    """How many have each answer."""
    figures: QuestionFigures
    baseline: QuestionFigures
    """Each word's commonest answer in the model's training data, or else the commonest of all."""


@dataclass(frozen=True)
class QuestionEvaluation(Tabular):
    model: str
    question: str
    left_out: int
    """Occurrences that were not scored, because the model trained on their sentences."""
    groups: list[QuestionGroup]
    """Those that have items."""

    def _table(self) -> Table:
        rows = []
        for group in self.groups:
            ours, theirs = group.figures, group.baseline
            scores = [("", "accuracy", group.items, ours.accuracy, theirs.accuracy)]
            scores += [
                (answer, measure, items, score, getattr(theirs.by_answer[answer], measure))
                for answer, items in group.counts.items()
                for measure, score in vars(ours.by_answer[answer]).items()
            ]
            rows += [
                {"group": group.name, "answer": answer, "measure": measure, "items": items}
                | {"score": with_interval(score), "baseline": with_interval(baseline)}
                for answer, measure, items, score, baseline in scores
            ]
        return table_of(f"{self.model} on {self.question}, with 95% bootstrap intervals", rows)


@lenient
def evaluate_question(
    project: Project,
    question: str,
    path: str | Path | None = None,
    *,
    model: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> QuestionEvaluation:
    """Score a further question's latest model on the held-out sentences, or the records in `path`."""
    asked = question_named(project, question)
    scorer = choose_question_model(project, asked, model)
    card, answers = scorer.card, scorer.card.question.answers
    answered = [item for item in read_answered(project, asked, path) if path or item[0].held_out]
    fresh = [(use, answer) for use, answer in answered if not card.has_seen(use.text)]
    if not fresh:
        raise SynesthError(
            f"There is no decision on {asked.name} in a sentence that {card.name} may be scored "
            "on. Decide more (a tenth of the sentences is held out), or give a file of others."
        )
    uses, lexicon = [use for use, _ in fresh], lexicon_of(project)
    predicted = scorer.probabilities(uses, progress)
    baseline = commonest_answers(card.words, [use.word for use in uses], answers)
    seen = {family_of(word, lexicon) for word in card.words}
    families = [family_of(use.word, lexicon) for use in uses]

    def group(name: str, clusters: dict[int, str]) -> QuestionGroup:
        rows, draws = list(clusters), resample(list(clusters.values()), seed)
        given = [fresh[row][1] for row in rows]
        counts = Counter(given)
        return QuestionGroup(
            name,
            len(rows),
            {answer: counts[answer] for answer in answers},
            question_figures(predicted[rows], given, answers, draws),
            question_figures(baseline[rows], given, answers, draws),
        )

    wanted = {
        "all": {row: use.text for row, use in enumerate(uses)},
        # What varies from one set of new words to another is the words, so they are resampled.
        "unseen-words": {row: family for row, family in enumerate(families) if family not in seen},
    }
    groups = [group(name, clusters) for name, clusters in wanted.items() if clusters]
    return QuestionEvaluation(card.name, asked.name, len(answered) - len(fresh), groups)
