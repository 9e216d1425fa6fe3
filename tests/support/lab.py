"""A project on the real server, and the things that its annotators do there."""

import socket
import sqlite3
from contextlib import ExitStack, closing

import httpx

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.accounts import logged_in
from synesth_corpus.annotate.studio.client import Studio
from synesth_corpus.annotate.studio.credentials import Credentials
from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.annotate.studio.screen import caption, result_for
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.corpus.scheme import Answer


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def dump(project):
    with closing(sqlite3.connect(project.folder / "synesth.db")) as connection:
        return list(connection.iterdump())


def marked(task):
    return "{left}【{word}】{right}".format(**task["data"])


class Lab(ExitStack):
    def __init__(self, project, server):
        super().__init__()
        self.project = project
        self.credentials = Credentials.load(server.folder / "studio")
        self.studio = self.enter_context(Studio(self.credentials.url, self.credentials.token))
        self._sessions = {}
        if project is not server:
            self.connect(self.credentials.url)

    def connect(self, url):
        workflows.studio_connect(self.project, url, self.credentials.token)

    def staffed(self, names="abc", corpus=SAMPLE_CORPUS):
        if corpus:
            workflows.extract(self.project, corpus)
        workflows.add_annotators(self.project, list(names))
        return self

    def account(self, name):
        return next(each for each in workflows.list_annotators(self.project) if each.name == name)

    def remote_id(self, name):
        return int(self.account(name).link.split("/")[-2])

    def tasks(self, name):
        return self.studio.tasks(self.remote_id(name))

    def waiting(self, name):
        return [task for task in self.tasks(name) if not task["annotations"]]

    def suggestion(self, task):
        guess = task["data"]["suggestion"]
        return next(
            (answer.value for answer in Answer if guess.endswith(caption(answer, Wording.ENGLISH))),
            None,
        )

    def session(self, name) -> httpx.Client:
        if name not in self._sessions:
            account = self.account(name)
            browser = logged_in(self.studio, account.login, account.password)
            self._sessions[name] = self.enter_context(browser)
        return self._sessions[name]

    def answer(self, name, task, answer, comment=None, **fields):
        """Returns the annotation's id."""
        result = result_for(answer)
        if comment:
            where = {"from_name": "comment", "to_name": "word", "type": "textarea"}
            result.append(where | {"value": {"text": [comment]}})
        path = f"/api/tasks/{task['id']}/annotations/"
        return (
            self.session(name)
            .post(path, json={"result": result, **fields})
            .raise_for_status()
            .json()["id"]
        )

    def edit(self, name, annotation, answer):
        body = {"result": result_for(answer)}
        self.session(name).patch(f"/api/annotations/{annotation}/", json=body).raise_for_status()

    def delete(self, annotation):
        """As the lead, since the guard lets nobody else."""
        self.studio.call("DELETE", f"/api/annotations/{annotation}/")

    def answer_all(self, name, choose):
        for task in self.waiting(name):
            self.answer(name, task, choose if isinstance(choose, str) else choose(marked(task)))

    def pull(self, **options):
        return {
            found.annotator: found for found in workflows.pull(self.project, **options).annotators
        }

    def records(self):
        asked = [record for record in workflows.concordance(self.project) if record.ballots]
        return {record.occurrence.marked: record for record in asked}

    def votes(self):
        """The standing votes by sentence, leaving out sentences that have none."""
        found = {key: record.to_json()["votes"] for key, record in self.records().items()}
        return {key: votes for key, votes in found.items() if votes}

    def query(self, sql):
        with closing(sqlite3.connect(self.project.folder / "synesth.db")) as connection:
            return connection.execute(sql).fetchall()
