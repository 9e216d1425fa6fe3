"""What the lead does with further questions."""

from synesth_corpus import workflows
from tests.support.histories.checks import check_desks
from tests.support.histories.editing import cancel_tasks, pull_and
from tests.support.histories.lead import note_ruling
from tests.support.histories.pulls import take_answers
from tests.support.histories.running import command, refused
from tests.support.histories.world import FURTHER_ANSWERS, QUESTIONS, word_in


def add(world, name=None):
    name = name or world.rng.choice(list(QUESTIONS))
    world.tell(name)
    when = ["synesthetic"] * QUESTIONS[name]
    workflows.add_question(world.project, name, FURTHER_ANSWERS, when=when)
    world.questions[name] = True


def retire(world):
    name = world.rng.choice(list(world.questions))
    world.tell(name)
    pull_and(world, workflows.retire_question, name)
    world.questions[name] = False
    cancel_tasks([item for s in world.further() if s[1] == name for item in world.items[s]])
    check_desks(world)
    world.tally["questions retired"] += 1


def ask_alone(world):
    name, words = world.rng.choice(list(world.questions)), world.rng.choice([[], ["甜"], ["甜"]])
    able = world.annotators()
    names = world.rng.sample(able, world.rng.randint(0, min(2, len(able))))
    options = {"question": name, "words": words, "annotators": names}
    world.tell(options)
    if not ((people := names or world.panel()) and world.questions[name]):
        refused(world, workflows.ask_again, **options)
        return
    take_answers(world)
    subjects = ((s, name) for s in world.counted() if world.panel_of(s).answer)
    if not (expected := [each for each in subjects if _is_asked(world, each, words)]):
        refused(world, workflows.ask_again, **options)
        return
    command(world, workflows.ask_again, **options)
    assert sorted(world.note_items()) == sorted(expected)
    for subject in expected:
        world.items[subject][-1].asked = set(people)
    check_desks(world)
    world.tally["questions asked alone"] += len(expected)


def _is_asked(world, subject, words):
    if not world.applies(subject) or any(item.waiting for item in world.items_of(subject)):
        return False
    panel = world.panel_of(subject)
    return word_in(subject[0]) in words if words else not panel.answer and len(panel.answers) < 2


def decide(world):
    ruled = [each for each in world.further() if world.panel_of(each).ruled_by == "lead"]
    if ruled and world.rng.random() < 0.5:
        world.tell("undo", ruled[0])
        command(world, workflows.undo_decision, world.id_of(ruled[0][0]), question=ruled[0][1])
        for item in world.items[ruled[0]]:
            item.lead = None
    elif world.counted():
        sentence, name = subject = world.rng.choice(world.further(world.counted()))
        answer = world.pick_answer(further=True)
        world.tell(subject, answer)
        is_allowed = not QUESTIONS[name] or world.applies(subject)
        run = command if is_allowed else refused
        run(world, workflows.decide, world.id_of(sentence), answer, why="I say so", question=name)
        if is_allowed:
            note_ruling(world, subject, answer)
