"""What people do on the server. None of it has reached the project, so nothing is checked."""

from tests.support.histories.annotations import further_answers, result_of
from tests.support.histories.world import ADJUDICATORS, ANNOTATORS, ANSWERS, FURTHER_ANSWERS
from tests.support.lab import marked


def all_work(world):
    for name in ANNOTATORS:
        work(world, name, share=1)


def one_works(world):
    work(world, world.rng.choice(ANNOTATORS), share=0.7)


def rule(world):
    for name in ADJUDICATORS:
        work(world, name, share=0.8, skipping=0.25)


def work(world, name, share, skipping=0.1):
    for task in world.tasks(name):
        if not task["annotations"] and world.rng.random() < share:
            answer = world.pick_answer(further="alone" in task["data"])
            skips, result = world.rng.random() < skipping, result_of(world, task, answer)
            user = world.server.users[f"{name}@synesth.test"]
            given = world.server.annotate(task["id"], user, result, was_cancelled=skips)
            world.tell(name, marked(task), "skips" if skips else answer, further_answers(given))


def change_mind(world):
    last = {
        (name, task["data"]["item"]): task
        for name in world.active
        for task in world.tasks(name)
        if task["annotations"]
    }
    for (name, _), task in world.rng.sample(list(last.items()), min(2, len(last))):
        offered = FURTHER_ANSWERS if "alone" in task["data"] else ANSWERS
        (annotation,), answer = task["annotations"], world.rng.choice([*offered, None])
        world.tell(name, marked(task), answer or "deletes")
        if answer:
            changes = {"result": result_of(world, task, answer), "was_cancelled": False}
            world.server.edit(annotation["id"], annotation["completed_by"], **changes)
            world.tell(further_answers(annotation))
        else:
            world.server.delete(annotation["id"])
