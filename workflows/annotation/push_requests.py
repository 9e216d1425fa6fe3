"""What a round would ask of a language model."""

from collections.abc import Iterator
from itertools import chain, islice

from ...annotate.selection.strategies import SCORED, Batch
from ...corpus.occurrences import Occurrence
from ...db.annotation import pool
from ...db.engine import Database, chunks
from ...db.texts import lexicons, occurrences
from ...model import starter
from ...model.bundles import bundle_for
from ...model.remote.model import LanguageModel, Requests
from .push_choosing import Filters, allowed

_CHUNK = 1000


def foresee_round(
    database: Database,
    model: LanguageModel,
    batch: Batch,
    filters: Filters,
    assist: bool,
    checks: int,
) -> Requests:
    """The most that it could, since the round is not drawn."""
    with database.read() as connection:
        lexicon = lexicons.load(connection)
        unasked = pool.unasked(connection, allowed(connection, lexicon, batch, filters))

    def unread() -> Iterator[Occurrence]:
        for ids in chunks(list(unasked), _CHUNK):
            with database.read() as connection:
                uses = occurrences.load(connection, ids, lexicon, brief=True)
            yield from model.unasked(list(uses.values()))

    most = max(model.max_requests * (batch.strategy in SCORED), (batch.size + checks) * assist)
    # Bundled sentences stand for the check items, which are not drawn either.
    stand_ins = (
        (use for use, _ in starter.items(bundle_for(lexicon.language.code))[:checks])
        if assist and checks
        else ()
    )
    return model.foresee(list(islice(chain(stand_ins, unread()), most)))
