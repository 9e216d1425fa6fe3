"""Random histories on texts whose true answers are known, to see whether the estimates hold them.

The other histories have four sentences, which is too few to sample from. These have some 700, and
the same operations.
"""

import random
from collections import Counter, defaultdict
from contextlib import suppress

from synesth_corpus import workflows
from synesth_corpus.db.texts import lexicons
from synesth_corpus.findings.rates.estimates import estimate
from synesth_corpus.findings.sampling.survey import Survey
from synesth_corpus.workflows import Project, SynesthError
from synesth_corpus.workflows.project import open_database
from tests.support.known_truths import HARD, NAME, Study, holds, is_synesthetic, line, lines, truth

_IN_TEXTS = """
SELECT occurrences.id, word, text, name FROM occurrences JOIN sentences ON sentences.id = sentence_id
JOIN holdings USING (document_id) JOIN corpus_files ON corpus_files.id = file_id
JOIN corpora ON corpora.id = corpus_files.corpus_id
"""
_NOUNS = ("聲音", "聲音", "氣味", HARD)


class History(Study):
    def __init__(self, project, seed):
        self.rng, self.seed, self.texts, self.imports = random.Random(seed), seed, {}, []
        super().__init__(project, self.rng.choice(["a", "abc"]))
        self.rounds, self.story, self.reading, self.model = [], [], {}, None

    def put(self, corpus, name, text):
        self.texts[corpus, name] = text
        self.write(corpus, text, name, **self.reading)

    def fresh(self, size):
        share, first = self.rng.choice([0.05, 0.15, 0.3]), 1000 * self.rng.randrange(1, 9000)
        names = [f"{first + n}號(Neu) {NAME} 。(PERIODCATEGORY)" for n in range(size // 8)]
        adverbs = [line(first + size + n, "硬", tag="D") for n in range(size // 10)]
        return lines(size, share, first, _NOUNS, self.seed) + names + adverbs

    def corpora(self):
        return sorted({corpus for corpus, _ in self.texts})


def push(history):
    rng = history.rng
    options = rng.choice(
        [{}, {"select": "estimate"}, {"select": "estimate"}, {"select": "synesthetic"},
         {"corpora": rng.choice(history.corpora())}, {"per_word": 6}, {"modalities": "taste"}]
    )  # fmt: skip
    if "select" in options:
        history.model = history.model or history.suggest(misses=rng.choice([0.15, 0.97]))
        options |= history.model
    history.rounds.append(
        history.push(rng.choice([30, 80]), seed=rng.randrange(9999), **options).round
    )


def finish_work(history):
    history.work()


def work_in_part(history):
    history.work(history.rng.random(), people=history.rng.choice([None, "ab"]))


def pass_over_the_hard_ones(history):
    history.work(**{history.rng.choice(["skips", "blanks"]): [HARD]})


def cancel(history):
    workflows.cancel_round(history.project, history.rounds[-1])


def ask_again(history):
    workflows.ask_again(history.project, round_numbers=[history.rng.choice(history.rounds)])


def replace_someone(history):
    name = history.rng.choice(history.people)
    workflows.retire_annotator(
        history.project, name, replacement=f"x{len(history.story)}", new=True
    )


def decide(history):
    for each in [use for use in history.occurrences() if is_synesthetic(use)][:3]:
        workflows.decide(history.project, each.id, truth(each.marked), why="It is clear")


def import_synesthetic_uses(history):
    share = history.rng.choice([0.3, 1])
    known = [o for o in history.occurrences() if is_synesthetic(o) and history.rng.random() < share]
    history.imports.append(path := history.table(f"known{len(history.story)}.csv", known))
    workflows.import_records(history.project, path)


def withdraw(history):
    if history.imports:
        workflows.withdraw_import(history.project, history.imports.pop())


def edit_text(history):
    (corpus, name), text = history.rng.choice(list(history.texts.items()))
    kept = [each for each in text if history.rng.random() < 0.8]
    history.put(corpus, name, kept + kept[:10] + history.fresh(history.rng.choice([0, 10])))


def add_overlapping_corpus(history):
    text = history.rng.choice(list(history.texts.values()))
    history.put("drafts", "1.txt", text[::2] + history.fresh(history.rng.choice([0, 100])))


def remove_corpus(history):
    if len(history.corpora()) > 1:
        workflows.remove_corpus(history.project, corpus := history.rng.choice(history.corpora()))
        history.texts = {key: text for key, text in history.texts.items() if key[0] != corpus}


def change_lexicon(history):
    word, columns = history.rng.choice(
        [("紫", {"exclude": "紫鵑"}), ("冷", {"retired": "yes"}), ("甜", {"modality": "hearing"})]
    )
    history.change_word(word, **columns)


def reread(history):
    history.reading = {"pos": "-D"}
    for corpus in history.corpora():
        history.extract(corpus, reread=True, **history.reading)


def restore(history):
    workflows.back_up(history.project)
    workflows.restore_backup(history.project)
    for corpus in history.corpora():
        history.extract(corpus, **history.reading)


_MOVES = {
    push: 6, finish_work: 4, work_in_part: 2, pass_over_the_hard_ones: 1.5, cancel: 1, ask_again: 0.5,
    replace_someone: 0.5, decide: 0.5, import_synesthetic_uses: 1.5, withdraw: 1, edit_text: 1.5,
    add_overlapping_corpus: 1, remove_corpus: 1, change_lexicon: 1.5, reread: 1, restore: 0.5,
}  # fmt: skip


def play(folder, seed, steps):
    """Counts the intervals that were given and that held, by kind of group and by the last move."""
    folder.mkdir()
    history, tally = History(Project(folder), seed), Counter()
    history.put("novel", "1.txt", history.fresh(350))
    history.put("reviews", "1.txt", history.fresh(200))
    history.rounds.append(history.push(80, seed=seed).round)
    first = history.rng.choice([finish_work, finish_work, work_in_part, import_synesthetic_uses])
    for move in (first, *history.rng.choices(list(_MOVES), list(_MOVES.values()), k=steps - 1)):
        history.story.append(move.__name__)
        with suppress(SynesthError):
            move(history)
            tally[move.__name__, "done"] += 1
        for kind, interval, value in _checks(history):
            for key in (kind, move.__name__):
                tally[key, "given"] += 1
                tally[key, "held"] += holds(interval, value)
            if not holds(interval, value):
                tally["missed", f"{seed} {kind} {value} {interval} {' '.join(history.story)}"] += 1
    return tally


def _checks(history):
    with open_database(history.project).read() as connection:
        survey, true_totals = Survey.load(connection), _true_totals(connection)
    for key in ("corpus", "modality"):
        rates = estimate(survey, [key])
        rows = [("overall", rates.overall)] * (key == "corpus") + [(key, r) for r in rates.rows]
        for kind, row in rows:
            if row.synesthetic and not row.exact:
                its = true_totals[row.keys.get(key)]
                assert len(its) == row.occurrences, history.story
                yield kind, row.synesthetic, sum(its.values())


def _true_totals(connection):
    """For the project, each corpus and each modality: whether each occurrence is synesthetic."""
    lexicon, found = lexicons.load(connection), defaultdict(dict)
    for row_id, word, text, corpus in connection.exec_driver_sql(_IN_TEXTS):
        if not (entry := lexicon[word]).retired:
            answer = truth(text.replace(word, f"【{word}】"))
            for group in (None, corpus, entry.modality):
                found[group][row_id] = answer not in (entry.modality, "another-word")
    return found
