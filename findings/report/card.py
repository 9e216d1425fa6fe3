"""The dataset card. It holds no date, so that one dataset always gives the same bytes."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ...annotate.agreement.report import report_on_records
from ...corpus.datasets.exports.lines import Line, features
from ...corpus.datasets.exports.manifest import EVERYTHING, Manifest, digest_of
from ...corpus.datasets.pseudonyms import voters
from ...corpus.languages import Language
from ...corpus.lexicon import Lexicon, default_lexicon
from ...corpus.records import Record
from ...corpus.scheme import Modality, Usage
from ...files.display.table import Table
from ...files.display.wording import commonest_first
from ..transfers.transfer_tables import find_transfers, transfer_table
from .lexicon_credit import credit
from .questions_section import agreement, decisions, wording
from .rendering import render
from .tables import agreement_by_name, usages_by_selection, ways_decided

# `datasets` reserves the name "all".
_HUB_SPLITS = {"dev": "validation", EVERYTHING: "train"}
_MOST_SOURCES = 30


def dataset_card(
    manifest: Manifest,
    splits: Mapping[str, list[Record]],
    lexicon: Lexicon,
    specimen: Line,
    folder: Path,
) -> str:
    """`folder` has the records already."""
    records = [record for members in splits.values() for record in members]
    votes = [vote for record in records for ballot in record.ballots for vote in ballot.votes]
    used = [lexicon[word] for word in {record.occurrence.word for record in records}]
    default = {(entry.word, entry.modality) for entry in default_lexicon(lexicon.language)}
    return render(
        "card.md",
        front_matter=_front_matter(splits, specimen, folder, lexicon.language),
        language=lexicon.language,
        credit=list(credit(lexicon)),
        manifest=manifest,
        version=manifest.version,
        records=records,
        counts=_counts(splits),
        transfers=transfer_table("", "", find_transfers(records), by_words=False),
        sources=_sources(records),
        selection=replace(usages_by_selection(records), caption=""),
        agreement=agreement_by_name(report_on_records(records, by_word=False)).get("agreement"),
        questions=[
            (wording(q), decisions(q, records), agreement(q, records)) for q in manifest.questions
        ],
        annotators=len(voters(records)),
        votes=len(votes),
        assisted_votes=sum(not vote.blind for vote in votes),
        assisted_items=sum(any(not vote.blind for vote in r.ballot.votes) for r in records),
        ways=ways_decided(records),
        undecided=sum(not record.answer for record in records),
        guidelines=sorted({vote.guidelines for vote in votes if vote.guidelines}),
        lexicon=lexicon,
        reviewed=sum(entry.reviewed for entry in lexicon.active),
        from_default=sum((entry.word, entry.modality) in default for entry in lexicon.active),
        used=len(used),
        used_reviewed=sum(entry.reviewed for entry in used),
    )


def _front_matter(
    splits: Mapping[str, list[Record]], specimen: Line, folder: Path, language: Language
) -> str:
    files = [
        {"split": _HUB_SPLITS.get(split, split), "path": f"{split}.jsonl"}
        for split, records in splits.items()
        if records
    ]
    # Hugging Face caches a folder by its name and these keys, and would serve an earlier export.
    digest = "-".join(digest_of(folder / file["path"])[:16] for file in files)
    keys = {
        "language": [language.code],
        "tags": ["synesthesia", "metaphor"],
        "task_categories": ["token-classification", "text-classification"],
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"description": f"Content {digest}", "features": features(specimen)},
    }
    # JSON is YAML.
    return "\n".join(f"{key}: {json.dumps(value)}" for key, value in keys.items())


def _counts(splits: Mapping[str, list[Record]]) -> Table:
    rows: list[list[str | int]] = []
    for split, records in splits.items():
        usages = Counter(record.usage for record in records)
        modalities = Counter(record.occurrence.original for record in records)
        rows.append(
            [
                *(split, len(records), usages[Usage.SYNESTHETIC], usages[Usage.ORIGINAL]),
                len({record.occurrence.word for record in records}),
                *(modalities[modality] for modality in Modality),
            ]
        )
    header = ["Split", "Items", "Synesthetic", "Original", "Words", *Modality]
    return Table("", "", header, rows, ["The last five columns count by original modality."])


def _sources(records: list[Record]) -> Table:
    names = Counter(re.sub(r":\d+$", "", record.occurrence.source) for record in records)
    ranked = commonest_first(names)
    shown, rest = ranked[:_MOST_SOURCES], ranked[_MOST_SOURCES:]
    if rest:
        shown.append((f"{len(rest):,} more", sum(size for _, size in rest)))
    return Table("", "", ["Source", "Items"], shown)
