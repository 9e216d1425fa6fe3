import os
import time

from synesth_corpus import workflows
from synesth_corpus.db import revisions
from synesth_corpus.db.annotation import settings
from synesth_corpus.workflows.project import open_database
from tests.support.projects import with_answers


def test_the_revision_changes_with_each_write_and_with_no_reading(project):
    seen = [workflows.revision(project)]
    with_answers(project, {"聲音很【甜】。": "hearing"})
    for folder in ("one", "two"):
        seen.append(workflows.revision(project))
        workflows.review_queue(project), workflows.team_pace(project)
        assert workflows.revision(project) == seen[-1]
        # The second leaves as many rows as there were.
        with open_database(project).write() as connection:
            settings.set_sheets_folder(connection, folder)
    assert len({*seen, workflows.revision(project)}) == 4


def test_a_file_that_is_dated_only_to_the_second_is_not_trusted_while_that_lasts(tmp_path):
    (path := tmp_path / "synesth.db").touch()
    for age, is_settled in ((0, False), (5, True)):
        os.utime(path, (int(time.time()) - age,) * 2)
        first = revisions._of_file(path)
        time.sleep(0.02)
        assert (revisions._of_file(path) == first) is is_settled
