"""Comparing the project and the server with the model."""

from collections import Counter

from synesth_corpus import workflows
from synesth_corpus.corpus.decisions import FILE, LEAD
from synesth_corpus.db.annotation import ballots, outcomes, questions
from synesth_corpus.workflows.project import database_of
from tests.support.counts import synesthetic_by_command, transfer_tokens
from tests.support.histories.world import SENTENCES, USES, caption_of, shows


def check_states(world):
    with database_of(world.project).read() as connection:
        asked = ballots.load(connection)
        check_outcomes(connection, asked)
        stored = {sentence: asked.get(use_id, {}) for sentence, use_id in USES.items()}
        for question in questions.load_all(connection):
            further = ballots.on_question(connection, question, USES.values())
            stored |= {(s, question.name): further.get(n, {}) for s, n in USES.items()}
    for subject in (*SENTENCES, *world.further()):
        found = workflows.Record(None, tuple(stored[subject].values()))
        ballot, panel = found.ballot, world.panel_of(subject)
        by = {LEAD: "lead", FILE: "file"}.get(ballot.ruled_by, ballot.ruled_by)
        votes = {vote.annotator: vote.answer for vote in ballot.votes}
        expected = (world.state(subject), panel.answer, panel.ruled_by, panel.answers)
        assert (found.state, found.answer, by, votes) == expected, (subject, found, expected)
        world.tally["checks of a joined panel"] += len(panel.items) > 1


def check_outcomes(connection, asked):
    """What is stored is what the log gives, and none had to be worked out on reading."""
    assert outcomes.load(connection) == {
        use_id: (min(by_item), outcomes.Outcome.of(list(by_item.values())))
        for use_id, by_item in asked.items()
    }
    missing = "SELECT count(*) FROM uses WHERE id NOT IN (SELECT use_id FROM outcomes)"
    assert not connection.exec_driver_sql(missing).scalar()


def check_status(world):
    status, states = workflows.status(world.project), Counter(map(world.state, world.counted()))
    found = (status.unasked, status.awaited, status.disputed, sum(status.decided.values()))
    assert found == tuple(states[s] for s in ("unasked", "awaited", "disputed", "decided"))
    stored, counted = world.texts.occurrences(), world.occurrences()
    gone = [s for s in SENTENCES if s not in stored and world.state(s) != "unasked"]
    assert status.repeats == counted.total() - len(counted)
    assert status.occurrences - status.set_aside == counted.total()
    # A text that was read while a word was retired was not searched for it.
    assert status.set_aside >= len(gone) if world.words["冷"][1] else status.set_aside == len(gone)
    assert status.decided["synesthetic"] == sum(map(world.is_synesthetic, counted))
    for progress in status.questions:
        subjects = filter(world.applies, ((s, progress.name) for s in world.counted()))
        states = Counter(world.panel_of(each).answer or world.state(each) for each in subjects)
        open_ = {name: getattr(progress, name) for name in ("unasked", "awaited", "disputed")}
        assert Counter(progress.decided | open_) == states, progress
    return status


def check_counts(world):
    """Every command that counts agrees with the model, in the project and in one of its corpora."""
    project, listed = world.project, {c.name: c for c in workflows.list_corpora(world.project)}
    assert listed.keys() == set(world.texts.corpora())
    for name, corpus in listed.items():
        counted = world.occurrences(name)
        decided = sum(n for sentence, n in counted.items() if world.panel_of(sentence).answer)
        expected = len(world.texts.documents(name)), counted.total(), decided
        assert (corpus.documents, corpus.occurrences, corpus.decided) == expected, name

    corpus = world.rng.choice([None, *listed])
    counted, corpora = world.occurrences(corpus), [corpus] if corpus else []
    records = list(workflows.concordance(project, corpora=corpora))
    shown = Counter((record.occurrence.marked, record.answer) for record in records)
    assert shown == {(s, world.panel_of(s).answer): n for s, n in counted.items()}, corpus
    assert all(r.questions == world.further_answers(r.occurrence.marked) for r in records)
    synesthetic = Counter({s: n for s, n in counted.items() if world.is_synesthetic(s)})
    in_texts = counted.keys() & world.texts.extracted(corpus).keys()
    if counted.keys() == in_texts and counted:
        assert set(synesthetic_by_command(project, corpora).values()) == {synesthetic.total()}
    elif (tokens := transfer_tokens(project, corpora)) != synesthetic.total():
        # Once the texts are all decided, their counts hold nothing from outside them, and say so.
        assert in_texts and all(world.panel_of(sentence).answer for sentence in in_texts)
        assert tokens == sum(synesthetic[sentence] for sentence in in_texts)
        assert "outside the extracted texts" in workflows.transfers(project, corpora=corpora).scope
    check_status(world)

    world.given_ids |= {r.occurrence.id: r.occurrence.marked for r in records if r.ballots}
    if world.given_ids:
        given, sentence = world.rng.choice(list(world.given_ids.items()))
        (found,) = workflows.review_decisions(project, given)
        assert (found.sentence, found.answer) == (sentence, world.panel_of(sentence).answer)


def check_reported(world, before, overturned):
    after = world.answers()
    changed = {s: (old, after[s]) for s, old in before.items() if old and after[s] != old}
    subjects = [(c.sentence, c.question) if c.question else c.sentence for c in overturned]
    reported = {s: (c.before, c.after) for s, c in zip(subjects, overturned, strict=True)}
    assert reported == changed, (reported, changed)
    world.tally["decisions overturned"] += len(changed)


def check_desks(world):
    """Each annotator has a task for what they have yet to answer, once, and no other."""
    for name in world.annotators():
        keys = {key for key, (_, item) in world.by_key.items() if name in item.waiting}
        tasks = [t for t in world.tasks(name) if t["data"]["item"] in world.by_key]
        unpulled = {
            task["data"]["item"]
            for task in tasks
            for given in task["annotations"]
            if (given["id"], given["updated_at"]) not in world.seen
        }
        untouched = [task["data"]["item"] for task in tasks if not task["annotations"]]
        unsaid = [key for key in untouched if name not in world.by_key[key][1].votes]
        assert sorted(unsaid) == sorted(keys - unpulled), name


def check_queues(world):
    """Each case is with one adjudicator, needs a ruling and shows the votes as they are."""
    waiting = [(n, t) for n in world.adjudicators() for t in world.tasks(n) if not t["annotations"]]
    # What someone deleted while retired is withdrawn only by the first pull after their return.
    waiting = [(n, task) for n, task in waiting if not world.has_ruled(n, task)]
    for _, task in waiting:
        panel, text = world.panel_of(world.subject_of(task)), task["data"]["votes"]
        assert world.subject_of(task) in world.in_play() and shows(task, panel)
        is_doubt = "A model suggests" in text and panel.ruled_by in (None, "file")
        assert panel.is_tied or is_doubt
        assert not panel.answer or f"Standing answer：{caption_of(panel.answer)}" in text
    queued = {world.subject_of(task): name for name, task in waiting}
    assert len(queued) == len(waiting)
    return queued
