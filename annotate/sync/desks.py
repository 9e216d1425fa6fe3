"""Each person's desk on the server: an account, one standing project and its permanent link.

With one project for all, a click in the Data Manager would open a colleague's answer.
"""

from dataclasses import dataclass

from ...db.annotation import annotators, guidelines, questions
from ...db.annotation.annotators import Annotator, Role, StudioProject
from ...db.engine import Database, timestamp
from ...files.progress import Progress, silent
from ..studio import screen, task_list
from ..studio.client import Json, Studio
from ..studio.guard.conventions import Owner, with_owner
from ..studio.guard.wording import Wording
from . import ownership, upgrading

_TITLES = {
    Role.ANNOTATOR: "<zh>通感 </zh>Synesthesia",
    Role.ADJUDICATOR: "<zh>裁決 </zh>Adjudication",
}
_SETTINGS = {
    "sampling": "Sequential sampling",
    "maximum_annotations": 1,
    "enable_empty_annotation": False,
    "show_collab_predictions": False,
    "show_skip_button": False,
}


@dataclass(frozen=True)
class Desk:
    annotator: Annotator
    project: StudioProject
    remote: Json
    """The project as the server described it."""
    wording: Wording


def link(public_url: str, project: StudioProject) -> str:
    return f"{public_url}/projects/{project.remote_id}/data?labeling=1"


def find_desk(database: Database, studio: Studio, annotator: Annotator) -> Desk | None:
    """The project that is verifiably this person's: a wiped server gives its id to another."""
    with database.read() as connection:
        projects = annotators.projects_of(connection, annotator)
        wording = screen.wording_of(connection)
    for project in projects:
        remote = studio.project(project.remote_id)
        if remote and _created_at(remote) == project.remote_created_at:
            return Desk(annotator, project, remote, wording)
    return None


def open_desk(database: Database, studio: Studio, annotator: Annotator, user_id: int) -> Desk:
    """Make the person's project, or take up the one that an interrupted run made."""
    marker = f"[synesth-corpus {annotator.key}]"
    with database.read() as connection:
        wording = screen.wording_of(connection)
    title = f"{annotator.name[:30]} · {wording(_TITLES[annotator.role])}"
    ours = [each for each in studio.projects(title=title) if marker in (each["description"] or "")]
    if ours:
        remote = min(ours, key=lambda project: int(project["id"]))
    else:
        settings = _settings(database, annotator, user_id, marker, wording)
        remote = studio.create_project({"title": title} | settings)
    with database.write() as connection:
        project = annotators.add_project(
            connection, annotator, remote["id"], _created_at(remote), user_id
        )
    return Desk(annotator, project, remote, wording)


def refresh_screen(
    database: Database, studio: Studio, desk: Desk, progress: Progress = silent
) -> None:
    """Show the current guidelines, and undo any change to the settings that we rely on."""
    project, current = desk.project, current_guidelines(database)
    if desk.remote["show_collab_predictions"]:
        # Before the settings change, so that a run that is cut off takes it up again.
        upgrading.upgrade_tasks(database, studio, project, progress)
    wanted = _settings(
        database,
        desk.annotator,
        project.remote_user_id,
        _description(desk),
        desk.wording,
        desk.remote["label_config"] or "",
    )
    if changes := {name: value for name, value in wanted.items() if desk.remote.get(name) != value}:
        studio.change_project(project.remote_id, changes)
    task_list.keep_first_tab(studio, project.remote_id, desk.wording)
    with database.read() as connection:
        shown = guidelines.shown(connection, project.id)
    if not shown or shown[-1][1] != current.version:
        since = timestamp(studio.clock) if shown else project.remote_created_at
        with database.write() as connection:
            guidelines.mark_shown(connection, project.id, current, since)
        if shown:
            upgrading.warn_open_tabs(database, studio, project)


def keep_owner(studio: Studio, desk: Desk) -> None:
    """Let the person in, or shut them out if they no longer work there."""
    owner = _owner(desk.annotator, desk.project.remote_user_id)
    if (description := with_owner(_description(desk), owner)) != _description(desk):
        studio.change_project(desk.project.remote_id, {"description": description})


def _owner(annotator: Annotator, user_id: int) -> Owner | None:
    return Owner(user_id, annotator.name) if annotator.active and not annotator.offline else None


def _description(desk: Desk) -> str:
    return str(desk.remote["description"] or "")


def _settings(
    database: Database,
    annotator: Annotator,
    user_id: int,
    description: str,
    wording: Wording,
    present: str = "",
) -> Json:
    current = current_guidelines(database)
    description = with_owner(description, _owner(annotator, user_id))
    with database.read() as connection:
        edition, further = screen.edition_of(connection), tuple(questions.load_all(connection))
    config = screen.label_config(annotator.role, current.text, wording, edition, further, present)
    return _SETTINGS | {
        "label_config": config,
        "description": ownership.sealed(description, database),
    }


def current_guidelines(database: Database) -> guidelines.GuidelinesRow:
    with database.read() as connection:
        if current := guidelines.current(connection):
            return current
    with database.write() as connection:
        return guidelines.store(
            connection, screen.default_guidelines(screen.wording_of(connection))
        )


def _created_at(remote: Json) -> str:
    return timestamp(remote["created_at"])
