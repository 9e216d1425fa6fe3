"""Occurrences per million tokens."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import compress, product
from typing import Literal, get_args

from sqlalchemy import Connection

from ...corpus.questions import FurtherQuestion, find_question
from ...corpus.records import Record
from ...db.annotation import outcomes, question_outcomes
from ...db.annotation.outcomes import Decided
from ...db.texts import lexicons, search, uses
from ...db.texts.corpora import load_all
from ...db.texts.filters import (
    NO_GENRE,
    check_searched,
    choose_corpora,
    choose_genres,
    choose_words,
)
from ...files.display.results import Listing
from ...files.errors import SynesthError
from ..arguments import lenient
from ..project import Project, open_database, questions_of
from .use_filters import NOTHING, UNDECIDED, UseFilters, stream

Key = Literal["word", "modality", "genre", "corpus", "usage", "target", "described", "construction"]
_OF_DECISIONS, _OF_DESCRIPTIONS = ("usage", "target"), ("described", "construction")
_OF_DOCUMENTS = ("genre", "corpus")
# In brackets, since a question may have such an answer.
_UNANSWERED, _DOES_NOT_APPLY = "(undecided)", "(does not apply)"
_Names = tuple[str, ...]
"""A row's name under each key."""


@dataclass(frozen=True)
class Frequency:
    name: str
    occurrences: int
    tokens: int | None
    """None for imported occurrences, which come with no corpus around them."""
    per_million: float | None
    """None also where the count depends on decisions, and some have yet to be made."""
    automatic: int = 0
    """By described word or construction: the occurrences that no person has corrected."""
    keys: dict[str, str] = field(default_factory=dict, compare=False)
    """The row's name under each key that it is counted by. `name` joins them."""


@lenient
def frequencies(
    project: Project,
    words: Sequence[str] = (),
    *,
    by: Key | str | Sequence[Key | str] = "word",
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    usages: Sequence[str] = (),
    targets: Sequence[str] = (),
    described: Sequence[str] = (),
    constructions: Sequence[str] = (),
) -> Listing[Frequency]:
    """Occurrences per million tokens of the extracted documents, punctuation included.

    With several keys in `by`, there is a row for each combination. A further question's name is a key.
    """
    given, further = [by] if isinstance(by, str) else by, questions_of(project)
    named_keys = (q.name if (q := find_question(further, key)) else key for key in given)
    keys, allowed = (
        list(dict.fromkeys(named_keys)) or ["word"],
        (*get_args(Key), *(q.name for q in further)),
    )
    if unknown := [key for key in keys if key not in allowed]:
        raise SynesthError(f"Cannot count by {unknown[0]!r}. Use one of: {', '.join(allowed)}.")
    further = [question for question in further if question.name in keys]
    use_filters = UseFilters.parse(usages, targets, described, constructions)
    with open_database(project).read() as connection:
        lexicon = lexicons.load(connection)
        chosen = choose_words(lexicon, words, modalities)
        counted = {entry.word for entry in lexicon.active} & set(
            lexicon.entries if chosen is None else chosen
        )
        among, wanted = choose_corpora(connection, corpora), choose_genres(connection, genres)
        check_searched(connection, lexicon, counted, among)
        tokens = {
            p: n for p, n in search.tokens_by_part(connection).items() if p.is_in(among, wanted)
        }
        one_by_one = (
            use_filters
            or further
            or any(key in (*_OF_DECISIONS, *_OF_DESCRIPTIONS) for key in keys)
        )
        if not (one_by_one or any(tokens.values())):
            raise SynesthError(
                f"No extracted document{' of that genre' * bool(genres)} is in "
                f"{', '.join(corpora)}, so there are no tokens to count by."
                if corpora
                else "Frequencies need a corpus. Run `synesth-corpus extract` first."
            )
        # A document counts in the row of each corpus that holds it, and otherwise once.
        each_corpus = {c.name: [c.id] for c in load_all(connection) if c.id in (among or [c.id])}
        groups = each_corpus if "corpus" in keys else {"": among}
        parts = [
            (part, {"corpus": name, "genre": part.genre or NO_GENRE})
            for name, ids in groups.items()
            for part, size in tokens.items()
            if size and part.is_in(ids)
        ]
        if one_by_one:
            matching = partial(search.matching, connection, sorted(counted), genres=wanted)
            members = {n: matching(corpora=ids, extracted=bool(parts)) for n, ids in groups.items()}
            counts, automatic, complete = _one_by_one(
                connection, members, keys, use_filters, further
            )
        else:
            found = search.counts_by_word_and_part(connection)
            counts, automatic, complete = Counter(), Counter(), True
            for word, (part, names) in product(counted, parts):
                named = {"word": word, "modality": lexicon[word].modality, **names}
                counts[tuple(named[key] for key in keys)] += found[word, part]
    # A row's tokens are those of the documents that it is about.
    of_documents = [key for key in keys if key in _OF_DOCUMENTS]
    tokens_by_name: Counter[_Names] = Counter()
    for part, names in parts:
        tokens_by_name[tuple(names[key] for key in of_documents)] += tokens[part]
    rows = []
    for row, count in counts.items():
        named = dict(zip(keys, row, strict=True))
        size = tokens_by_name[tuple(named[key] for key in of_documents)]
        rate = 1e6 * count / size if size and complete else None
        name = row[0] if len(row) == 1 else " / ".join(row)
        rows.append(Frequency(name, count, size or None, rate, automatic[row], named))
    rows.sort(key=lambda row: (-(row.per_million or row.occurrences), row.name))
    return Listing(rows, _columns)


