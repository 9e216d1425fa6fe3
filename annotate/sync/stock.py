"""Checking that a person's project holds what it should, without listing every task."""

from collections.abc import Set

from ..studio.annotations import read_task
from ..studio.client import Studio
from .desks import Desk


def adds_up(studio: Studio, desk: Desk, awaited: Set[str]) -> bool:
    """Whether as many tasks are waiting as should be, given the keys awaited at the last pull.

    A task that was lost, doubled, cancelled or taken by someone else changes the count.
    """
    project = desk.project
    before: int = studio.untouched_tasks(project.remote_id, 1)["total"]
    done = {
        task.key
        for counter in ("total_annotations", "cancelled_annotations")
        for task in map(read_task, studio.tasks(project.remote_id, project.pulled_at, counter))
        if any(not each.fault(project.remote_user_id) for each in task.annotations)
    }
    expected = len(awaited - done)
    # Its owner may be answering as we count.
    return expected == before or (
        studio.untouched_tasks(project.remote_id, 1)["total"] <= expected < before
    )
