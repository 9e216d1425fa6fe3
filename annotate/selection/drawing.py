"""Drawing a round from a project's pool, with the sampling frame that its estimates will need."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np
from sqlalchemy import Connection

from ...corpus.lexicon import Lexicon
from ...db.annotation import frames
from ...db.annotation.frames import ALREADY_ASKED, FIRST_STRATUM, OUTSIDE, Frame, Stratum
from ...db.annotation.population import Population
from ...db.annotation.rounds import AT_RANDOM, NewItem
from ...db.columns import Flags, Floats, Integers
from ...db.scores.predictions import Scored
from . import neyman
from .strategies import Batch, Pool, ScoredUse, draw

# A frame keeps scores by band, so that it has few strata.
_BANDS = (0.03, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)


def draw_round(
    connection: Connection,
    found: Population,
    batch: Batch,
    unasked: Mapping[int, str],
    among: Collection[int] | None,
    scores: Mapping[int, Scored],
    rng: random.Random,
) -> list[NewItem]:
    """The round's items. The random ones carry the frame, which is stored with their round.

    `unasked` gives each occurrence's word, and `among` is all within the filters, asked or not.
    """
    keys, use = np.unique(found.uses, return_inverse=True)
    in_pool = use[np.searchsorted(found.ids, list(unasked))]
    within = np.ones(len(use), bool) if among is None else np.isin(found.ids, list(among))
    by_corpus = (within & found.within([corpus]) for corpus in found.corpora)
    counts = np.column_stack([np.bincount(use, held, len(keys)) for held in by_corpus]).astype(
        float
    )
    past = (neyman.sampling_fraction(frame) for _, frame in frames.load(connection, keys))
    pool = replace(
        pool_of(unasked, scores, found.lexicon),
        filtered=among is not None,
        importance=neyman.importance_of(counts)[in_pool],
        sampled_before=sum(past, np.zeros(len(keys)))[in_pool],
    )
    items, probabilities = draw(batch, pool, rng)
    frame = sampling_frame(counts.sum(axis=1) > 0, in_pool, probabilities, pool.scores)
    new = frames.NewFrame(keys, frame)
    return [replace(item, frame=new) if item.reason in AT_RANDOM else item for item in items]


def pool_of(words: Mapping[int, str], scores: Mapping[int, Scored], lexicon: Lexicon) -> Pool:
    originals = {entry.word: entry.modality for entry in lexicon}
    scored = [
        ScoredUse(row_id, word, originals[word], its.probabilities, its.is_sieved)
        for row_id, word in words.items()
        if (its := scores.get(row_id))
    ]
    return Pool(words, scored)


def sampling_frame(
    eligible: Flags, in_pool: Integers, probabilities: Floats, scores: Floats
) -> Frame:
    """Group the pool into strata by inclusion probability and band of score.

    `eligible` marks the uses within the round's filters, and `in_pool` lists those not yet asked.
    """
    bands = np.where(np.isnan(scores), 0, 1 + np.searchsorted(_BANDS, scores))
    means = np.bincount(bands, np.nan_to_num(scores)) / np.bincount(bands).clip(min=1)
    distinct, ranks = np.unique(probabilities, return_inverse=True)
    cells, stratum = np.unique(ranks * len(means) + bands, return_inverse=True)
    codes = np.where(eligible, ALREADY_ASKED, OUTSIDE)
    codes[in_pool] = FIRST_STRATUM + stratum
    strata = [
        Stratum(float(distinct[rank]), float(means[band]) if band else None)
        for rank, band in zip(*np.divmod(cells, len(means)), strict=True)
    ]
    return Frame(codes, strata)
