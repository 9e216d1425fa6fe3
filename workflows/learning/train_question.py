"""Training the quick model of a further question."""

from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.further import head
from ...model.further.model import QuestionModel, new_card
from ...model.quick.quick_head import MIN_EXAMPLES
from ..arguments import lenient
from ..project import Project, language_of, models_folder
from .further_questions import question_named, read_answered, reader_for


@dataclass(frozen=True)
class QuestionTraining:
    model: str
    question: str
    trained_on: int
    held_out: int
    accuracy: float | None
    """On the held-out occurrences, if there are any."""
    unseen_answers: list[str]
    """It had no example of these, and never gives them."""


@lenient
def train_question(
    project: Project,
    question: str,
    path: str | Path | None = None,
    *,
    encoder: str | None = None,
    starter: bool = True,
    progress: Progress = silent,
) -> QuestionTraining:
    """Fit a light head to a further question's decisions, or to its answers in `path`.

    The main question's current model stays as it is. With `starter`, and the default encoder, the
    bundled sieve's answer is among what the head reads.
    """
    asked = question_named(project, question)
    answered = read_answered(project, asked, path)
    items = [(use, answer) for use, answer in answered if not use.held_out]
    given = [answer for _, answer in items]
    if not head.is_trainable(given):
        raise SynesthError(
            f"Training needs {MIN_EXAMPLES} decisions on {asked.name} outside the held-out "
            f"sentences, with two different answers; there are {len(given)}, with "
            f"{len(set(given))}. Run `ask-again --question {asked.name}`, or import some."
        )
    reader = reader_for(project, encoder, starter)
    features = reader.features([use for use, _ in items], progress)
    progress("Fitting", 0, 0)
    card = new_card(asked, language_of(project).code, reader, items)
    model = QuestionModel(card, reader, head.fit(features, given, asked.answers))

    unseen = [(use, answer) for use, answer in answered if not card.has_seen(use.text)]
    guesses = model.probabilities([use for use, _ in unseen], progress).argmax(1)
    correct = [asked.answers[n] == answer for n, (_, answer) in zip(guesses, unseen, strict=True)]
    card = replace(card, held_out=len(unseen), accuracy=fmean(correct) if unseen else None)
    replace(model, card=card).save(models_folder(project))
    lacking = [answer for answer in asked.answers if answer not in given]
    return QuestionTraining(card.name, asked.name, len(items), len(unseen), card.accuracy, lacking)
