"""Choosing a round's occurrences from the project's pool, and which of them carry a suggestion."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...annotate.selection import strategies
from ...annotate.selection.drawing import draw_round
from ...annotate.selection.strategies import SCORED, Batch
from ...corpus.causes import Cause
from ...corpus.datasets.balancing import balance_uses, count_by_modality
from ...corpus.lexicon import Lexicon
from ...corpus.scheme import Modality, p_synesthetic
from ...db.annotation import known, outcomes, pool, standings
from ...db.annotation.rounds import NewItem, Reason
from ...db.engine import Database
from ...db.scores import predictions
from ...db.scores.predictions import Scored
from ...db.texts import lexicons, occurrences, search
from ...db.texts.filters import choose_corpora, choose_genres, choose_words
from ...files.errors import SynesthError
from ...files.progress import Progress
from ...model.interface import Model
from ...model.metrics.scoring import best_answer
from ..learning.language_models import tempered
from ..learning.scoring import Coverage, score_within


@dataclass(frozen=True)
class Filters:
    words: Sequence[str] = ()
    modalities: Sequence[str] = ()
    genres: Sequence[str] = ()
    corpora: Sequence[str] = ()


def choose(
    database: Database,
    batch: Batch,
    filters: Filters,
    rng: random.Random,
    model: Model | None,
    budget: float,
    progress: Progress,
) -> tuple[list[NewItem], Coverage | None]:
    with database.read() as connection:
        asked = standings.load(connection)
        counted, lexicon = asked.population, asked.population.lexicon
        among = allowed(connection, lexicon, batch, filters)
        unasked = pool.unasked(connection, among, asked)
        if not unasked:
            raise SynesthError(
                f"No occurrence {'is' if among is None else 'of that kind is'} left to ask. "
                "Add some with `synesth-corpus extract`.",
                cause=Cause.NOTHING_LEFT,
            )
        if model is None or batch.strategy not in SCORED:
            # Whatever scores there are make the estimates more precise, at no cost to the draw.
            scores = predictions.load(connection, list(unasked))
            return draw_round(connection, counted, batch, unasked, among, scores, rng), None
    scores, coverage = score_within(database, model, unasked, batch, budget, progress)
    ranked = tempered(database, model, scores)
    _check_rankable(model, batch, ranked)
    with database.read() as connection:
        items = draw_round(connection, counted, batch, unasked, among, ranked, rng)
    noted = [
        _noting(item, scores[row_id], lexicon[unasked[row_id]].modality, model)
        if (row_id := item.occurrence_id or 0) in scores
        else item
        for item in items
    ]
    return noted, coverage


def _check_rankable(model: Model, batch: Batch, scores: dict[int, Scored]) -> None:
    if not scores:
        raise SynesthError(
            f"{model.name} has no suggestion for any occurrence that is left to ask. Import more, "
            "or run `synesth-corpus train --quick`."
        )
    is_sure = (max(scored.probabilities.values()) == 1 for scored in scores.values())
    if batch.strategy is Reason.UNCERTAIN and all(is_sure):
        raise SynesthError(
            f"The suggestions of {model.name} state no confidence, so none is more uncertain than "
            "another. Add a 'confidence' column, or use --select synesthetic."
        )


def with_suggestions(
    model: Model,
    database: Database,
    items: Sequence[NewItem],
    blind_share: float,
    rng: random.Random,
    progress: Progress,
) -> list[NewItem]:
    """Every item that can be is predicted, check items too. Chance decides whose is hidden."""
    with database.read() as connection:
        lexicon = lexicons.load(connection)
        ids = [item.occurrence_id for item in items if item.occurrence_id]
        found = occurrences.load(connection, ids, lexicon)
        checks = {s.id: s.item.as_occurrence(lexicon) for s in known.load(connection)}
    uses = {
        index: use
        for index, item in enumerate(items)
        if (use := found.get(item.occurrence_id or 0) or checks[item.known_item_id or 0])
    }
    answers = zip(uses, model.attempt(list(uses.values()), progress), strict=True)
    asked = {index: odds for index, odds in answers if odds}
    blind = set(
        rng.sample(list(asked), min(strategies.share_of(len(asked), blind_share), len(asked)))
    )
    # One that the model left unanswered was not hidden by chance, and so is no control for anchoring.
    assisted = [replace(item, prediction=None) for item in items]
    for index, odds in asked.items():
        item = _noting(items[index], Scored(model.name, odds), uses[index].original, model)
        assisted[index] = replace(item, prediction_shown=index not in blind)
    return assisted


def _noting(item: NewItem, scored: Scored, original: Modality, model: Model) -> NewItem:
    odds = scored.probabilities
    # The sieve may have scored it in the model's place.
    threshold = model.threshold if scored.model in (model.name, model.key) else None
    return replace(
        item,
        model=scored.model,
        prediction=best_answer(odds, original, threshold),
        p_synesthetic=p_synesthetic(odds, original),
    )


def allowed(
    connection: Connection, lexicon: Lexicon, batch: Batch, filters: Filters
) -> set[int] | None:
    """None if nothing narrows the pool."""
    words = choose_words(lexicon, filters.words, filters.modalities)
    if batch.strategy is Reason.SHORTFALL:
        words = [w for w in _words_short_of_originals(connection) if words is None or w in words]
    if words is None and not filters.genres and not filters.corpora:
        return None
    genres = choose_genres(connection, filters.genres)
    among = choose_corpora(connection, filters.corpora)
    return set(search.matching(connection, words, genres=genres, corpora=among))


def _words_short_of_originals(connection: Connection) -> list[str]:
    """Those of a modality that falls short, or else those that `balance` has to leave out."""
    records, lexicon = outcomes.sensory(connection), lexicons.load(connection)
    strict, wide = (balance_uses(records, lexicon, 0, all_words) for all_words in (False, True))
    short = set()
    for balanced in (strict, wide):
        wanted, drawn = map(count_by_modality, (balanced.synesthetic, balanced.original))
        uses = (record.occurrence for record in balanced.synesthetic)
        short |= {use.word for use in uses if drawn[use.original] < wanted[use.original]}
    if not (short or strict.without_original):
        raise SynesthError("`balance` lacks no original use at present. Select in another way.")
    return sorted(short or strict.without_original)
