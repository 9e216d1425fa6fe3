"""The model of one history, beside the project and the server that it is played on."""

import random
from collections import Counter
from itertools import count

from synesth_corpus.annotate.studio.screen import caption
from synesth_corpus.workflows import Answer
from tests.support import record
from tests.support.plain_rules import Item, panel_of, state_of

SENTENCES = ["糖很【甜】。", "聲音很【甜】。", "笑得很【甜】。", "風很【冷】。"]
ANSWERS = ["taste", "hearing", "vision"]
ANNOTATORS, ADJUDICATORS = "abcde", ["adjudicator", "second"]


class World:
    def __init__(self, project, server, sql, seed):
        self.project, self.server, self.sql = project, server, sql
        self.seed, self.rng, self.clock = seed, random.Random(seed), count(1)
        self.items = {sentence: [] for sentence in SENTENCES}
        self.active, self.trainees = dict.fromkeys("abc", True), set()
        self.majority_stands, self.cold_is_retired = True, False
        self.by_key, self.seen, self.rounds = {}, set(), []
        self.story, self.tally, self.was_interrupted = [], Counter(), False
        rows = sql.execute(
            "SELECT o.id, public_id, text FROM occurrences o JOIN sentences s ON s.id = sentence_id"
        )
        plain = {record(sentence)["text"]: sentence for sentence in SENTENCES}
        self.ids = {plain[text]: (row_id, public_id) for row_id, public_id, text in rows}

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


def shows(task, panel):
    lines = task["data"]["votes"].splitlines()
    return all(f"{name}：{caption(Answer(said))}" in lines for name, said in panel.answers.items())
