"""The model of one history, beside the project and the server that it is played on."""

import random
import shutil
from collections import Counter
from itertools import count
from types import SimpleNamespace

from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.annotate.studio.screen import caption
from synesth_corpus.corpus.occurrences import use_number
from synesth_corpus.workflows import Answer
from tests.support import record
from tests.support.histories.texts import Texts
from tests.support.plain_rules import Item, panel_of, state_of

SENTENCES = ["糖很【甜】。", "聲音很【甜】。", "笑得很【甜】。", "風很【冷】。"]
ANSWERS = ["taste", "hearing", "vision"]
ANNOTATORS, ADJUDICATORS = "abcde", ["adjudicator", "second"]
OFFLINE = "w"
USES = {sentence: use_number(SimpleNamespace(**record(sentence))) for sentence in SENTENCES}


class World:
    def __init__(self, project, server, sql, seed):
        self.project, self.server, self.sql = project, server, sql
        self.seed, self.rng, self.clock = seed, random.Random(seed), count(1)
        self.items = {sentence: [] for sentence in SENTENCES}
        self.active, self.trainees = dict.fromkeys("abc", True), set()
        self.majority_stands, self.words = True, {"甜": ("taste", False), "冷": ("touch", False)}
        self.texts, self.on_disk, self.backup, self.copies = Texts(), {}, None, []
        self.folder = project.folder / "history"
        for left_over in (self.folder, project.folder / "sheets", project.folder / "backups"):
            shutil.rmtree(left_over, ignore_errors=True)
        self.by_key, self.seen, self.rounds = {}, set(), []
        self.story, self.tally, self.was_interrupted = [], Counter(), False
        self.imports = []
        self.given_ids = {}
        """Each id that a concordance has shown for something that was asked, with its sentence."""

    def note_items(self):
        """Add an empty item for each that the project has made. Returns their sentences."""
        sentence_of = {use_id: sentence for sentence, use_id in USES.items()}
        rows = self.sql.execute(
            "SELECT key, use_id, number FROM items JOIN rounds ON rounds.id = round_id"
            " WHERE use_id IS NOT NULL"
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

    def occurrences(self, corpus=None):
        """How often each sentence counts."""
        found = self.texts.occurrences(corpus)
        return Counter({s: n for s, n in found.items() if not self.words[word_in(s)][1]})

    def counted(self):
        return [sentence for sentence in SENTENCES if sentence in self.occurrences()]

    def asked_in_texts(self):
        return {s for s in self.texts.occurrences() if self.state(s) != "unasked"}

    def is_synesthetic(self, sentence):
        return self.panel_of(sentence).answer not in (None, self.words[word_in(sentence)][0])

    def id_of(self, sentence):
        query = "SELECT public_id FROM occurrences WHERE use_id = ?1 UNION SELECT public_id FROM uses WHERE id = ?1"
        return self.rng.choice(self.sql.execute(query, [USES[sentence]]).fetchall())[0]

    def team(self):
        return dict(self.active), set(self.trainees), set(self.server.projects)

    def annotators(self):
        return [name for name in ANNOTATORS if self.active.get(name)]

    def panel(self):
        team = self.annotators() + [OFFLINE] * (OFFLINE in self.active)
        return [name for name in team if name not in self.trainees]

    def adjudicators(self):
        return [name for name in ADJUDICATORS if self.active.get(name)]

    def has_ruled(self, name, task):
        return name in self.by_key[task["data"]["item"]][1].rulings

    def remote_id(self, name):
        theirs = (n for n, p in self.server.projects.items() if p["title"].startswith(f"{name} "))
        return next(theirs, None)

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
    return all(
        f"{name}：{caption(Answer(said), Wording.BILINGUAL)}" in lines
        for name, said in panel.answers.items()
    )


def word_in(sentence):
    return sentence.partition("【")[2][0]
