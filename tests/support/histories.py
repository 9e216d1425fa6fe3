"""Random histories of a small project, played on the real commands and on the plain rules at once."""

import random
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager, nullcontext
from copy import deepcopy
from itertools import count
from unittest.mock import patch

import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.screen import caption, result_for
from synesth_corpus.annotate.sync import desks
from synesth_corpus.corpus.datasets.exports.lines import for_publication, line_of
from synesth_corpus.corpus.decisions import FILE, LEAD
from synesth_corpus.db import backups, ballots, datasets, engine
from synesth_corpus.workflows import Answer, Doubt, Project, SynesthError
from synesth_corpus.workflows.learning.doubts import send_doubts
from synesth_corpus.workflows.shared import session
from synesth_corpus.workflows.shared.project import database_of, open_database
from tests.support import record, write_records
from tests.support.lab import marked
from tests.support.plain_rules import Item, Word, latest, panel_of, state_of
from tests.support.shortcuts import (
    begin_with_two_words,
    direct_reading,
    lasting_connections,
    no_backups,
)
from tests.support.stand_in import StandIn

SENTENCES = ["糖很【甜】。", "聲音很【甜】。", "笑得很【甜】。", "風很【冷】。"]
ANSWERS = ["taste", "hearing", "vision"]
ANNOTATORS, ADJUDICATORS = "abcde", ["adjudicator", "second"]


@contextmanager
def stage(folder):
    """Yields `play(seed, steps)`. Every history starts from the same project and server.

    For speed, no backup is written, no lock taken and no screen refreshed.
    """
    project, server = Project(folder), StandIn()
    with (
        server.serving(project),
        direct_reading(server),
        lasting_connections(),
        no_backups(),
        patch.object(desks, "refresh_screen", lambda *_: None),
        closing(sqlite3.connect(":memory:")) as opening,
    ):
        _set_up(project)
        database = open_database(project)
        state = deepcopy((server.users, server.projects))
        with (
            closing(sqlite3.connect(folder / "synesth.db")) as file,
            patch.object(engine.Database, "revision", lambda _: engine.HEAD),
            patch.object(session, "open_database", lambda *_: database),
            patch.object(session, "locked", nullcontext),
        ):
            file.execute("PRAGMA synchronous = 0")
            file.backup(opening)

            def play(seed, steps):
                opening.backup(file)
                server.users, server.projects, server.tasks = *deepcopy(state), {}
                return History(project, server, file, seed).play(steps)

            yield play


def _set_up(project):
    folder = project.folder
    begin_with_two_words(project)
    workflows.import_records(project, write_records(folder / "in.jsonl", map(record, SENTENCES)))
    (folder / "known.csv").write_text("sentence,answer\n冰很【冷】。,touch\n", encoding="utf-8")
    workflows.load_known_items(project, folder / "known.csv")
    workflows.add_annotators(project, list("abc"))


