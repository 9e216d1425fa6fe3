"""A project's pool as a draw sees it: drawing for `--select estimate`, and keeping any draw's frame."""

import random
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np
from sqlalchemy import Connection

from ...corpus.scheme import Answer, Modality
from ...db import frames, lexicons, population
from ...db.predictions import Scored
from ...db.rounds import AT_RANDOM, NewItem, Reason
from . import design


class Drawing:
    def __init__(
        self, connection: Connection, pool: Mapping[int, str], among: Collection[int] | None
    ) -> None:
        """`pool` gives each unasked occurrence's word, and `among` all within the filters."""
        own, lexicon = population.load(connection), lexicons.load(connection)
        self._keys, place = np.unique(own.keys, return_inverse=True)
        within = np.ones(len(place), bool) if among is None else np.isin(own.ids, list(among))
        self._ids, self._pool = list(pool), place[np.searchsorted(own.ids, list(pool))]
        self._eligible = np.bincount(place, within) > 0
        corpora, corpus = np.unique(own.corpora, return_inverse=True)
        self._copies = np.zeros((len(self._keys), len(corpora)))
        np.add.at(self._copies, (place, corpus), within)
        transfers = {own: [target is not own for target in Modality] for own in Modality}
        self._transfers = np.array([transfers[lexicon[word].modality] for word in pool.values()])
        self._scores = np.full(self._transfers.shape, np.nan)
        self._probabilities = np.zeros(len(pool))

    def use_scores(self, scores: Mapping[int, Scored]) -> None:
        targets, unscored = [Answer(modality) for modality in Modality], [np.nan] * len(Modality)
        self._scores = self._transfers * np.array(
            [
                [own.probabilities[t] for t in targets] if (own := scores.get(n)) else unscored
                for n in self._ids
            ]
        )

    def use_probabilities(self, probabilities: Mapping[int, float]) -> None:
        self._probabilities = np.array([probabilities[n] for n in self._ids])

    def narrowest(self, connection: Connection, size: int, rng: random.Random) -> list[NewItem]:
        earlier = np.zeros(len(self._keys))
        for _, frame in frames.load(connection, self._keys):
            earlier += design.credit(frame)
        importance = design.importance_of(self._copies)[self._pool]
        chances = self._probabilities = design.narrowest(
            size, self._scores.sum(axis=1), importance, earlier[self._pool]
        )
        return [
            NewItem(Reason.ESTIMATE, self._ids[n], None, float(chances[n]), len(chances))
            for n in design.draw(chances, rng)
        ]

    def marking(self, items: Iterable[NewItem]) -> list[NewItem]:
        """The random ones take this frame with them into the database."""
        return [replace(item, frame=self) if item.reason in AT_RANDOM else item for item in items]

    def store(self, connection: Connection, round_id: int) -> None:
        frame = design.frame_of(self._eligible, self._pool, self._probabilities, self._scores)
        frames.store(connection, round_id, self._keys, frame)
