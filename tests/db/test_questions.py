"""Further questions on each kind of database."""

import pytest
from sqlalchemy import text

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.workflows.project import open_database
from tests.support.workbooks import fill, rows_of


def test_their_votes_are_stored_and_cannot_be_changed(project):
    workflows.extract(project, SAMPLE_CORPUS)
    workflows.add_question(project, "novelty", ["new", "worn"], when=["original", "synesthetic"])
    workflows.add_annotators(project, ["a"], offline=True)
    book = workflows.push(project, 3, checks=1).workbooks["a"]
    # A known item must not stand out.
    assert {row["asks"] for row in rows_of(book)} == {
        "answer\nnovelty, if touch, taste, smell, vision, hearing"
    }
    fill(fill(book, lambda _: "smell"), lambda _: "new", column="novelty")
    assert workflows.pull(project).votes == 8
    assert workflows.list_questions(project)[0].decided == {"new": 3, "worn": 0}
    for change in ("UPDATE votes SET answer = 'worn'", "DELETE FROM votes"):
        with (
            pytest.raises(SynesthError, match="append-only"),
            open_database(project).write() as connection,
        ):
            connection.execute(text(f"{change} WHERE answer = 'new'"))
