"""Setting the project up, and drawing the moves of one history."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext
from copy import deepcopy
from unittest.mock import patch

from synesth_corpus import workflows
from synesth_corpus.annotate.sync import desks
from synesth_corpus.db import engine
from synesth_corpus.findings.transfers import direction
from synesth_corpus.workflows import Project
from synesth_corpus.workflows.project import open_database
from synesth_corpus.workflows.teamwork import session
from tests.support.histories import editing, exporting, further, importing, lead, offline, people
from tests.support.histories.checks import check_counts, check_states
from tests.support.histories.world import OFFLINE, SENTENCES, World
from tests.support.shortcuts import (
    begin_with_two_words,
    direct_reading,
    lasting_connections,
    no_backups,
)
from tests.support.stand_in import StandIn


@contextmanager
def stage(folder):
    """Yields `play(seed, steps, with_questions)`. Every history starts from the same project and server.

    For speed, no backup is written, no lock taken, no screen refreshed and no hierarchy tested.
    """
    project, server = Project(folder), StandIn()
    with (
        server.serving(project),
        direct_reading(server),
        lasting_connections(),
        no_backups(),
        patch.multiple(direction, congruency=lambda *_: None, _as_ratio=lambda _: None),
        patch.object(desks, "refresh_screen", lambda *_: None),
        closing(sqlite3.connect(":memory:")) as opening,
        closing(sqlite3.connect(":memory:")) as empty,
    ):
        _set_up(project)
        database = open_database(project)
        elsewhere = Project(folder / "elsewhere")
        elsewhere.folder.mkdir()
        begin_with_two_words(elsewhere)
        state = deepcopy((server.users, server.projects))
        with (
            closing(sqlite3.connect(folder / "synesth.db")) as file,
            closing(sqlite3.connect(elsewhere.folder / "synesth.db")) as other_file,
            patch.object(engine.Database, "revision", lambda _: engine.HEAD),
            patch.object(session, "open_database", lambda *_: database),
            patch.object(session, "locked", nullcontext),
        ):
            file.execute("PRAGMA synchronous = 0")
            file.backup(opening)
            other_file.backup(empty)

            def empty_project():
                empty.backup(other_file)
                return elsewhere

            def export(world):
                exporting.export_elsewhere(world, empty_project)

            def play(seed, steps, with_questions=False):
                opening.backup(file)
                server.users, server.projects, server.tasks = *deepcopy(state), {}
                world = World(project, server, file, seed, with_questions)
                return _play(world, steps, export if with_questions else None)

            yield play


def _set_up(project):
    folder = project.folder
    begin_with_two_words(project)
    (folder / "known.csv").write_text("sentence,answer\n冰很【冷】。,touch\n", encoding="utf-8")
    workflows.load_known_items(project, folder / "known.csv")
    workflows.add_annotators(project, list("abc"))


def _play(world, steps, export):
    """Run `steps` commands, with people working between them. Returns a tally of events.

    With `export`, further questions are asked too, and that move ends the history.
    """
    on_the_server = {people.all_work: 3, people.one_works: 2, people.rule: 4, people.change_mind: 4}
    commands = {
        lead.pull: 4, lead.push: 1, lead.ask_again: 4, lead.adjudicate: 5, lead.doubt: 1,
        importing.label: 2, importing.withdraw: 2, lead.decide: 2, lead.replace: 2, lead.rejoin: 1, lead.train: 1,
        lead.lose_project: 0.5, lead.fail_to_adjudicate: 0.5,
        importing.import_own_export: 0.5, editing.edit_text: 4, editing.remove_corpus: 1.5,
        editing.cancel: 1.5, editing.change_lexicon: 1.5, editing.restore: 2.5,
    }  # fmt: skip
    try:
        editing.write_text(world, "novel", "1.txt", ["序。", *SENTENCES[:2]])
        editing.write_text(world, "novel", "2.txt", ["跋。", *SENTENCES[1:]])
        editing.extract(world, "novel")
        if export:
            further.add(world)
            commands |= {further.add: 2, further.retire: 1.5, further.ask_alone: 8}
            commands |= {further.decide: 3, editing.change_lexicon: 5, export: 2, lead.push: 3}
            commands[importing.import_own_export] = 3
        if world.rng.random() < (0.5 if export else 0.3):
            offline.join(world)
            commands[offline.use_workbook] = 12
        lead.push(world)
        people.all_work(world)
        openings = [lead.adjudicate, lead.adjudicate, lead.ask_again, importing.label]
        if export:
            further.add(world, "novelty")
            openings += [further.ask_alone] * 3
        second = world.rng.choice(openings)
        for command in (second, *world.pick(commands, steps - 3), lead.pull):
            for move in (*world.pick(on_the_server, 2), command):
                world.story.append(move.__name__)
                move(world)
            check_states(world)
            check_counts(world)
        if export:
            people.all_work(world)
            for _ in range(2 * (OFFLINE in world.active)):
                offline.use_workbook(world)
            lead.pull(world)
            export(world)
    except Exception as error:
        error.add_note(f"Seed {world.seed}:\n" + "\n".join(world.story))
        raise
    return world.tally
