"""Where the project stands, and what to do next."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...annotate.sheets import archive
from ...annotate.sync import referrals, workloads
from ...annotate.sync.workloads import Workload
from ...corpus.scheme import Usage
from ...db.annotation import annotators, census, question_outcomes, rounds, standings
from ...db.annotation.annotators import Role, sitting
from ...db.annotation.question_outcomes import QuestionProgress
from ...db.annotation.rounds import Reason
from ...db.texts import lexicons, search
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.display.wording import count, quoted
from ...findings import yields
from ...findings.sampling.survey import Survey
from ...findings.yields import Unfound, Yield
from ..project import Project, backups_folder, open_database


class Step(StrEnum):
    EXTRACT = "extract"
    FINISH_PUSH = "finish-push"
    EXTRACT_AGAIN = "extract-again"
    RECOVER_WORKBOOKS = "recover-workbooks"
    ADJUDICATE = "adjudicate"
    DECIDE = "decide"
    WAIT = "wait"
    ADD_ANNOTATORS = "add-annotators"
    BEGIN = "begin"
    PUSH = "push"
    FINISHED = "finished"


_ADVICE = {
    Step.EXTRACT: "Read a corpus: `synesth-corpus extract PATH`.",
    Step.FINISH_PUSH: "A push was cut off: run `synesth-corpus push` to finish it.",
    Step.EXTRACT_AGAIN: "A backup holds only the sentences that were asked. Bring back the rest: run "
    "`synesth-corpus extract` again on each corpus.",
    Step.RECOVER_WORKBOOKS: "Store the answers in workbooks that are newer than the restored backup: "
    "{recoveries}. Delete any such file that you do not want.",
    Step.ADJUDICATE: "Settle the disputed items: `synesth-corpus adjudicate`.",
    Step.DECIDE: "Settle what the adjudicator skipped: `synesth-corpus decide` lists it.",
    Step.WAIT: "Wait for {people}, then run `synesth-corpus pull`{files}.",
    Step.ADD_ANNOTATORS: "Add annotators: `synesth-corpus studio up`, then `annotator add NAME…`. "
    "For spreadsheets, `annotator add NAME… --offline` is enough.",
    Step.BEGIN: "Train the annotators with `synesth-corpus qualify send`, or begin with `push`.",
    Step.PUSH: "Check agreement with `synesth-corpus kappa`, then start a round with `push` or `loop`.",
    Step.FINISHED: "Everything has been asked: see `synesth-corpus kappa` and `balance`.",
}
_LEXICON_FIRST = (
    "Load your list of sensory words: `synesth-corpus lexicon load FILE`. Then `extract` a corpus."
)


@dataclass(frozen=True)
class Status(Tabular):
    """As of the last pull."""

    occurrences: int
    unasked: int
    decided: dict[Usage, int]
    disputed: int
    work: list[Workload]
    next: str
    yields: list[Yield]
    unfound: Unfound | None
    """None until a random item is decided, and once everything is."""
    awaited: int = 0
    repeats: int = 0
    """Never asked, since they repeat another occurrence's sentence or a known item's."""
    set_aside: int = 0
    """With this, the counts of occurrences add up to `occurrences`."""
    overruled: int = 0
    """Decisions whose ruling goes against a majority of the votes."""
    step: Step = Step.FINISHED
    """What `next` says, for a program."""
    questions: list[QuestionProgress] = field(default_factory=list)

    def _table(self) -> Table:
        caption = (
            f"{count(self.occurrences, 'occurrence')}: {self.unasked:,} not yet asked, "
            f"{sum(self.decided.values()):,} decided, {self.disputed:,} disputed"
        )
        return table_of(caption, map(fields_of, self.work), [f"Next: {self.next}"])


def status(project: Project) -> Status:
    """Progress by round and annotator as of the last pull, and the next thing to do."""
    with open_database(project).read() as connection:
        asked = standings.load(connection)
        counts, drawn = census.take(connection, asked), asked.usages_by_reason()
        found, unfound = yields.by_strategy(drawn), yields.unfound(Survey.load(connection, asked))
        disputes, adjudicators = referrals.disputes(connection, asked), sitting(connection)
        work, unasked = workloads.workloads(connection, asked.items), counts.unasked
        people = [
            p for p in annotators.load_all(connection) if p.active and p.role is Role.ANNOTATOR
        ]
        offline = {p.name for p in annotators.load_all(connection) if p.offline}
        is_whole = None not in search.searched_with(connection)
        has_words = counts.occurrences or lexicons.load(connection).entries
        cut_off, further = rounds.is_cut_off(connection), question_outcomes.progress(connection)
        recoveries = ", ".join(
            f"`synesth-corpus pull {quoted(path)} --annotator {quoted(archive.named_for(connection, path) or 'NAME')}`"
            for path in archive.not_pulled(connection, backups_folder(project))
        )
    waiting_on = ", ".join(dict.fromkeys(row.annotator for row in work if row.left))
    files = " with their workbooks" * any(row.left and row.annotator in offline for row in work)
    stuck = sum(case.is_stuck(adjudicators) for case in disputes)
    unsent = sum(not case.waiting for case in disputes) - stuck
    applies = {
        Step.EXTRACT: not counts.occurrences,
        Step.FINISH_PUSH: cut_off,
        Step.EXTRACT_AGAIN: not is_whole,
        Step.RECOVER_WORKBOOKS: recoveries,
        Step.ADJUDICATE: unsent,
        Step.DECIDE: stuck,
        Step.WAIT: waiting_on,
        Step.ADD_ANNOTATORS: unasked and not people,
        Step.BEGIN: unasked and not work,
        Step.PUSH: unasked,
        Step.FINISHED: True,
    }
    step = next(step for step in applies if applies[step])
    advice = _ADVICE[step] if has_words else _LEXICON_FIRST
    return Status(
        occurrences=counts.occurrences,
        unasked=unasked,
        decided={usage: sum(drawn[reason, usage] for reason in Reason) for usage in Usage},
        disputed=counts.disputed,
        work=work,
        next=advice.format(recoveries=recoveries, people=waiting_on, files=files),
        yields=found,
        unfound=unfound,
        awaited=counts.awaited,
        repeats=counts.repeats,
        set_aside=counts.set_aside,
        overruled=counts.overruled,
        step=step,
        questions=further,
    )
