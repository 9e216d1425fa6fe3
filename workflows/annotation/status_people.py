"""Each person's progress and pace, over all rounds."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from statistics import median

from ...annotate.sync import workloads
from ...db.annotation import ledger, votes
from ...db.engine import timestamp
from ...files.display.results import Listing
from ..project import Project, open_database


@dataclass(frozen=True)
class Pace:
    annotator: str
    done: int
    skipped: int
    left: int
    too_fast: int
    """These four are the sums of their rows in `Status.work`."""
    median_seconds: float | None
    """None if no answer was timed, as in a workbook."""
    this_week: int
    """Their answers of today and the six days before."""
    last_answered: date | None


def team_pace(project: Project) -> Listing[Pace]:
    """Everyone who has had a task, with their progress and pace as of the last pull."""
    with open_database(project).read() as connection:
        work = workloads.workloads(connection, ledger.load_items(connection))
        answers = votes.times_by_person(connection)
    week_began = timestamp(datetime.combine(date.today() - timedelta(days=6), time.min))

    def pace(name: str) -> Pace:
        rows = [row for row in work if row.annotator == name]
        moments = [moment for moment, _ in answers[name] if moment]
        seconds = [taken for _, taken in answers[name] if taken is not None]
        last = datetime.fromisoformat(max(moments)).astimezone().date() if moments else None
        return Pace(
            annotator=name,
            done=sum(row.done for row in rows),
            skipped=sum(row.skipped for row in rows),
            left=sum(row.left for row in rows),
            too_fast=sum(row.too_fast for row in rows),
            median_seconds=median(seconds) if seconds else None,
            this_week=sum(moment >= week_began for moment in moments),
            last_answered=last,
        )

    return Listing(map(pace, dict.fromkeys(row.annotator for row in work)))
