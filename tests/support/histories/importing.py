"""Importing answers from files, and taking those imports back."""

from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from synesth_corpus import workflows
from synesth_corpus.corpus.datasets.exports.lines import ALIASES, for_publication, line_of
from synesth_corpus.corpus.datasets.imported_names import ImportedNames
from synesth_corpus.db.annotation import ballots
from synesth_corpus.db.releases import datasets
from synesth_corpus.workflows.project import open_database
from tests.support import record, write_records
from tests.support.histories.checks import check_reported
from tests.support.histories.running import command
from tests.support.histories.world import SENTENCES
from tests.support.plain_rules import Word, latest, panel_of


class Imported(NamedTuple):
    file: object
    sentence: str
    label: Word
    items: list
    """The sentence's items as they then stood."""
    majority_stands: bool


def label(world):
    known = [each.sentence for each in world.imports]
    sentence, answer = world.rng.choice(SENTENCES + known * 2), world.pick_answer()
    world.tell(sentence, answer)
    file = world.folder / f"team {next(world.clock)}" / "labels.jsonl"
    file.parent.mkdir()
    write_records(file, [record(sentence, answer=answer)])
    before = world.answers()
    result = command(world, workflows.import_records, file, corpus="gold")
    world.texts.imported |= set() if world.was_extracted(sentence) else {sentence}
    world.note_items()
    said, items = Word("file", answer, next(world.clock)), deepcopy(world.items[sentence])
    world.imports.append(Imported(file, sentence, said, items, world.majority_stands))
    _replay(world, sentence)
    check_reported(world, before, result.overturned)


def withdraw(world):
    while len(world.imports) < world.rng.randint(1, 3):
        label(world)
    gone = world.imports.pop(world.rng.randrange(len(world.imports)))
    sentence, before = gone.sentence, world.answers()
    world.tell(sentence, gone.label.answer)
    result = workflows.withdraw_import(world.project, gone.file)
    _replay(world, sentence)
    is_held = any(each.sentence == sentence for each in world.imports)
    is_judged = any(world.state(s) != "unasked" for s in (sentence, *world.further([sentence])))
    if not (is_held or is_judged) or world.was_extracted(sentence):
        world.texts.imported.discard(sentence)
    after = world.answers()[sentence]
    assert result.undecided == bool(before[sentence] and not after)
    assert len(result.overturned) == bool(
        before[sentence] and after not in (None, before[sentence])
    )
    world.tally["imports withdrawn"] += 1


def _replay(world, sentence):
    """Give the items the labels of the imports that stand, as if there had been no others."""
    labels = {}
    for each in (each for each in world.imports if each.sentence == sentence):
        for item in each.items:
            item.label = labels.get(item.opened)
        panel, last = panel_of(each.items, each.majority_stands), latest(labels.values())
        if panel.ruled_by not in (None, "file"):
            continue
        unruled = [replace(item, label=None, rulings={}) for item in each.items]
        if each.label.answer == panel_of(unruled, each.majority_stands).answer:
            labels.clear()
        elif each.label.answer != (last and last.answer):
            labels[(panel.items or each.items)[-1].opened] = each.label
    for item in world.items[sentence]:
        item.label = labels.get(item.opened)


def import_own_export(world):
    with open_database(world.project).read() as connection:
        records, names = ballots.records(connection), datasets.current_pseudonyms(connection)
    public = (for_publication(r, names, ImportedNames({}), [ALIASES]) for r in records.values())
    if lines := [line_of(record, False, with_questions=True) for record in public]:
        file = write_records(world.project.folder / "in.jsonl", lines)
        result = workflows.import_records(world.project, file)
        changes = result.new_votes, result.changed_votes, result.new_rulings
        assert not any(changes) and not result.overturned
        taken = workflows.withdraw_import(world.project, file)
        assert not (taken.votes or taken.undecided or taken.overturned)
