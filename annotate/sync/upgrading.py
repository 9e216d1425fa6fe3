"""Bringing tasks that are on the server already into line with a changed screen."""

from ...db.annotation import positions, rounds, votes
from ...db.annotation.annotators import StudioProject
from ...db.engine import Database
from ...files.progress import Progress
from ..studio import screen
from ..studio.annotations import read_task
from ..studio.client import Studio

# Enough to be seen, and few enough to be quick.
_WARNED_TASKS = 20


def upgrade_tasks(
    database: Database, studio: Studio, project: StudioProject, progress: Progress
) -> None:
    """The first release sent suggestions as predictions, which the server fills in as answers."""
    tasks = list(map(read_task, studio.tasks(project.remote_id)))
    with database.read() as connection:
        questions = rounds.questions(connection, project.annotator_id)
        position_of = positions.in_rounds(connection, project.annotator_id)
        settled = votes.responded(connection, project.annotator_id, list(position_of))
        wording = screen.wording_of(connection)
    old = [task for task in tasks if "sentence" not in task.data and task.key in questions]
    for done, task in enumerate(old):
        progress("Updating earlier tasks (once)", done, len(old))
        question = questions[task.key]
        # Touching a task that a restored server holds without its answer would withdraw the vote.
        if task.annotations or question.item_id not in settled:
            votes_shown = task.data.get("votes")
            position = None if votes_shown else position_of[question.item_id]
            new = screen.task_for(question, "", votes_shown, wording, position)["data"]
            studio.change_task(task.id, new | task.data)
    if suggested := [t.id for t in tasks if t.key in questions and questions[t.key].suggestion]:
        studio.act(project.remote_id, "delete_tasks_predictions", suggested, {})


def warn_open_tabs(database: Database, studio: Studio, project: StudioProject) -> None:
    """An open tab keeps its screen but fetches each task, so the next tasks ask for a reload."""
    tasks = list(map(read_task, studio.untouched_tasks(project.remote_id, _WARNED_TASKS)["tasks"]))
    with database.read() as connection:
        questions = rounds.questions(connection, project.annotator_id, [t.key for t in tasks])
        log = votes.history(
            connection, project.annotator_id, [q.item_id for q in questions.values()]
        )
        notice = screen.reload_notice(screen.edition_of(connection), screen.wording_of(connection))
    for task in tasks:
        if task.key in questions and questions[task.key].item_id not in log:
            studio.change_task(task.id, task.data | notice)
