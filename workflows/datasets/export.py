"""Writing a dataset out for other people."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import orjson
from sqlalchemy import Connection

from ...corpus.datasets.exports.files import write_lexicon, writing_records
from ...corpus.datasets.exports.lines import ALIASES, for_publication
from ...corpus.datasets.exports.manifest import (
    DESIGN,
    EVERYTHING,
    LEXICON,
    Frozen,
    Manifest,
    publish,
)
from ...corpus.datasets.pseudonyms import assign_pseudonyms, voters
from ...corpus.records import Record, in_order
from ...db.annotation import ballots, importing, questions, settings
from ...db.releases import datasets
from ...db.texts import lexicons
from ...db.texts.filters import why_not_alike, why_not_searched
from ...files.errors import SynesthError
from ...files.writing import draft_folder, write_bytes, write_text
from ...findings.report.card import dataset_card
from ...findings.sampling import design_file, record_weights
from ...findings.sampling.survey import Survey
from ..arguments import lenient
from ..project import Project, open_database


@dataclass(frozen=True)
class Export:
    folder: Path
    dataset: str | None
    content_hash: str | None
    """Both are None for an export of every vote."""
    standoff: bool
    splits: dict[str, int]
    votes: int
    without_document: int
    """Occurrences that were imported, and not found in an extracted corpus."""
    pseudonyms: dict[str, str]
    """By name. This key is not written to the folder."""
    files: list[str]
    withheld: list[str]
    """What `metadata` could have named, and did not."""


@lenient
def export(
    project: Project,
    folder: str | Path,
    *,
    dataset: str | None = None,
    everything: bool = False,
    standoff: bool = False,
    metadata: Sequence[str] = (),
) -> Export:
    """Write a dataset version (by default the latest), its votes under pseudonyms, and a card.

    `everything` writes every occurrence that has a vote or a ruling instead. `standoff` leaves out
    the text, which `import_records` finds again in another copy of the corpus. Of the documents'
    metadata, only the genre and the keys in `metadata` are written; "aliases" names imported ids.
    """
    if standoff and ALIASES in metadata:
        raise SynesthError(
            f"An imported id may be its very sentence, so --standoff cannot go with --metadata {ALIASES}."
        )
    if everything and dataset is not None:
        raise SynesthError("--all writes every vote, and --dataset one version. Choose one.")
    with open_database(project).read() as connection:
        if everything:
            weights = record_weights.by_use(survey := Survey.load(connection))
            asked = in_order(ballots.records_with_retired_words(connection, weights))
            splits = {EVERYTHING: list(filter(_is_judged, asked))}
            frozen, lexicon = None, lexicons.load(connection)
            names = datasets.current_pseudonyms(connection)
            majority_stands = settings.majority_stands(connection)
            # Only `transfers` reads it, which needs the text too.
            design = None if standoff else _design(connection, survey, splits[EVERYTHING])
        else:
            version = datasets.load(connection, dataset)
            splits, lexicon, design = version.splits, version.lexicon, None
            frozen = Frozen(
                version.name, version.content_hash, version.seed, version.options, version.tally
            )
            names = datasets.pinned_pseudonyms(connection, version.name)
            majority_stands = all(record.ballot.majority_stands for record in version.records)
        voter_ids, imported = importing.voter_ids(connection), importing.imported_names(connection)
        further = questions.load_all(connection)
    records = [record for members in splits.values() for record in members]
    if not records:
        raise SynesthError("There is no vote to export yet. `synesth-corpus pull` fetches them.")
    keys = {key for record in records for key in record.occurrence.metadata} - {"genre"}
    if not standoff and any(alias != r.occurrence.id for r in records for alias in r.aliases):
        keys.add(ALIASES)
    if unknown := [key for key in metadata if key not in {*keys, "genre", ALIASES}]:
        raise SynesthError(
            f"No document here has the metadata {unknown[0]!r}. Besides the genre, there is: "
            f"{', '.join(sorted(keys)) or 'none'}."
        )
    people = voters(records)
    names = assign_pseudonyms(sorted(people), names)
    public = {
        split: [for_publication(r, names, imported, metadata) for r in splits[split]]
        for split in splits
    }
    ids = dict(sorted((names[name], voter_ids[name]) for name in people & voter_ids.keys()))
    further = [q for q in further if any(q.name in record.question_ballots for record in records)]
    manifest = Manifest(
        frozen, standoff, majority_stands, voters=ids, questions=further, language=lexicon.language
    )
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder) as draft:
        with writing_records(draft, public, standoff, [q.name for q in further]) as specimen:
            write_lexicon(draft / LEXICON, lexicon)
            if design:
                write_bytes(draft / DESIGN, design)
            card = dataset_card(manifest, public, lexicon, specimen, draft)
            write_text(draft / "README.md", card)
        files = publish(draft, folder, manifest)
    return Export(
        folder=folder,
        dataset=frozen.name if frozen else None,
        content_hash=frozen.content_hash if frozen else None,
        standoff=standoff,
        splits={split: len(members) for split, members in splits.items()},
        votes=sum(len(ballot.every_vote) for record in records for ballot in record.every_ballot),
        without_document=sum(not record.occurrence.document for record in records),
        pseudonyms={name: alias for name, alias in names.items() if name in people - {alias}},
        files=files,
        withheld=sorted(keys.difference(metadata)),
    )


def _design(connection: Connection, survey: Survey, records: Sequence[Record]) -> bytes:
    obstacles = why_not_searched(connection, survey.lexicon), why_not_alike(connection)
    names = importing.public_corpora(connection)
    return orjson.dumps(design_file.to_json(survey.fieldwork, records, names, *obstacles))


def _is_judged(record: Record) -> bool:
    further = (ballot for each in record.question_ballots.values() for ballot in each)
    return any(ballot.votes or ballot.ruling for ballot in (record.ballot, *further))
