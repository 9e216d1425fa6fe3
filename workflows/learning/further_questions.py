"""A further question's decided answers, and which model answers it."""

from pathlib import Path

from ...corpus.labelled.record_files import read_records
from ...corpus.questions import FurtherQuestion, choose_question, find_question
from ...corpus.records import in_order
from ...db.annotation import ballots, question_outcomes
from ...files.errors import SynesthError, located
from ...model.bundles import bundle_for
from ...model.further.model import Answered, QuestionModel, read_cards
from ...model.quick.features import FeatureReader
from ...model.quick.model import first_guess
from ..project import Project, language_of, lexicon_of, models_folder, open_database, questions_of
from .choosing_model import choose_encoder


def question_named(project: Project, name: str) -> FurtherQuestion:
    return choose_question(questions_of(project), name)


def read_answered(
    project: Project, question: FurtherQuestion, path: str | Path | None
) -> list[Answered]:
    """Each use with a decided answer to it, in a file or else in the database."""
    if path is None:
        with open_database(project).read() as connection:
            # Not only those of the main question: an import may answer this one alone.
            applying, main = (
                question_outcomes.applying(connection, question),
                ballots.counted(connection),
            )
            asked = {use: main.get(use, {}) for use, outcome in applying.items() if outcome.answer}
            records = list(ballots.records(connection, asked).values())
    else:
        file = read_records(Path(path), lexicon_of(project), [question])
        with located(str(path)):
            records = file.distinct()
    return [
        (record.occurrence, record.questions[question.name])
        for record in in_order(records)
        if question.name in record.questions and question.applies(record.usage)
    ]


def reader_for(project: Project, encoder: str | None, starter: bool = True) -> FeatureReader:
    language = language_of(project)
    encoder, bundle = choose_encoder(encoder, language), bundle_for(language.code)
    return first_guess(bundle, encoder, models_folder(project), starter)[0]


def choose_question_model(
    project: Project, question: FurtherQuestion, name: str | None
) -> QuestionModel:
    """The one that is named, or else the question's latest."""
    models, language = models_folder(project), language_of(project)
    cards = [
        card
        for card in read_cards(models)
        if find_question([card.question], question.name)
        and card.question.asks_the_same(question)
        and card.language == language.code
        and name in (None, card.name)
    ]
    if not cards:
        raise SynesthError(
            f"There is no model{f' {name!r}' if name else ''} of the question {question.name} as "
            f"this project asks it. `synesth-corpus train --quick --question {question.name}` "
            "makes one, and `model list` shows those there are."
        )
    return QuestionModel.load(models, cards[-1])
