"""A project of one sentence on the stand-in, for following what becomes of one decision."""

import pytest

from synesth_corpus import workflows
from tests.support import record, run, write_records
from tests.support.shortcuts import (
    begin_with_two_words,
    direct_reading,
    lasting_connections,
    no_backups,
)

SENTENCE = "聲音很【甜】。"


class Case:
    def __init__(self, lab):
        self.lab, self.project = lab, lab.project
        self.load(record(SENTENCE))
        self.id = self.record.occurrence.id

    def load(self, *records):
        file = write_records(self.project.folder / "given.jsonl", records)
        return workflows.import_records(self.project, file)

    def ask(self, names="abc"):
        workflows.add_annotators(self.project, list(names))
        workflows.push(self.project, 1)
        return self

    def ask_again(self, names=""):
        if names:
            workflows.add_annotators(self.project, list(names))
        return workflows.ask_again(self.project, words="甜", annotators=list(names))

    def answer(self, **answers):
        """Each answers their waiting task; None skips it."""
        for name, answer in answers.items():
            (task,) = self.lab.waiting(name)
            self.lab.answer(name, task, answer or "touch", was_cancelled=not answer)

    def vote(self, **answers):
        self.answer(**answers)
        return workflows.pull(self.project)

    def tie(self):
        self.ask().answer(a="touch", b="taste", c="smell")
        workflows.adjudicate(self.project)
        return self

    def edit(self, name, answer):
        self.lab.edit(name, self.lab.tasks(name)[0]["annotations"][0]["id"], answer)

    def queue(self, name="adjudicator"):
        return [task["data"]["votes"] for task in self.lab.waiting(name)]

    def run(self, *arguments):
        return run(*arguments, "--project", self.project.folder)

    @property
    def record(self):
        return next(iter(workflows.concordance(self.project)))

    @property
    def outcome(self):
        """The answer and its basis, or else the state."""
        found = self.record
        return (found.answer, found.ballot.decision.basis) if found.answer else found.state


@pytest.fixture
def backed_up_case(quick_lab):
    """The project's lexicon has two words, 甜 and 冷."""
    with direct_reading(quick_lab.server), lasting_connections():
        begin_with_two_words(quick_lab.project)
        yield Case(quick_lab)


@pytest.fixture
def case(request):
    with no_backups():
        yield request.getfixturevalue("backed_up_case")
