"""The schema. Times are ISO 8601 text in UTC. A change here needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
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


# A use's number has 60 bits. In SQLite every integer has 64, and only that type makes a row's key.
_USE = BigInteger().with_variant(Integer, "sqlite")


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
    _required("name", Text),
    # Where it was read from, so that reading there again adds to it under any later name.
    _required("paths", JSON),
    _required("created_at", Text),
)

documents = Table(
    "documents",
    metadata,
    _id(),
    _required("hash", Text, unique=True),
    # The lexicon it was last searched with; null if its occurrences are not all here.
    _link("lexicon_id", "lexicons", nullable=True),
    # What divided it into words: empty if it came so, and null if release 0.2 or earlier read it.
    Column("segmenter", Text),
    _required("tokens", Integer),
    _required("sentences", Integer),
    _required("genre", Text),
    _required("metadata", JSON),
    # The parts of speech under which it has lexicon words that are not stored, with spaces between.
    Column("dropped_tags", Text),
)

corpus_files = Table(
    "corpus_files",
    metadata,
    _id(),
    _link("corpus_id", "corpora"),
    # To know the file again. Empty until one from release 0.2 or earlier is read again.
    _required("path", Text),
    # As it was typed, to cite.
    _required("source", Text),
    # If the lead gave one, which its later versions then keep.
    Column("genre", Text),
)

# Which files have which document, and from which line.
holdings = Table(
    "holdings",
    metadata,
    _link("document_id", "documents", primary_key=True),
    _link("file_id", "corpus_files", primary_key=True, index=True),
    _required("line", Integer),
    # Whether the lines of the document's occurrences are right for this file.
    _required("same_lines", Boolean),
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
    # Release 0.2 kept none of these, and no claims. The path is in full, and never published.
    Column("path", Text),
    Column("digest", Text),
    Column("team", JSON),
)

# See `annotation/claims.py`.
import_claims = Table(
    "import_claims",
    metadata,
    Column("use_id", _USE, primary_key=True),
    _link("import_id", "imports", primary_key=True),
    _required("claim", JSON),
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
    _link("document_id", "documents", nullable=True, index=True),
    # An imported sentence has the same one in each corpus, and so has a document of that sentence.
    _required("public_id", Text, index=True),
    _required("word", Text),
    Column("pos", Text),
    _required("sentence_hash", Text),
    _required("start", Integer),
    _required("end", Integer),
    Column("position", Integer),
    # These two are only for an imported occurrence; the others have their files'.
    Column("source", Text),
    _link("corpus_id", "corpora", nullable=True),
    # In its document's file. Without one, the document's first line is cited.
    Column("line", Integer),
    _link("import_id", "imports", nullable=True),
    _required("use_id", _USE, index=True),
    # Never null, but SQLite cannot add a required link to a table.
    _link("sentence_id", "sentences", nullable=True, index=True),
    # An exclusion or a new reading would have removed it, as it did its like, but for people's work.
    Column("superseded", Boolean),
    Index(None, "word", "document_id"),
)

# Each use that was ever asked, as it was then, and each follow-up.
uses = Table(
    "uses",
    metadata,
    Column("id", _USE, primary_key=True, autoincrement=False),
    _required("public_id", Text),
    _required("word", Text),
    _link("sentence_id", "sentences", index=True),
    _required("start", Integer),
    _required("end", Integer),
)

# The ids of occurrences that are gone.
former_ids = Table(
    "former_ids", metadata, Column("public_id", Text, primary_key=True), _required("use_id", _USE)
)

# The ids that imported files gave.
aliases = Table(
    "aliases",
    metadata,
    Column("use_id", _USE, primary_key=True),
    Column("alias", Text, primary_key=True),
)

# What a word describes, where a person has said. A use's latest row stands.
corrections = Table(
    "corrections",
    metadata,
    _id(),
    _required("use_id", _USE, index=True),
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

# One asking of a use, or of a known item.
items = Table(
    "items",
    metadata,
    _id(),
    # Goes to the server. Random, so that it is never reused after a restore.
    _required("key", Text, unique=True),
    _link("round_id", "rounds"),
    Column("use_id", _USE, ForeignKey("uses.id"), index=True),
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

questions = Table(
    "questions", metadata, _id(), _required("definition", JSON), _required("retired", Boolean)
)

# The rows of `uses` that stand for a further question about a use. See `annotation/questions.py`.
follow_ups = Table(
    "follow_ups",
    metadata,
    Column("follow_up_id", _USE, ForeignKey("uses.id"), primary_key=True, autoincrement=False),
    Column("use_id", _USE, ForeignKey("uses.id"), nullable=False, index=True),
    _link("question_id", "questions"),
)

# The items that ask a further question.
question_items = Table(
    "question_items",
    metadata,
    _link("item_id", "items", primary_key=True, autoincrement=False),
    _link("question_id", "questions"),
    # The main item in whose task it is asked. Null if it is a task of its own.
    _link("beside_id", "items", nullable=True, index=True),
)

# What a round's random items were drawn from. `annotation/frames.py` packs and unpacks it.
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
    _link("item_id", "items", index=True),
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
    _required("pulled_at", Text),
    Column("saved_by", Text),
    # Whose answers it was counted as. Null if it was not counted.
    _link("annotator_id", "annotators", nullable=True),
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
    # For a file's ruling that is logged later than it was given: the ids of those who voted between.
    Column("voted_since", Text),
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

# See `annotation/outcomes.py`. They can always be worked out again.
outcomes = Table(
    "outcomes",
    metadata,
    Column("use_id", _USE, ForeignKey("uses.id"), primary_key=True, autoincrement=False),
    Column("first_item_id", Integer),
    _required("state", Text),
    Column("answer", Text),
    Column("basis", Text),
    _required("votes", Text),
    _required("disputed", Boolean),
    _required("overruled", Boolean),
)

predictions = Table(
    "predictions",
    metadata,
    Column("use_id", _USE, primary_key=True, autoincrement=False),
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
    Column("public_id", Text, primary_key=True),
    _required("use_id", _USE),
    _required("split", Text),
    # A whole copy: votes, headwords and even the occurrence's id may change afterwards.
    _required("record", JSON),
)