def _columns(row: Frequency) -> dict[str, object]:
    counts = {"occurrences": row.occurrences, "tokens": row.tokens, "per million": row.per_million}
    automatic = {"automatic": row.automatic} if row.keys.keys() & _OF_DESCRIPTIONS else {}
    return {**row.keys, **counts, **automatic}


def _one_by_one(
    connection: Connection,
    members: dict[str, list[int]],
    keys: Sequence[str],
    use_filters: UseFilters,
    further: Sequence[FurtherQuestion],
) -> tuple[Counter[_Names], Counter[_Names], bool]:
    """The counts, the automatic ones among them, and whether no decision could change them."""
    decided = outcomes.decided(connection)
    of_decisions = use_filters.need_decisions or any(key in _OF_DECISIONS for key in keys)
    complete = not of_decisions or all(decided.keys() >= set(ids) for ids in members.values())
    answers = {q.name: _answers(connection, q, decided) for q in further}
    columns: dict[str, list[str]] = {key: [] for key in keys}
    automatic = []
    for corpus, ids in members.items():
        for row_id, occurrence in stream(connection, use_filters.narrow(connection, ids)):
            record = Record(replace(occurrence, corpus=corpus))
            named = {
                key: _name(record, decided.get(row_id), key) for key in keys if key not in answers
            }
            named |= {key: (its.get(row_id, _UNANSWERED), False) for key, its in answers.items()}
            complete &= all(row_id in its for its in answers.values())
            automatic.append(any(is_automatic for _, is_automatic in named.values()))
            for key, (name, _) in named.items():
                columns[key].append(name)
    if "described" in columns:
        columns["described"] = lexicons.language(connection).in_one_spelling(columns["described"])
    rows = list(zip(*columns.values(), strict=True))
    return Counter(rows), Counter(compress(rows, automatic)), complete


def _answers(
    connection: Connection, question: FurtherQuestion, decided: Mapping[int, Decided]
) -> dict[int, str]:
    """By occurrence, for those whose row is settled."""
    found = question_outcomes.applying(connection, question)
    copies = uses.occurrences_of(connection, (n for n, outcome in found.items() if outcome.answer))
    others = (row_id for row_id, each in decided.items() if each.use_id not in found)
    answered = {row_id: str(found[use_id].answer) for row_id, use_id in copies.items()}
    return answered | dict.fromkeys(others, _DOES_NOT_APPLY)


def _name(record: Record, decided: Decided | None, by: str) -> tuple[str, bool]:
    """Its row, and whether that is automatic."""
    use = record.occurrence
    if by in _OF_DESCRIPTIONS:
        found = record.description
        return (
            found.word if by == "described" else found.construction
        ) or NOTHING, not found.corrected
    names = {
        "word": use.word,
        "modality": use.original,
        "genre": use.metadata.get("genre") or NO_GENRE,
        "corpus": use.corpus,
        "usage": decided and decided.usage,
        "target": decided and decided.answer,
    }
    return str(names[by] or UNDECIDED), False
