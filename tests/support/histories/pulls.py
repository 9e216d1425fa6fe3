"""What a pull must make of the server's annotations."""

from tests.support.histories.annotations import further_answers, own_answer
from tests.support.histories.world import ADJUDICATORS, shows
from tests.support.plain_rules import Word


def take_answers(world):
    for name in sorted(world.active, key=lambda name: name in ADJUDICATORS):
        tasks = [task for task in world.tasks(name) if task["data"]["item"] in world.by_key]
        fresh = [(task, word_of(world, name, task)) for task in tasks]
        # Of two tasks for one item, an answer goes before a skip.
        for task, word in sorted(fresh, key=lambda pair: bool(pair[1] and pair[1].answer)):
            _, item = world.by_key[task["data"]["item"]]
            said = item.rulings if name in ADJUDICATORS else item.votes
            gone = name in said and said[name].source[0] == task["id"]
            gone = gone and said[name].source[1] not in [a["id"] for a in task["annotations"]]
            if gone and world.active[name]:
                del said[name]
            said |= {name: word} if word else {}
            if name not in ADJUDICATORS and (word or (gone and world.active[name])):
                further = further_answers(*task["annotations"]) if word else {}
                take_further_answers(world, name, item, further)


def take_further_answers(world, name, main, further):
    for question, item in world.beside(main).items():
        item.votes[name] = Word(name, further.get(question), next(world.clock))
        world.tally["further votes"] += question in further


def word_of(world, name, task):
    """The task's annotation, if it is new and counts."""
    if not task["annotations"]:
        return None
    (given,), (subject, item) = task["annotations"], world.by_key[task["data"]["item"]]
    if (given["id"], given["updated_at"]) in world.seen:
        return None
    world.seen.add((given["id"], given["updated_at"]))
    answer = own_answer(given)
    refusal = None
    if not world.active[name] and (name, task["data"]["item"]) in world.seen:
        refusal = "changes after retiring"
    elif name in ADJUDICATORS and answer:
        panel = world.panel_of(subject)
        unseen = panel.majority not in (None, answer) and not shows(task, panel)
        replaced = panel.answer not in (None, answer) and item.opened not in [
            each.opened for each in panel.items
        ]
        if panel.ruled_by not in (None, "file", name):
            refusal = "rulings on what another had ruled"
        elif unseen or replaced:
            refusal = "rulings on a stale screen"
    world.tally[refusal or ("rulings" if name in ADJUDICATORS else "votes")] += 1
    world.tally["rulings on a further question"] += name in ADJUDICATORS and "alone" in task["data"]
    if refusal:
        return None
    world.seen.add((name, task["data"]["item"]))
    return Word(name, answer, next(world.clock), (task["id"], given["id"]))
