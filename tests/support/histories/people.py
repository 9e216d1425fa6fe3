"""What people do on the server. None of it has reached the project, so nothing is checked."""

from synesth_corpus.annotate.studio.screen import result_for
from tests.support.histories.world import ADJUDICATORS, ANNOTATORS, ANSWERS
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
            answer, skips = world.pick_answer(), world.rng.random() < skipping
            user = world.server.users[f"{name}@synesth.test"]
            world.server.annotate(task["id"], user, result_for(answer), was_cancelled=skips)
            world.tell(name, marked(task), "skips" if skips else answer)


def change_mind(world):
    last = {
        (name, task["data"]["item"]): task
        for name in world.active
        for task in world.tasks(name)
        if task["annotations"]
    }
    for (name, _), task in world.rng.sample(list(last.items()), min(2, len(last))):
        (annotation,), answer = task["annotations"], world.rng.choice([*ANSWERS, None])
        world.tell(name, marked(task), answer or "deletes")
        if answer:
            changes = {"result": result_for(answer), "was_cancelled": False}
            world.server.edit(annotation["id"], annotation["completed_by"], **changes)
        else:
            world.server.delete(annotation["id"])