class History:
    def __init__(self, project, server, sql, seed):
        self.project, self.server, self.sql = project, server, sql
        self.seed, self.rng, self.clock = seed, random.Random(seed), count(1)
        self.items = {sentence: [] for sentence in SENTENCES}
        self.active, self.trainees = dict.fromkeys("abc", True), set()
        self.majority_stands, self.cold_is_retired = True, False
        self.by_key, self.seen, self.rounds = {}, set(), []
        self.story, self.tally = [], Counter()
        rows = sql.execute(
            "SELECT o.id, public_id, text FROM occurrences o JOIN sentences s ON s.id = sentence_id"
        )
        plain = {record(sentence)["text"]: sentence for sentence in SENTENCES}
        self.ids = {plain[text]: (row_id, public_id) for row_id, public_id, text in rows}

    def play(self, steps):
        """Run `steps` commands, with people working between them. Returns a tally of events."""
        on_the_server = {self.all_work: 3, self.one_works: 2, self.rule: 4, self.change_mind: 4}
        commands = {
            self.pull: 4, self.push: 1, self.ask_again: 4, self.adjudicate: 5, self.doubt: 1,
            self.label: 2, self.decide: 2, self.replace: 2, self.rejoin: 1, self.train: 1,
            self.retire_word: 0.5, self.lose_project: 0.5, self.fail_to_adjudicate: 0.5,
            self.import_own_export: 0.5,
        }  # fmt: skip
        try:
            self.push()
            self.all_work()
            second = self.rng.choice([self.adjudicate, self.adjudicate, self.ask_again, self.label])
            for command in (second, *self.pick(commands, steps - 3), self.pull):
                for move in (*self.pick(on_the_server, 2), command):
                    self.story.append(move.__name__)
                    move()
                self.check_states()
            if self.rng.random() < 0.3:
                self.check_status()
        except Exception as error:
            error.add_note(f"Seed {self.seed}:\n" + "\n".join(self.story))
            raise
        return self.tally

    # What people do on the server. None of it has reached the project, so there is nothing to check.

    def all_work(self):
        for name in ANNOTATORS:
            self.work(name, share=1)

    def one_works(self):
        self.work(self.rng.choice(ANNOTATORS), share=0.7)

    def rule(self):
        for name in ADJUDICATORS:
            self.work(name, share=0.8, skipping=0.25)

    def work(self, name, share, skipping=0.1):
        for task in self.tasks(name):
            if not task["annotations"] and self.rng.random() < share:
                answer, skips = self.pick_answer(), self.rng.random() < skipping
                user = self.server.users[f"{name}@synesth.test"]
                self.server.annotate(task["id"], user, result_for(answer), was_cancelled=skips)
                self.tell(name, marked(task), "skips" if skips else answer)

    def change_mind(self):
        last = {
            (name, task["data"]["item"]): task
            for name in self.active
            for task in self.tasks(name)
            if task["annotations"]
        }
        for (name, _), task in self.rng.sample(list(last.items()), min(2, len(last))):
            (annotation,), answer = task["annotations"], self.rng.choice([*ANSWERS, None])
            self.tell(name, marked(task), answer or "deletes")
            if answer:
                changes = {"result": result_for(answer), "was_cancelled": False}
                self.server.edit(annotation["id"], annotation["completed_by"], **changes)
            else:
                self.server.delete(annotation["id"])

    # What the lead does.

    def pull(self):
        self.pulling(workflows.pull, lambda result: result)
        self.check_queues()

    def push(self):
        unasked = [s for s in self.counted() if self.state(s) == "unasked"]
        people = self.panel()
        if not (unasked and people):
            self.refused(workflows.push, 2)
            return
        self.command(workflows.push, 2, seed=self.rng.randrange(99))
        drawn = self.note_items()
        assert len(drawn) == min(2, len(unasked)) and set(drawn) <= set(unasked)
        for sentence in drawn:
            self.items[sentence][-1].asked = set(people)
        self.check_desks()

    def ask_again(self):
        able, number = self.annotators(), self.rng.choice(self.rounds)
        names = self.rng.sample(able, self.rng.randint(0, min(2, len(able))))
        self.tell("round", number, "to", names)
        if not (people := names or self.panel()):
            self.refused(workflows.ask_again, round_numbers=[number])
            return
        self.take_answers()
        expected = {}
        for sentence in self.counted():
            own = [item for item in self.items[sentence] if item.counts]
            free = {p for p in people if not any(p in item.waiting for item in own)}
            if (
                free
                and number in [i.round for i in own]
                and (own[-1].answers or not own[-1].waiting)
            ):
                expected[sentence] = free
        if not expected:
            self.refused(workflows.ask_again, round_numbers=[number], annotators=names)
            return
        self.command(workflows.ask_again, round_numbers=[number], annotators=names)
        assert sorted(self.note_items()) == sorted(expected)
        for sentence, free in expected.items():
            self.items[sentence][-1].asked = free
        self.check_desks()

    def adjudicate(self):
        rule = self.rng.choice([None, None, True, False])
        name = self.rng.choice([None, None, *ADJUDICATORS])
        self.tell(rule, name)
        result = self.pulling(workflows.adjudicate, majority_stands=rule, name=name)
        self.majority_stands = self.majority_stands if rule is None else rule
        disputed = [s for s in self.counted() if self.state(s) == "disputed"]
        if name or (disputed and not self.adjudicators()):
            self.active[name or "adjudicator"] = True
        queued = self.check_queues()
        for sentence in disputed:
            skipped = self.panel_of(sentence).items[-1].rulings.keys()
            able = {name} - skipped if name else set(self.adjudicators()) - skipped
            assert not able or sentence in queued
            assert not (able and name) or queued[sentence] == name
        assert result.disputed == len(disputed)
        self.tally["disputes that every adjudicator skipped"] += result.skipped
        if not name:
            assert result.skipped == len(set(disputed) - queued.keys())
            assert not result.skipped or "adjudicate`" not in self.check_status().next

    def fail_to_adjudicate(self):
        self.refused(workflows.adjudicate, majority_stands=not self.majority_stands, name="a")

    def doubt(self):
        sentence = self.rng.choice(self.counted())
        if (panel := self.panel_of(sentence)).answer and not panel.ruling:
            row_id, public_id = self.ids[sentence]
            doubt = Doubt(public_id, sentence, Answer(panel.answer), Answer.SMELL, 0.95)
            self.command(send_doubts, {row_id: doubt})
            self.active |= {} if self.adjudicators() else {"adjudicator": True}

    def label(self):
        sentence, answer = self.rng.choice(SENTENCES), self.pick_answer()
        self.tell(sentence, answer)
        file = write_records(self.project.folder / "in.jsonl", [record(sentence, answer=answer)])
        before, panel = self.answers(), self.panel_of(sentence)
        result = self.command(workflows.import_records, file)
        self.note_items()
        last = latest(item.label for item in self.items[sentence] if item.label)
        if panel.ruled_by in (None, "file") and answer not in (panel.answer, last and last.answer):
            (panel.items or self.items[sentence])[-1].label = Word("file", answer, next(self.clock))
        self.check_reported(before, result.overturned)

    def decide(self):
        ruled = [sentence for sentence in SENTENCES if self.panel_of(sentence).ruled_by == "lead"]
        if ruled and self.rng.random() < 0.6:
            self.tell("undo", ruled[0])
            self.command(workflows.undo_decision, self.ids[ruled[0]][1])
            for item in self.items[ruled[0]]:
                item.lead = None
            return
        sentence, answer = self.rng.choice(self.counted()), self.pick_answer()
        self.tell(sentence, answer)
        self.command(workflows.decide, self.ids[sentence][1], answer, why="I say so")
        self.note_items()
        (key,) = self.sql.execute(
            "SELECT items.key FROM votes JOIN items ON items.id = item_id WHERE occurrence_id = ?"
            " AND comment = 'I say so' ORDER BY votes.id DESC",
            self.ids[sentence][:1],
        ).fetchall()[0]
        self.by_key[key][1].lead = Word("lead", answer, next(self.clock))

    def replace(self):
        leaver = self.rng.choice(self.annotators() + self.adjudicators() or ["a"])
        others = [
            p for p in (ANNOTATORS if leaver in [*ANNOTATORS] else ADJUDICATORS) if p != leaver
        ]
        successor = self.rng.choice([None, *others])
        self.tell(leaver, "by", successor)
        self.pulling(workflows.retire_annotator, name=leaver, replacement=successor)
        self.active |= {leaver: False} | ({successor: True} if successor else {})
        if leaver not in self.trainees:
            self.trainees.discard(successor)
        for items in self.items.values():
            is_free = successor and not any(successor in item.waiting for item in items)
            for item in (item for item in items if leaver in item.waiting):
                item.asked.remove(leaver)
                if is_free and successor not in item.votes:
                    item.asked.add(successor)
                    item.cancelled.discard(successor)
                else:
                    item.cancelled.add(leaver)

    def rejoin(self):
        name = self.rng.choice(ANNOTATORS)
        self.tell(name)
        self.command(workflows.add_annotators, [name])
        workflows.admit_annotators(self.project, [name])
        self.active[name] = True
        self.trainees.discard(name)

    def train(self):
        if name := next((name for name in ANNOTATORS if name not in self.active), None):
            self.command(workflows.add_annotators, [name])
            self.command(workflows.qualify, annotators=[name])
            self.active[name] = True
            self.trainees.add(name)

    def retire_word(self):
        self.cold_is_retired = not self.cold_is_retired
        words = self.project.folder / "words.csv"
        retired = "yes" if self.cold_is_retired else "no"
        words.write_text(f"word,modality,retired\n冷,touch,{retired}\n", encoding="utf-8")
        workflows.load_lexicon(self.project, words, merge=True)

    def lose_project(self):
        name = self.rng.choice(list(self.active))
        self.tell(name)
        if self.active[name]:
            self.server.lose(self.remote_id(name))
            self.command(workflows.restore_studio)
            self.check_desks()

    def import_own_export(self):
        with open_database(self.project).read() as connection:
            records, names = ballots.records(connection), datasets.current_pseudonyms(connection)
        if lines := [line_of(for_publication(r, names), False) for r in records.values()]:
            file = write_records(self.project.folder / "in.jsonl", lines)
            result = workflows.import_records(self.project, file)
            assert (result.new_votes, result.changed_votes, result.overturned) == (0, 0, [])

    # Running a command.

    def command(self, function, *arguments, **options):
        """Often it first fails part of the way, and is run again as its message says."""
        luck, trouble = self.rng.random(), nullcontext()
        if luck < 0.2:
            trouble = self.server.breaking(self.rng.randrange(16), acts=self.rng.random() < 0.5)
        elif luck < 0.25:
            trouble = patch.object(backups, "take", _break_the_disk)
        self.was_interrupted = False
        try:
            with trouble:
                return function(self.project, *arguments, **options)
        except (SynesthError, OSError) as error:
            if "broke" not in str(error):
                raise
        self.was_interrupted = True
        self.tell("interrupted")
        self.tally["interruptions"] += 1
        return function(self.project, *arguments, **options)

    def refused(self, function, *arguments, **options):
        with pytest.raises(SynesthError):
            function(self.project, *arguments, **options)

    def pulling(self, function, pull_of=lambda result: result.pull, **options):
        before = self.answers()
        self.take_answers()
        result = self.command(function, **options)
        if not self.was_interrupted:
            self.check_reported(before, pull_of(result).overturned)
        return result

    def take_answers(self):
        """What a pull must make of the server's annotations."""
        for name in sorted(self.active, key=lambda name: name in ADJUDICATORS):
            tasks = [task for task in self.tasks(name) if task["data"]["item"] in self.by_key]
            fresh = [(task, self.word_of(name, task)) for task in tasks]
            for task, word in fresh:
                _, item = self.by_key[task["data"]["item"]]
                said = item.rulings if name in ADJUDICATORS else item.votes
                gone = name in said and said[name].source[0] == task["id"]
                gone = gone and said[name].source[1] not in [a["id"] for a in task["annotations"]]
                if gone and self.active[name]:
                    del said[name]
                said |= {name: word} if word else {}

    def word_of(self, name, task):
        """The task's annotation, if it is new and counts."""
        if not task["annotations"]:
            return None
        (given,), (sentence, item) = task["annotations"], self.by_key[task["data"]["item"]]
        if (given["id"], given["updated_at"]) in self.seen:
            return None
        self.seen.add((given["id"], given["updated_at"]))
        answer = None if given["was_cancelled"] else given["result"][0]["value"]["choices"][0]
        refusal = None
        if not self.active[name] and (name, id(item)) in self.seen:
            refusal = "changes after retiring"
        elif name in ADJUDICATORS and answer:
            panel = self.panel_of(sentence)
            unseen = panel.by_votes not in (None, answer) and not _shows(task, panel)
            replaced = panel.answer not in (None, answer) and item not in panel.items
            if panel.ruled_by not in (None, "file", name):
                refusal = "rulings on what another had ruled"
            elif unseen or replaced:
                refusal = "rulings on a stale screen"
        self.tally[refusal or ("rulings" if name in ADJUDICATORS else "votes")] += 1
        if refusal:
            return None
        self.seen.add((name, id(item)))
        return Word(name, answer, next(self.clock), (task["id"], given["id"]))

    def note_items(self):
        """Add an empty item for each that the project has made. Returns their sentences."""
        sentence_of = {row_id: sentence for sentence, (row_id, _) in self.ids.items()}
        rows = self.sql.execute(
            "SELECT key, occurrence_id, number FROM items JOIN rounds ON rounds.id = round_id"
            " WHERE occurrence_id IS NOT NULL"
        )
        new = [(key, sentence_of[row], n) for key, row, n in rows if key not in self.by_key]
        for key, sentence, number in new:
            self.items[sentence].append(item := Item(next(self.clock), number))
            self.by_key[key] = sentence, item
            self.rounds += [number] if number else []
        return [sentence for _, sentence, _ in new]

    # The checks.

    def check_states(self):
        with database_of(self.project).read() as connection:
            asked = ballots.load(connection)
        for sentence, (row_id, _) in self.ids.items():
            found = workflows.Record(None, tuple(asked.get(row_id, {}).values()))
            ballot, panel = found.ballot, self.panel_of(sentence)
            by = {LEAD: "lead", FILE: "file"}.get(ballot.ruled_by, ballot.ruled_by)
            votes = {vote.annotator: vote.answer for vote in ballot.votes}
            expected = (self.state(sentence), panel.answer, panel.ruled_by, panel.answers)
            assert (found.state, found.answer, by, votes) == expected, (sentence, found, expected)
            self.tally["checks of a joined panel"] += len(panel.items) > 1

    def check_status(self):
        status, states = workflows.status(self.project), Counter(map(self.state, self.counted()))
        found = (status.unasked, status.awaited, status.disputed, sum(status.decided.values()))
        assert found == tuple(states[s] for s in ("unasked", "awaited", "disputed", "decided"))
        assert (status.set_aside, status.repeats) == (self.cold_is_retired, 0)
        return status

    def check_reported(self, before, overturned):
        after = self.answers()
        changed = {s: (old, after[s]) for s, old in before.items() if old and after[s] != old}
        assert {change.sentence: (change.before, change.after) for change in overturned} == changed
        self.tally["decisions overturned"] += len(changed)

    def check_desks(self):
        """Each annotator has a task for what they have yet to answer, once, and no other."""
        for name in self.annotators():
            keys = {key for key, (_, item) in self.by_key.items() if name in item.waiting}
            tasks = [t for t in self.tasks(name) if t["data"]["item"] in self.by_key]
            unpulled = {
                task["data"]["item"]
                for task in tasks
                for given in task["annotations"]
                if (given["id"], given["updated_at"]) not in self.seen
            }
            untouched = [task["data"]["item"] for task in tasks if not task["annotations"]]
            unsaid = [key for key in untouched if name not in self.by_key[key][1].votes]
            assert sorted(unsaid) == sorted(keys - unpulled), name

    def check_queues(self):
        """Each case is with one adjudicator, needs a ruling and shows the votes as they are."""
        waiting = [
            (n, t) for n in self.adjudicators() for t in self.tasks(n) if not t["annotations"]
        ]
        # What someone deleted while retired is withdrawn only by the first pull after their return.
        waiting = [(n, task) for n, task in waiting if not self.has_ruled(n, task)]
        for _, task in waiting:
            panel, text = self.panel_of(marked(task)), task["data"]["votes"]
            assert marked(task) in self.counted() and _shows(task, panel)
            is_doubt = "A model suggests" in text and panel.ruled_by in (None, "file")
            assert panel.is_tied or is_doubt
            assert not panel.answer or f"Standing answer：{caption(Answer(panel.answer))}" in text
        queued = {marked(task): name for name, task in waiting}
        assert len(queued) == len(waiting)
        return queued

    # Looking things up.

    def panel_of(self, sentence):
        return panel_of(self.items[sentence], self.majority_stands)

    def state(self, sentence):
        return state_of(self.items[sentence], self.majority_stands)

    def answers(self):
        return {sentence: self.panel_of(sentence).answer for sentence in SENTENCES}

    def counted(self):
        return SENTENCES[:-1] if self.cold_is_retired else SENTENCES

    def annotators(self):
        return [name for name in ANNOTATORS if self.active.get(name)]

    def panel(self):
        return [name for name in self.annotators() if name not in self.trainees]

    def adjudicators(self):
        return [name for name in ADJUDICATORS if self.active.get(name)]

    def has_ruled(self, name, task):
        return name in self.by_key[task["data"]["item"]][1].rulings

    def remote_id(self, name):
        own = (n for n, p in self.server.projects.items() if p["title"].startswith(f"{name} "))
        return next(own, None)

    def tasks(self, name):
        return self.server.tasks_of(self.remote_id(name))

    def pick(self, weights, size):
        return self.rng.choices(list(weights), list(weights.values()), k=size)

    def pick_answer(self):
        return self.rng.choice(ANSWERS)

    def tell(self, *words):
        self.story.append("    " + " ".join(map(str, words)))


def _break_the_disk(_connection):
    raise OSError("the disk broke")


def _shows(task, panel):
    lines = task["data"]["votes"].splitlines()
    return all(f"{name}：{caption(Answer(said))}" in lines for name, said in panel.answers.items())
