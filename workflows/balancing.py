"""Freezing a balanced dataset."""

from dataclasses import dataclass

from ..corpus.balancing import balance_uses, count_by_modality
from ..corpus.errors import SynesthError
from ..corpus.scheme import Modality
from ..db import backups, ballots, datasets
from .project import Project, backups_folder, open_database


@dataclass(frozen=True)
class Balance:
    """Each count is by original modality."""

    name: str
    content_hash: str
    seed: int
    synesthetic: dict[Modality, int]
    original: dict[Modality, int]
    shortfall: dict[Modality, int]
    words: list[str]
    without_original: list[str]
    without_synesthetic: list[str]


def balance(
    project: Project, name: str | None = None, *, seed: int = 0, all_words: bool = False
) -> Balance:
    """Keep the synesthetic uses of words that also have original ones, and draw as many of those.

    `all_words` takes any word with a synesthetic use. The result is stored and never changes.
    """
    database = open_database(project)
    with database.write() as connection:
        records = ballots.records(connection)
        balanced = balance_uses(records.values(), seed, all_words)
        if not balanced.synesthetic:
            raise SynesthError(
                "No word has both an original and a synesthetic use yet. Collect more, or add --all-words."
                if balanced.without_original
                else "No synesthetic use has been decided yet. Push and pull more rounds."
            )
        kept = {record.occurrence.id for record in balanced.synesthetic + balanced.original}
        members = {
            row_id: record for row_id, record in records.items() if record.occurrence.id in kept
        }
        name, content_hash = datasets.freeze(
            connection, members, (name or "").strip() or None, seed, {"all_words": all_words}
        )
    # Once a vote changes, the same version cannot be drawn again.
    with database.read() as connection:
        backups.write(connection, backups_folder(project))
    synesthetic = count_by_modality(balanced.synesthetic)
    original = count_by_modality(balanced.original)
    return Balance(
        name=name,
        content_hash=content_hash,
        seed=seed,
        synesthetic=synesthetic,
        original=original,
        shortfall={
            m: synesthetic[m] - original[m] for m in Modality if original[m] < synesthetic[m]
        },
        words=balanced.words,
        without_original=balanced.without_original,
        without_synesthetic=balanced.without_synesthetic,
    )
