"""Tables of the work: who did what, how the models fared, and what they did to the labelling."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from ...annotate.sync.workloads import Workload
from ...corpus.datasets.splitting import SPLITS
from ...corpus.records import Record
from ...corpus.scheme import Usage
from ...db.annotation.rounds import Reason
from ...db.releases.datasets import Summary
from ...files.display.table import Rows, Table
from ...files.display.wording import decimal, share
from ...model.store import ModelInfo
from ..yields import Yield

_STRATEGIES = {
    Reason.RANDOM: "At random",
    Reason.FILTERED: "At random, within filters",
    Reason.ESTIMATE: "At random, weighted for estimating rates",
    Reason.SHORTFALL: "To fill a shortfall of original uses",
    Reason.SYNESTHETIC: "Model: likeliest synesthetic",
    Reason.UNCERTAIN: "Model: most uncertain",
    Reason.IMPORTED_UNEVEN: "Imported, and no simple random sample",
}


def rounds_table(work: Sequence[Workload]) -> Table:
    by_round = defaultdict(list)
    for load in work:
        by_round[load.round, load.kind].append(load)
    rows: Rows = [
        [
            f"{number}, {kind}" if number else kind,
            len(loads),
            *(sum(getattr(load, key) for load in loads) for key in ("done", "skipped", "left")),
        ]
        for (number, kind), loads in by_round.items()
    ]
    header = ["Round", "People", "Answers", "Skipped", "Awaited"]
    return Table("rounds", "Rounds, as of the last pull", header, rows)


def annotators_table(records: Sequence[Record]) -> Table:
    by_name = defaultdict(list)
    for vote in (vote for r in records for ballot in r.ballots for vote in ballot.votes):
        by_name[vote.annotator].append(vote)
    rows: Rows = []
    for name, votes in sorted(by_name.items()):
        seconds = [vote.seconds for vote in votes if vote.seconds is not None]
        speed = decimal(median(seconds) if seconds else None, 1)
        rows.append([name, len(votes), sum(not vote.blind for vote in votes), speed])
    header = ["Annotator", "Votes", "With a suggestion", "Median seconds"]
    return Table("annotators", "Votes on occurrences", header, rows)


def models_table(models: Sequence[ModelInfo]) -> Table:
    rows: Rows = [
        [
            *(model.name + " (current)" * model.current, model.trained_on),
            *(model.held_out.items, model.held_out.synesthetic, decimal(model.held_out.accuracy)),
            *(decimal(model.held_out.f1), decimal(model.held_out.average_precision)),
        ]
        for model in models
    ]
    header = [
        "Model",
        "Trained on",
        "Held out",
        "Of them synesthetic",
        "Accuracy",
        "F1",
        "Average precision",
    ]
    notes = [
        "Accuracy is over the seven answers; F1 and average precision are for synesthetic or not.",
        "Each model was scored on the held-out decisions that existed when it was trained. Where "
        "few of those are synesthetic, or none (–), the last two columns say little.",
    ]
    return Table("models", "Models, oldest first", header, rows, notes)


def yield_table(strategies: Sequence[Yield]) -> Table:
    rows: Rows = []
    for row in strategies:
        name = _STRATEGIES.get(row.strategy, row.strategy.capitalize())
        counts = row.asked, row.decided, row.synesthetic
        rows.append([name, *counts, share(row.synesthetic, row.decided)])
    header = ["Selection", "Asked", "Decided", "Synesthetic", "Yield"]
    notes = ["Yield is the share of the decided items that are synesthetic."]
    return Table("yield", "Synesthetic uses found, by strategy", header, rows, notes)


def versions_table(versions: Sequence[Summary]) -> Table:
    rows: Rows = []
    for version in versions:
        sizes = version.sizes
        split_by = "sentence" if version.options.by_sentence else "word family"
        rows.append(
            [
                *(version.name, version.content_hash, split_by, str(version.seed)),
                *(sum(sizes[s, u] for s in SPLITS) for u in (Usage.SYNESTHETIC, Usage.ORIGINAL)),
                *(sum(sizes[split, usage] for usage in (*Usage, None)) for split in SPLITS),
            ]
        )
    header = [
        "Version",
        "Hash",
        "Split by",
        "Seed",
        "Synesthetic",
        "Original",
        "Train",
        "Dev",
        "Test",
    ]
    return Table("datasets", "Frozen versions", header, rows, labels=3)
