"""The whole loop on the bundled sample, with three scripted annotators."""

import random
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path

from ..annotate.studio import scripted
from ..annotate.sync import desks
from ..corpus.bundled_sample import Sample, sample_in
from ..corpus.languages import language_named
from ..corpus.scheme import Answer
from ..db.annotation import rounds
from ..files.errors import SynesthError
from ..files.progress import Progress, silent
from .annotation.annotator import add_annotators
from .annotation.kappa import kappa
from .annotation.pull import pull
from .annotation.push import push
from .annotation.status import status
from .annotation.studio import restore_studio, studio_down, studio_up
from .corpora.extract import extract
from .datasets.balance import balance
from .findings.report import report
from .learning.loop import loop
from .learning.predict import predict
from .learning.train import train_quick
from .project import Project, choose_language, has_database, language_of, open_database
from .teamwork.session import session
from .teamwork.team import named

_NAMES = ("scripted-1", "scripted-2", "scripted-3")
_FIRST_ROUND, _SECOND_ROUND, _LAST_ROUND = 250, 80, 30
_SLIP_RATE = 0.07
SCRIPTED = (
    "The three annotators are scripted. They replay the sample's model-labelled answers, with "
    "random slips, so these figures say nothing of people."
)
_MARKER = ".synesth-demo"


def demo(
    folder: Path,
    *,
    language: str | None = None,
    port: int | None = None,
    encoder: str | None = None,
    progress: Progress = silent,
) -> Generator[tuple[str, object], None, None]:
    """Yield each step's name and result. Run again, it goes on from what is there."""
    if folder.exists() and not (folder / _MARKER).exists() and any(folder.iterdir()):
        raise SynesthError(f"{folder} holds other files. The demo needs a new or empty folder.")
    # Named outright: SYNESTH_DB may point at real work, which scripted votes must never reach.
    project = Project(folder, db=str(folder / "synesth.db"))
    present = language_of(project)
    sample = sample_in(
        language_named(language) if language else present,
        "Try the demo in one of those. For texts of your own, begin with `synesth-corpus init`.",
    )
    if has_database(project) and present != sample.language:
        raise SynesthError(f"{folder} holds the demo in {present.name}. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _MARKER).touch()
    choose_language(project, sample.language)
    try:
        yield from _steps(project, sample, port, encoder, progress)
    except BaseException:
        studio_down(project)
        raise


def _steps(
    project: Project, sample: Sample, port: int | None, encoder: str | None, progress: Progress
) -> Iterator[tuple[str, object]]:
    yield "extract", extract(project, sample.corpus, progress=progress)
    yield "studio up", studio_up(project, port=port, progress=progress)
    accounts = add_annotators(project, _NAMES)
    restore_studio(project)
    if _rounds(project) == 0:
        yield "push", push(project, _FIRST_ROUND, progress=progress)
    if _rounds(project) == 1:
        _replay_answers(project, sample, _FIRST_ROUND, progress)
    yield "pull", pull(project, progress=progress)
    yield "kappa", kappa(project)
    yield "balance", balance(project)
    yield "train --quick", train_quick(project, encoder=encoder, progress=progress)
    yield "predict", list(predict(project, progress=progress))
    if _rounds(project) == 1:
        pushed = push(project, _SECOND_ROUND, select="synesthetic", assist=True, progress=progress)
        yield "push --select synesthetic --assist", pushed
    if _rounds(project) == 2:
        _replay_answers(project, sample, _SECOND_ROUND, progress)
        yield "loop", loop(project, _LAST_ROUND, retrain="quick", progress=progress)
    yield "status", status(project)
    yield "report", report(project, note=SCRIPTED)
    yield "try it", accounts[0]


def _rounds(project: Project) -> int:
    with open_database(project).read() as connection:
        return rounds.next_number(connection) - 1


def _replay_answers(project: Project, sample: Sample, size: int, progress: Progress) -> None:
    answers = {item.marked: item.answer for item in sample.known_items()}
    done = 0

    def choose(name: str, sentence: str) -> Answer:
        nonlocal done
        done += 1
        progress("Scripted annotators are answering", done, len(_NAMES) * size)
        rng = random.Random(f"{name} {sentence}")
        others = [answer for answer in Answer if answer is not answers[sentence]]
        return rng.choice(others) if rng.random() < _SLIP_RATE else answers[sentence]

    with session(project) as current:
        with current.database.read() as connection:
            people = named(connection, _NAMES)
        for person in people:
            desk = desks.find_desk(current.database, current.studio, person)
            login = str(person.email)
            assert desk
            password = current.credentials.passwords[login]
            scripted.answer_all(
                current.studio,
                desk.project.remote_id,
                login,
                password,
                partial(choose, person.name),
            )
