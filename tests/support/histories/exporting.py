"""Carrying the whole project to an empty one, which must then decide as it does."""

from copy import copy, deepcopy

import pytest

from synesth_corpus import workflows
from tests.support.histories.world import SENTENCES
from tests.support.plain_rules import Item, Word


def export_elsewhere(world, empty_project):
    """The model alone follows what is then done there, so that this history goes on as it was."""
    if not any(world.panel_of(sentence).answers for sentence in world.counted()):
        return
    there, folder = empty_project(), world.folder / f"export {next(world.clock)}"
    workflows.export(world.project, folder, everything=True)
    workflows.import_records(there, folder)
    model = copy(world)
    model.items, model.words = deepcopy(world.items), dict(world.words)
    _compare(model, there)
    if all(_is_finished(world, sentence) for sentence in SENTENCES):
        for name in (each.name for each in workflows.list_questions(there)):
            ours, theirs = (_kappa(project, name) for project in (world.project, there))
            assert ours == pytest.approx(theirs), (name, ours, theirs)
            world.tally["kappas compared after an export"] += 1

    modality = "hearing" if world.words["甜"][0] == "taste" else "taste"
    (words := folder / "words.csv").write_text(f"word,modality\n甜,{modality}\n", encoding="utf-8")
    workflows.load_lexicon(there, words, merge=True)
    model.words["甜"] = modality, False
    _compare(model, there)

    for record in list(workflows.concordance(there)):
        answer = world.pick_answer()
        workflows.decide(there, record.occurrence.id, answer, why="I say so")
        ruled = Item(next(world.clock), lead=Word("lead", answer, next(world.clock)))
        model.items[record.occurrence.marked].append(ruled)
    _compare(model, there)


def _kappa(project, question):
    report = workflows.kappa(project, question=question)
    (found,) = report.decisions
    return report.left_out | {
        "items": found.items,
        "kappa": found.fleiss.value,
        "se": found.fleiss.se,
    }


def _compare(model, there):
    records = {record.occurrence.marked: record for record in workflows.concordance(there)}
    for sentence in model.counted():
        if _is_finished(model, sentence) and model.panel_of(sentence).answer:
            expected = model.panel_of(sentence).answer, model.further_answers(sentence)
            found = records[sentence]
            assert (found.answer, found.questions) == expected, (found, expected, model.words)
            model.tally["further decisions compared after an export"] += len(found.questions)


def _is_finished(world, sentence):
    """Nobody is waited for in an import, so only then must the two agree."""
    subjects = (sentence, *world.further([sentence]))
    return not any(item.waiting for subject in subjects for item in world.items_of(subject))
