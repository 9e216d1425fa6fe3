"""Every occurrence that counts, in columns. Those of one place repeat the same sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from ..corpus.occurrences import Marked, text_hash
from ..corpus.scheme import Modality
from . import ballots, columns, lexicons
from .columns import Flags, Integers, integers
from .tables import documents, occurrences


@dataclass(frozen=True)
class Population:
    """One entry for each occurrence, in the order of their row ids."""

    ids: Integers
    keys: Integers
    words: NDArray[np.str_]
    originals: Integers
    """The position of the word's original modality in `Modality`."""
    corpora: Integers
    genres: NDArray[np.str_]
    extracted: Flags
    """Whether it is in one of the project's documents."""


def keys_of(sentence_hashes: Sequence[str], starts: Sequence[int], ends: Sequence[int]) -> Integers:
    """Each place's. Frames are stored under these: it can never change."""
    hashes = np.frombuffer(bytes.fromhex("".join(sentence_hashes)), ">u8")
    keys: Integers = (hashes >> 4).astype(np.int64) ^ (integers(starts) << 24) ^ integers(ends)
    return keys


def keys_of_marked(places: Sequence[Marked]) -> Integers:
    hashes = [text_hash(place.text) for place in places]
    return keys_of(hashes, [place.start for place in places], [place.end for place in places])


def load(connection: Connection) -> Population:
    own, lexicon = occurrences.c, lexicons.load(connection)
    holders = func.coalesce(own.document_id, 0), func.coalesce(own.corpus_id, 0)
    ids, words, document_ids, imported_into, *place = columns.read(
        connection, select(own.id, own.word, *holders, own.sentence_hash, own.start, own.end)
    )
    row_ids = integers(ids)
    order = np.argsort(row_ids)
    order = order[~np.isin(row_ids[order], list(ballots.set_aside(connection)))]
    entry = integers(words, {entry.word: n for n, entry in enumerate(lexicon)})[order]
    corpora, genres, document = _documents(connection, integers(document_ids)[order])
    return Population(
        row_ids[order],
        keys_of(*place)[order],
        np.array([entry.word for entry in lexicon], str)[entry],
        integers([list(Modality).index(entry.modality) for entry in lexicon])[entry],
        np.where(corpora[document] > 0, corpora[document], integers(imported_into)[order]),
        genres[document],
        document > 0,
    )


def _documents(
    connection: Connection, wanted: Integers
) -> tuple[Integers, NDArray[np.str_], Integers]:
    """Each document's corpus and genre, after an entry for none; and where those `wanted` are."""
    own = documents.c
    ids, corpora, genres = columns.read(
        connection, select(own.id, func.coalesce(own.corpus_id, 0), own.genre)
    )
    listed = integers([0, *ids])
    order = np.argsort(listed)
    places = order[np.searchsorted(listed[order], wanted)]
    return integers([0, *corpora]), np.array(["", *genres], str), places
