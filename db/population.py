"""Every occurrence that counts, in columns. Those of one place repeat the same sentence."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from . import ballots
from .frames import Integers
from .tables import documents, occurrences


@dataclass(frozen=True)
class Population:
    """One entry for each occurrence, in the order of their row ids."""

    ids: Integers
    keys: Integers
    words: NDArray[np.str_]
    corpora: Integers
    genres: NDArray[np.str_]
    extracted: NDArray[np.bool_]
    """Whether it is in one of the project's documents."""


def key_of(sentence_hash: str, start: int, end: int) -> int:
    """Frames are stored under these: it can never change."""
    return int(sentence_hash[:15], 16) ^ (start << 24) ^ end


def load(connection: Connection) -> Population:
    own, aside = occurrences.c, ballots.set_aside(connection)
    corpus = func.coalesce(documents.c.corpus_id, own.corpus_id, 0)
    query = select(
        own.id, own.word, corpus, documents.c.genre, own.sentence_hash, own.start, own.end
    ).select_from(occurrences.outerjoin(documents))
    rows = sorted(tuple(row) for row in connection.execute(query).all() if row[0] not in aside)
    ids, words, corpora, genres, *place = zip(*rows, strict=True) if rows else [()] * 7
    return Population(
        np.array(ids, np.int64),
        np.array(list(map(key_of, *place)), np.int64),
        np.array(words, str),
        np.array(corpora, np.int64),
        np.array([genre or "" for genre in genres], str),
        np.array([genre is not None for genre in genres], bool),
    )
