"""Adding, listing and retiring the lead's own questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...corpus.questions import FurtherQuestion, define, find_question, redefine
from ...corpus.ready_questions import READY_MADE, ready_made
from ...db.annotation import question_outcomes, questions, votes
from ...db.annotation.question_outcomes import QuestionProgress
from ...files.errors import SynesthError
from ...files.tables import heading
from ..arguments import lenient
from ..project import Project, language_of, open_database, questions_of
from ..reserved_names import check_name
from ..teamwork.collecting import Pull
from ..teamwork.undoing import backed_up, cancel, clearing_screens


@dataclass(frozen=True)
class RetiredQuestion:
    name: str
    cancelled: int
    """Tasks that asked nothing else."""
    screens_stale: bool
    """Label Studio could not be reached, and shows those until the next push."""
    pull: Pull | None


@lenient
def add_question(
    project: Project,
    name: str,
    answers: Sequence[str] = (),
    *,
    text: str | None = None,
    when: Sequence[str] = (),
) -> QuestionProgress:
    """Ask a further single-choice question from the next round on, always or `when` of some usages.

    With no answers, `name` is a retired question or a ready-made one: `kind` or `likeness`. Once a
    question has been asked, adding it again can change only its text.
    """
    known = None if answers else _known(project, name)
    question = redefine(known, text, when) if known else define(name, answers, text, when)
    check_name(question)
    with open_database(project, create=True).write() as connection:
        return question_outcomes.progress_of(connection, questions.store(connection, question))


def _known(project: Project, name: str) -> FurtherQuestion:
    if stored := find_question(questions_of(project), name):
        return stored
    if heading(name) not in READY_MADE:
        raise SynesthError(
            f"Give the answers to {name}, each with --answer. The ready-made questions need none: "
            f"{' and '.join(READY_MADE)}."
        )
    return ready_made(heading(name), with_chinese=language_of(project).code == "zh")


def list_questions(project: Project) -> list[QuestionProgress]:
    """Oldest first, each with how far it has been answered."""
    with open_database(project).read() as connection:
        return question_outcomes.progress(connection)


def retire_question(project: Project, name: str) -> RetiredQuestion:
    """Leave it out of later rounds, and take back the tasks that ask nothing else. Votes stay."""
    with open_database(project).read() as connection:
        questions.named(connection, name)
    with clearing_screens(project) as screens, backed_up(project, screens.database) as connection:
        question = replace(questions.named(connection, name), retired=True)
        questions.store(connection, question)
        waiting = votes.unanswered(connection)
        asked = questions.asked_in(connection, [task.item_id for task in waiting])
        tasks = [task for task in waiting if asked.get(task.item_id) == question]
        cancel(connection, tasks)
    return RetiredQuestion(question.name, len(tasks), screens.stale, screens.pull)
