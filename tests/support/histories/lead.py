"""What the lead does: each command is run on the project, and its effect put into the model."""

from synesth_corpus import workflows
from synesth_corpus.workflows import Answer, Doubt
from synesth_corpus.workflows.learning.doubts import send_doubts
from tests.support.histories.checks import check_desks, check_queues, check_status
from tests.support.histories.pulls import take_answers
from tests.support.histories.running import command, pulling, refused
from tests.support.histories.world import ADJUDICATORS, ANNOTATORS, OFFLINE, SENTENCES, USES
from tests.support.plain_rules import Word


def pull(world):
    pulling(world, workflows.pull, lambda result: result)
    check_queues(world)


def push(world):
    unasked = [s for s in world.counted() if world.state(s) == "unasked"]
    people = world.panel()
    if not (unasked and people):
        refused(world, workflows.push, 2)
        return
    command(world, workflows.push, 2, seed=world.rng.randrange(99))
    drawn = world.note_items()
    assert len(drawn) == min(2, len(unasked)) and set(drawn) <= set(unasked)
    for sentence in drawn:
        world.items[sentence][-1].asked = set(people)
    check_desks(world)


def ask_again(world):
    able, number = world.annotators(), world.rng.choice(world.rounds)
    names = world.rng.sample(able, world.rng.randint(0, min(2, len(able))))
    world.tell("round", number, "to", names)
    if not (people := names or world.panel()):
        refused(world, workflows.ask_again, round_numbers=[number])
        return
    take_answers(world)
    expected = {}
    for sentence in world.counted():
        counted = [item for item in world.items[sentence] if item.counts]
        free = {p for p in people if not any(p in item.waiting for item in counted)}
        further = [i for s in world.further([sentence]) for i in world.items_of(s) if i.counts]
        if (
            free
            and number in [i.round for i in counted + further]
            and (counted[-1].answers or not counted[-1].waiting)
        ):
            expected[sentence] = free
    if not expected:
        refused(world, workflows.ask_again, round_numbers=[number], annotators=names)
        return
    command(world, workflows.ask_again, round_numbers=[number], annotators=names)
    assert sorted(world.note_items()) == sorted(expected)
    for sentence, free in expected.items():
        world.items[sentence][-1].asked = free
    check_desks(world)


def adjudicate(world):
    rule = world.rng.choice([None, None, True, False])
    name = world.rng.choice([None, None, *ADJUDICATORS])
    world.tell(rule, name)
    result = pulling(world, workflows.adjudicate, majority_stands=rule, name=name)
    world.majority_stands = world.majority_stands if rule is None else rule
    disputed = [s for s in world.in_play() if world.state(s) == "disputed"]
    if name or (disputed and not world.adjudicators()):
        world.active[name or "adjudicator"] = True
    queued = check_queues(world)
    for sentence in disputed:
        skipped = world.panel_of(sentence).items[-1].rulings.keys()
        able = {name} - skipped if name else set(world.adjudicators()) - skipped
        assert not able or sentence in queued
        assert not (able and name) or queued[sentence] == name
    assert result.disputed == len(disputed)
    world.tally["disputes that every adjudicator skipped"] += result.skipped
    if not name:
        assert result.skipped == len(set(disputed) - queued.keys())
        assert not result.skipped or "adjudicate`" not in check_status(world).next


def fail_to_adjudicate(world):
    refused(world, workflows.adjudicate, majority_stands=not world.majority_stands, name="a")


def doubt(world):
    sentence = world.rng.choice(SENTENCES)
    if (
        sentence in world.counted()
        and (panel := world.panel_of(sentence)).answer
        and not panel.ruling
    ):
        doubt = Doubt(world.id_of(sentence), sentence, Answer(panel.answer), Answer.SMELL, 0.95)
        command(world, send_doubts, {USES[sentence]: doubt})
        world.active |= {} if world.adjudicators() else {"adjudicator": True}


def decide(world):
    ruled = [sentence for sentence in SENTENCES if world.panel_of(sentence).ruled_by == "lead"]
    if ruled and world.rng.random() < 0.6:
        world.tell("undo", ruled[0])
        command(world, workflows.undo_decision, world.id_of(ruled[0]))
        for item in world.items[ruled[0]]:
            item.lead = None
        return
    if not world.counted():
        return
    sentence, answer = world.rng.choice(world.counted()), world.pick_answer()
    world.tell(sentence, answer)
    command(world, workflows.decide, world.id_of(sentence), answer, why="I say so")
    note_ruling(world, sentence, answer)


def note_ruling(world, subject, answer):
    world.note_items()
    keys = world.sql.execute(
        "SELECT items.key FROM votes JOIN items ON items.id = item_id"
        " WHERE comment = 'I say so' ORDER BY votes.id DESC"
    ).fetchall()
    item = next(item for (key,) in keys for its, item in [world.by_key[key]] if its == subject)
    item.lead = Word("lead", answer, next(world.clock))


def replace(world):
    leaver = world.rng.choice(world.annotators() + world.adjudicators() or ["a"])
    others = [p for p in (ANNOTATORS if leaver in [*ANNOTATORS] else ADJUDICATORS) if p != leaver]
    successor = world.rng.choice([None, *others])
    world.tell(leaver, "by", successor)
    pulling(world, workflows.retire_annotator, name=leaver, replacement=successor)
    world.active |= {leaver: False} | ({successor: True} if successor else {})
    if leaver not in world.trainees:
        world.trainees.discard(successor)
    for items in world.items.values():
        is_free = successor and not any(successor in item.waiting for item in items)
        for item in (item for item in items if leaver in item.waiting):
            item.asked.remove(leaver)
            if is_free and successor not in item.votes:
                item.asked.add(successor)
                item.cancelled.discard(successor)
            else:
                item.cancelled.add(leaver)


def rejoin(world):
    name = world.rng.choice(ANNOTATORS)
    world.tell(name)
    command(world, workflows.add_annotators, [name])
    workflows.admit_annotators(world.project, [name])
    world.active[name] = True
    world.trainees.discard(name)


def train(world):
    if name := next((name for name in ANNOTATORS if name not in world.active), None):
        command(world, workflows.add_annotators, [name])
        command(world, workflows.qualify, annotators=[name])
        world.active[name] = True
        world.trainees.add(name)


def lose_project(world):
    name = world.rng.choice([name for name in world.active if name != OFFLINE])
    world.tell(name)
    if world.active[name]:
        world.server.lose(world.remote_id(name))
        command(world, workflows.restore_studio)
        check_desks(world)
