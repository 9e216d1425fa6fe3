"""Comparing the project and the server with the model."""

from collections import Counter

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.screen import caption
from synesth_corpus.corpus.decisions import FILE, LEAD
from synesth_corpus.db import ballots, pool, standings
from synesth_corpus.workflows import Answer
from synesth_corpus.workflows.shared.project import database_of
from tests.support.histories.world import shows
from tests.support.lab import marked


def check_states(world):
    with database_of(world.project).read() as connection:
        asked = ballots.load(connection)
        check_standings(connection)
    for sentence, (row_id, _) in world.ids.items():
        found = workflows.Record(None, tuple(asked.get(row_id, {}).values()))
        ballot, panel = found.ballot, world.panel_of(sentence)
        by = {LEAD: "lead", FILE: "file"}.get(ballot.ruled_by, ballot.ruled_by)
        votes = {vote.annotator: vote.answer for vote in ballot.votes}
        expected = (world.state(sentence), panel.answer, panel.ruled_by, panel.answers)
        assert (found.state, found.answer, by, votes) == expected, (sentence, found, expected)
        world.tally["checks of a joined panel"] += len(panel.items) > 1


def check_standings(connection):
    """The quick way of counting gives what the ballots give."""
    quick, slow = standings.load(connection), ballots.counted(connection)
    firsts, outcomes = (
        quick.ledger.items.ids[quick.firsts],
        (quick.outcomes[n] for n in quick.kinds),
    )
    assert dict(zip(quick.ids, zip(firsts, outcomes, strict=True), strict=True)) == {
        row_id: (min(own), standings.Outcome.of(list(own.values()))) for row_id, own in slow.items()
    }
    assert pool.size(connection, quick) == len(pool.unasked(connection))


def check_status(world):
    status, states = workflows.status(world.project), Counter(map(world.state, world.counted()))
    found = (status.unasked, status.awaited, status.disputed, sum(status.decided.values()))
    assert found == tuple(states[s] for s in ("unasked", "awaited", "disputed", "decided"))
    assert (status.set_aside, status.repeats) == (world.cold_is_retired, 0)
    return status


def check_reported(world, before, overturned):
    after = world.answers()
    changed = {s: (old, after[s]) for s, old in before.items() if old and after[s] != old}
    assert {change.sentence: (change.before, change.after) for change in overturned} == changed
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
        panel, text = world.panel_of(marked(task)), task["data"]["votes"]
        assert marked(task) in world.counted() and shows(task, panel)
        is_doubt = "A model suggests" in text and panel.ruled_by in (None, "file")
        assert panel.is_tied or is_doubt
        assert not panel.answer or f"Standing answer：{caption(Answer(panel.answer))}" in text
    queued = {marked(task): name for name, task in waiting}
    assert len(queued) == len(waiting)
    return queued
