"""The model of one history, beside the project and the server that it is played on."""

import random
import shutil
from collections import Counter, defaultdict
from itertools import count
from types import SimpleNamespace

from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.annotate.studio.screen import caption
from synesth_corpus.corpus.occurrences import use_number
from synesth_corpus.workflows import Answer
from tests.support import record
from tests.support.histories.texts import Texts
from tests.support.plain_rules import Item, as_counted, panel_of, state_of

SENTENCES = ["糖很【甜】。", "聲音很【甜】。", "笑得很【甜】。", "風很【冷】。"]
ANSWERS = ["taste", "hearing", "vision"]
# Each further question, with whether it is asked only of synesthetic uses.
QUESTIONS, FURTHER_ANSWERS = {"novelty": True, "tone": False}, ["new", "worn"]
ANNOTATORS, ADJUDICATORS = "abcde", ["adjudicator", "second"]
OFFLINE = "w"
USES = {sentence: use_number(SimpleNamespace(**record(sentence))) for sentence in SENTENCES}
_ITEMS = """
    SELECT items.key, coalesce(follow_ups.use_id, items.use_id), json_extract(definition, '$.name'),
        main.key, number
    FROM items JOIN rounds ON rounds.id = items.round_id
    LEFT JOIN follow_ups ON follow_up_id = items.use_id
    LEFT JOIN questions ON questions.id = follow_ups.question_id
    LEFT JOIN question_items ON item_id = items.id LEFT JOIN items AS main ON main.id = beside_id
    WHERE items.use_id IS NOT NULL ORDER BY items.id
"""


class World:
    """A *subject* is a sentence, for the main question, or a sentence with a question's name."""

    def __init__(self, project, server, sql, seed, further):
        self.project, self.server, self.sql = project, server, sql
        self.seed, self.rng, self.clock = seed, random.Random(seed), count(1)
        self.items = defaultdict(list)
        self.questions = {}
        """Whether each that was added is still asked."""
        # Most further questions wait for a main decision, so people must agree more often.
        self.likely = [*ANSWERS, "hearing", "hearing", "taste"] if further else ANSWERS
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
        """Add an empty item for each that the project has made. Returns the tasks' subjects."""
        sentence_of = {use_id: sentence for sentence, use_id in USES.items()}
        new, beside, expected = [], [], []
        for key, use_id, name, main_key, number in self.sql.execute(_ITEMS).fetchall():
            if key in self.by_key:
                continue
            subject = (sentence_of[use_id], name) if name else sentence_of[use_id]
            item = Item(next(self.clock), number, main=main_key and self.by_key[main_key][1])
            self.items[subject].append(item)
            self.by_key[key] = subject, item
            (beside if main_key else new).append(subject)
            self.rounds += [number] if number and not main_key else []
            expected += [(subject, q) for q in self.asking() if number and not name]
        assert sorted(beside) == sorted(expected)
        return new

    def asking(self):
        return [name for name, is_asked in self.questions.items() if is_asked]

    def further(self, sentences=SENTENCES):
        return [(sentence, name) for sentence in sentences for name in self.questions]

    def beside(self, main):
        """By name, the items that are asked in its task."""
        return {subject[1]: item for subject, item in self.by_key.values() if item.main is main}

    def items_of(self, subject):
        """As they count today."""
        if subject in SENTENCES:
            return self.items[subject]
        sentence, name = subject
        leading = {*ANSWERS} - {self.words[word_in(sentence)][0]} if QUESTIONS[name] else None
        return [as_counted(item, leading) for item in self.items[subject]]

    def applies(self, subject):
        sentence, name = subject
        if QUESTIONS[name]:
            return self.is_synesthetic(sentence)
        return bool(self.panel_of(sentence).answer or self.state(subject) != "unasked")

    def in_play(self):
        """The subjects that may go to an adjudicator."""
        asked = (each for each in self.further(self.counted()) if self.questions[each[1]])
        return [*self.counted(), *filter(self.applies, asked)]

    def panel_of(self, subject):
        return panel_of(self.items_of(subject), self.majority_stands)

    def state(self, subject):
        return state_of(self.items_of(subject), self.majority_stands)

    def answers(self):
        return {each: self.panel_of(each).answer for each in (*SENTENCES, *self.further())}

    def further_answers(self, sentence):
        decided = (
            (s[1], self.panel_of(s).answer) for s in self.further([sentence]) if self.applies(s)
        )
        return {name: answer for name, answer in decided if answer}

    def subject_of(self, task):
        return self.by_key[task["data"]["item"]][0]

    def occurrences(self, corpus=None):
        """How often each sentence counts."""
        found = self.texts.occurrences(corpus)
        return Counter({s: n for s, n in found.items() if not self.words[word_in(s)][1]})

    def counted(self):
        return [sentence for sentence in SENTENCES if sentence in self.occurrences()]

    def was_extracted(self, sentence):
        if not self.words[word_in(sentence)][1]:
            return sentence in self.texts.extracted()
        # The model does not know which texts were read before its word was retired.
        query = "SELECT 1 FROM occurrences WHERE use_id = ? AND document_id IS NOT NULL"
        return bool(self.sql.execute(query, [USES[sentence]]).fetchall())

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

    def pick_answer(self, further=False):
        return self.rng.choice(FURTHER_ANSWERS if further else self.likely)

    def tell(self, *words):
        self.story.append("    " + " ".join(map(str, words)))


def shows(task, panel):
    lines = task["data"]["votes"].splitlines()
    return all(f"{name}：{caption_of(said)}" in lines for name, said in panel.answers.items())


def caption_of(answer):
    return answer if answer in FURTHER_ANSWERS else caption(Answer(answer), Wording.BILINGUAL)


def word_in(sentence):
    return sentence.partition("【")[2][0]
