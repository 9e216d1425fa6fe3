"""The schema. Times are ISO 8601 text in UTC. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _link(name: str, table: str, nullable: bool = False, **options: Any) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{table}.id"), nullable=nullable, **options)


# Choices that change what counts as a decision belong with the votes, not with one computer.
settings = Table(
    "settings", metadata, Column("name", Text, primary_key=True), _required("value", Text)
)

lexicons = Table(
    "lexicons",
    metadata,
    _id(),
    _required("content_hash", Text),
    _required("source", Text),
    _required("created_at", Text),
)

lexicon_entries = Table(
    "lexicon_entries",
    metadata,
    _link("lexicon_id", "lexicons", primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("word", Text),
    _required("modality", Text),
    _required("dimension", Text),
    _required("variants", Text),
    _required("gloss", Text),
    _required("basis", Text),
    _required("reviewed", Boolean),
    _required("retired", Boolean),
    Column("exclude", Text),
    UniqueConstraint("lexicon_id", "word"),
)

corpora = Table(
    "corpora",
    metadata,
    _id(),
    # Unique among those in use.
    _required("name", Text),
    # Where it was read from, so that reading there again adds to it under any later name.
    _required("paths", JSON),
    _required("created_at", Text),
    # A removed corpus stays only to hold what has been asked.
    Column("removed_at", Text),
)

documents = Table(
    "documents",
    metadata,
    _id(),
    _required("hash", Text, unique=True),
    # The lexicon it was last searched with; null if its occurrences are not all here.
    _link("lexicon_id", "lexicons", nullable=True),
    _required("tokens", Integer),
    _required("sentences", Integer),
    _required("genre", Text),
    _required("source", Text),
    _required("line", Integer),
    _required("metadata", JSON),
    # Never null, but SQLite cannot add a required link to a table.
    _link("corpus_id", "corpora", nullable=True),
)

imports = Table(
    "imports",
    metadata,
    _id(),
    _required("source", Text),
    # Set if it brought that model's suggestions.
    Column("model", Text),
    _required("created_at", Text),
    # Its rows in the log of votes. Writers take turns, so their ids are one run.
    _required("added_after", Integer),
    _required("added_up_to", Integer),
    Column("withdrawn_at", Text),
    # The rows that withdrew it.
    Column("undone_after", Integer),
    Column("undone_up_to", Integer),
)

sentences = Table(
    "sentences",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("text", Text),
    _required("before", Text),
    _required("after", Text),
    # See corpus/packed_tokens.py.
    _required("tokens", Text),
)

occurrences = Table(
    "occurrences",
    metadata,
    _id(),
    _link("document_id", "documents", nullable=True),
    _required("public_id", Text, unique=True),
    _required("word", Text),
    Column("pos", Text),
    _required("sentence_hash", Text),
    _required("start", Integer),
    _required("end", Integer),
    Column("position", Integer),
    # Only for an imported occurrence; the others have their document's.
    Column("source", Text),
    # The corpus that it was imported into. A document's corpus goes before it.
    _link("corpus_id", "corpora", nullable=True),
    # In its document's file. Without one, the document's first line is cited.
    Column("line", Integer),
    _link("import_id", "imports", nullable=True),
    # Never null, like a document's corpus.
    _link("sentence_id", "sentences", nullable=True, index=True),
    Index(None, "word", "document_id"),
)

aliases = Table(
    "aliases",
    metadata,
    _link("occurrence_id", "occurrences", primary_key=True),
    Column("alias", Text, primary_key=True),
)

# What a word describes, where a person has said. An occurrence's latest row stands.
corrections = Table(
    "corrections",
    metadata,
    _id(),
    _link("occurrence_id", "occurrences", index=True),
    Column("described", Text),
    Column("construction", Text),
    # Back to the automatic reading.
    _required("withdrawn", Boolean),
    _required("recorded_at", Text),
)

guidelines = Table(
    "guidelines",
    metadata,
    _id(),
    _required("version", Text),
    _required("text", Text),
    _required("created_at", Text),
)

known_items = Table(
    "known_items",
    metadata,
    _id(),
    _required("text", Text),
    _required("start", Integer),
    _required("end", Integer),
    _required("answer", Text),
    _required("note", Text),
    _required("before", Text),
    _required("after", Text),
    _required("model_labelled", Boolean),
    _required("retired", Boolean, server_default=false()),
)

annotators = Table(
    "annotators",
    metadata,
    _id(),
    _required("name", Text, unique=True),
    # Marks this person's project and tasks on the server.
    _required("key", Text),
    _required("role", Text),
    # Null for someone who has never had an account.
    Column("email", Text),
    _required("active", Boolean),
    _required("trainee", Boolean, server_default=false()),
    _required("offline", Boolean, server_default=false()),
)

# Our own id for a Label Studio project, since a wiped server reuses its ids.
studio_projects = Table(
    "studio_projects",
    metadata,
    _id(),
    _link("annotator_id", "annotators"),
    _required("remote_id", Integer),
    _required("remote_created_at", Text),
    _required("remote_user_id", Integer),
    Column("pulled_at", Text),
    Column("fully_pulled_at", Text),
)

# Which guidelines a project has shown since when, by the server's clock.
screens = Table(
    "screens",
    metadata,
    _id(),
    _link("studio_project_id", "studio_projects"),
    _link("guidelines_id", "guidelines"),
    _required("since", Text),
)

rounds = Table(
    "rounds",
    metadata,
    _id(),
    # Null for the round that holds an import's votes.
    Column("number", Integer, unique=True),
    _required("kind", Text),
    _required("pilot", Boolean),
    Column("seed", Integer),
    Column("source", Text),
    _required("created_at", Text),
    Column("delivered_at", Text),
)

# One asking of an occurrence, or of a known item.
items = Table(
    "items",
    metadata,
    _id(),
    # Goes to the server. Random, so that it is never reused after a restore.
    _required("key", Text, unique=True),
    _link("round_id", "rounds"),
    _link("occurrence_id", "occurrences", nullable=True, index=True),
    _link("known_item_id", "known_items", nullable=True),
    _required("reason", Text),
    Column("probability", Double),
    Column("pool_size", Integer),
    # For imported votes, which have no assignments to count.
    Column("asked", Integer),
    Column("model", Text),
    Column("prediction", Text),
    Column("p_synesthetic", Double),
    _required("prediction_shown", Boolean),
)

# What a round's random items were drawn from. `db/frames.py` packs and unpacks it.
frames = Table(
    "frames",
    metadata,
    _link("round_id", "rounds", primary_key=True),
    _required("new_keys", Text),
    _required("codes", Text),
    _required("strata", JSON),
)

assignments = Table(
    "assignments",
    metadata,
    # Also the order in which the annotator gets them.
    _id(),
    _link("annotator_id", "annotators"),
    _link("item_id", "items"),
    _required("state", Text),
    # For an adjudicator: why they are asked about something that is decided.
    Column("doubt", Text),
    UniqueConstraint("annotator_id", "item_id"),
)

# A workbook that was written for someone who works offline.
sheets = Table(
    "sheets",
    metadata,
    _id(),
    # Stands in each of its rows. Random, so that it is never reused after a restore.
    _required("key", Text, unique=True),
    _link("annotator_id", "annotators"),
    _link("guidelines_id", "guidelines"),
    _required("path", Text),
    # What an adjudicator was shown of each item.
    _required("briefs", JSON),
    _required("created_at", Text),
)

# Each state of a workbook that was pulled, with the answers that did not count.
sheet_copies = Table(
    "sheet_copies",
    metadata,
    _id(),
    _link("sheet_id", "sheets"),
    _required("path", Text),
    _required("file_hash", Text),
    _required("saved_at", Text),
    _required("entries", JSON),
    _required("was_older", Boolean),
    _required("pulled_at", Text),
)

# Append-only, which triggers enforce. An adjudicator's vote is a ruling.
votes = Table(
    "votes",
    metadata,
    _id(),
    _link("item_id", "items"),
    _link("annotator_id", "annotators"),
    # Counts from 1 for each item and annotator; the highest stands.
    _required("revision", Integer),
    _required("status", Text),
    Column("answer", Text),
    Column("suggestion", Text),
    Column("guidelines", Text),
    Column("seconds", Double),
    Column("comment", Text),
    _link("studio_project_id", "studio_projects", nullable=True),
    Column("task_id", Integer),
    Column("annotation_id", Integer),
    # The annotation's `updated_at`, or when the workbook was saved.
    Column("cast_at", Text),
    _required("recorded_at", Text),
    _link("sheet_id", "sheets", nullable=True),
    UniqueConstraint("item_id", "annotator_id", "revision"),
)

# Annotations that cannot count as a vote, kept whole in case someone needs them.
stray_answers = Table(
    "stray_answers",
    metadata,
    _link("studio_project_id", "studio_projects", primary_key=True),
    Column("annotation_id", Integer, primary_key=True),
    Column("cast_at", Text, primary_key=True),
    _required("reason", Text),
    _required("content", JSON),
)

predictions = Table(
    "predictions",
    metadata,
    _link("occurrence_id", "occurrences", primary_key=True),
    _required("model", Text),
    _required("probabilities", JSON),
)

# Unlike predictions, these cannot be computed again.
suggestions = Table(
    "suggestions",
    metadata,
    _link("import_id", "imports", primary_key=True),
    Column("sentence_hash", Text, primary_key=True),
    Column("start", Integer, primary_key=True),
    Column("end", Integer, primary_key=True),
    _required("probabilities", JSON),
)

datasets = Table(
    "datasets",
    metadata,
    _id(),
    _required("name", Text, unique=True),
    _link("lexicon_id", "lexicons"),
    _required("seed", Integer),
    _required("options", JSON),
    # What balancing drew and splitting lost, which the items alone do not show.
    _required("tally", JSON),
    _required("pseudonyms", JSON),
    _required("content_hash", Text),
    _required("created_at", Text),
)

dataset_items = Table(
    "dataset_items",
    metadata,
    _link("dataset_id", "datasets", primary_key=True),
    _link("occurrence_id", "occurrences", primary_key=True),
    _required("split", Text),
    # A whole copy: votes, headwords and even the occurrence's id may change afterwards.
    _required("record", JSON),
)
