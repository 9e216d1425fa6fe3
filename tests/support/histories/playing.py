"""Setting the project up, and drawing the moves of one history."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext
from copy import deepcopy
from unittest.mock import patch

from synesth_corpus import workflows
from synesth_corpus.annotate.sync import desks
from synesth_corpus.db import engine
from synesth_corpus.workflows import Project
from synesth_corpus.workflows.shared import session
from synesth_corpus.workflows.shared.project import open_database
from tests.support import record, write_records
from tests.support.histories import lead, people
from tests.support.histories.checks import check_states, check_status
from tests.support.histories.world import SENTENCES, World
from tests.support.shortcuts import (
    begin_with_two_words,
    direct_reading,
    lasting_connections,
    no_backups,
)
from tests.support.stand_in import StandIn


@contextmanager
def stage(folder):
    """Yields `play(seed, steps)`. Every history starts from the same project and server.

    For speed, no backup is written, no lock taken and no screen refreshed.
    """
    project, server = Project(folder), StandIn()
    with (
        server.serving(project),
        direct_reading(server),
        lasting_connections(),
        no_backups(),
        patch.object(desks, "refresh_screen", lambda *_: None),
        closing(sqlite3.connect(":memory:")) as opening,
    ):
        _set_up(project)
        database = open_database(project)
        state = deepcopy((server.users, server.projects))
        with (
            closing(sqlite3.connect(folder / "synesth.db")) as file,
            patch.object(engine.Database, "revision", lambda _: engine.HEAD),
            patch.object(session, "open_database", lambda *_: database),
            patch.object(session, "locked", nullcontext),
        ):
            file.execute("PRAGMA synchronous = 0")
            file.backup(opening)

            def play(seed, steps):
                opening.backup(file)
                server.users, server.projects, server.tasks = *deepcopy(state), {}
                return _play(World(project, server, file, seed), steps)

            yield play


def _set_up(project):
    folder = project.folder
    begin_with_two_words(project)
    workflows.import_records(project, write_records(folder / "in.jsonl", map(record, SENTENCES)))
    (folder / "known.csv").write_text("sentence,answer\n冰很【冷】。,touch\n", encoding="utf-8")
    workflows.load_known_items(project, folder / "known.csv")
    workflows.add_annotators(project, list("abc"))


def _play(world, steps):
    """Run `steps` commands, with people working between them. Returns a tally of events."""
    on_the_server = {people.all_work: 3, people.one_works: 2, people.rule: 4, people.change_mind: 4}
    commands = {
        lead.pull: 4, lead.push: 1, lead.ask_again: 4, lead.adjudicate: 5, lead.doubt: 1,
        lead.label: 2, lead.decide: 2, lead.replace: 2, lead.rejoin: 1, lead.train: 1,
        lead.retire_word: 0.5, lead.lose_project: 0.5, lead.fail_to_adjudicate: 0.5,
        lead.import_own_export: 0.5,
    }  # fmt: skip
    try:
        lead.push(world)
        people.all_work(world)
        second = world.rng.choice([lead.adjudicate, lead.adjudicate, lead.ask_again, lead.label])
        for command in (second, *world.pick(commands, steps - 3), lead.pull):
            for move in (*world.pick(on_the_server, 2), command):
                world.story.append(move.__name__)
                move(world)
            check_states(world)
        if world.rng.random() < 0.3:
            check_status(world)
    except Exception as error:
        error.add_note(f"Seed {world.seed}:\n" + "\n".join(world.story))
        raise
    return world.tally
