"""The types of the label scheme and of records, for the public API to name."""

from ...corpus.datasets.versions import Options as Options
from ...corpus.decisions import Ballot as Ballot
from ...corpus.decisions import Basis as Basis
from ...corpus.decisions import Decision as Decision
from ...corpus.decisions import OccurrenceState as OccurrenceState
from ...corpus.decisions import Selection as Selection
from ...corpus.decisions import Vote as Vote
from ...corpus.descriptions import Construction as Construction
from ...corpus.descriptions import Description as Description
from ...corpus.errors import SynesthError as SynesthError
from ...corpus.extraction.survey import Unread as Unread
from ...corpus.lexicon import Entry as Entry
from ...corpus.occurrences import Occurrence as Occurrence
from ...corpus.records import Record as Record
from ...corpus.scheme import Answer as Answer
from ...corpus.scheme import Modality as Modality
from ...corpus.scheme import Usage as Usage
