"""The report's section on the lead's further questions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...annotate.agreement.report import report_on_records
from ...annotate.agreement.tables import agreement_tables
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record
from ...files.display.table import Rows, Table
from ...files.errors import SynesthError
from ..rates.estimates import estimate
from ..rates.results import rates_table
from .blocks import Absence, Block
from .facts import Facts


def questions(facts: Facts) -> Iterator[Block]:
    records = [*facts.records, *facts.only_further]
    for number, question in enumerate(facts.questions, 1):
        yield wording(question)
        if not any(question.name in record.question_ballots for record in records):
            yield Absence("It has not been asked yet.")
            continue
        # A table's name becomes a file's, which a question's name may not suit.
        yield replace(decisions(question, records), name=f"question-{number}-decisions")
        if sample := facts.question_surveys.get(question.name):
            try:
                rates = estimate(sample.survey, [question.name], facts.scope, further=sample)
                yield rates_table(rates, f"question-{number}-rates")
            except SynesthError as obstacle:
                yield Absence(str(obstacle))
        if table := agreement(question, records):
            yield replace(table, name=f"question-{number}-agreement")


def wording(question: FurtherQuestion) -> str:
    uses = f"{' and '.join(question.when)} uses" if question.when else "uses of any kind"
    return f"The question {question.name} is for {uses}. Annotators read: “{question.text}”"


def decisions(question: FurtherQuestion, records: Sequence[Record]) -> Table:
    counts = Counter(record.questions.get(question.name) for record in records)
    rows: Rows = [[a, question.caption(a), counts[a]] for a in question.answers]
    notes = ["These count the items that were asked, and are no corpus frequencies."]
    return Table(
        "", f"Decisions on {question.name}", ["Answer", "Shown as", "Items"], rows, notes, 2
    )


def agreement(question: FurtherQuestion, records: Sequence[Record]) -> Table | None:
    report = report_on_records(records, by_word=False, question=question)
    return agreement_tables(report, False)[0].without("SE") if report.decisions[0].items else None
