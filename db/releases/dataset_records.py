"""How a dataset version keeps each record. The keys are stored, so they never change.

A key that is added later must be read with a default.
"""

from typing import Any

from ...corpus.decisions import Ballot, Selection, Vote, standing
from ...corpus.descriptions import Construction, Description
from ...corpus.documents import Token
from ...corpus.occurrences import Occurrence
from ...corpus.packed_tokens import pack, unpack
from ...corpus.records import (
    Record,
    Sampling,
    description_to_json,
    occurrence_to_json,
    provenance_of,
)
from ...corpus.scheme import Answer, Modality, Usage, as_answer, usage_of

Stored = dict[str, Any]


def to_stored(record: Record) -> Stored:
    use, correction = record.occurrence, record.occurrence.correction
    return {
        "occurrence": occurrence_to_json(use) | {"tokens": pack(use.tokens, use.text)},
        "ballots": list(map(_stored_ballot, record.ballots)),
        "aliases": record.aliases,
        "correction": correction and description_to_json(correction),
        # A dataset's items were chosen by their answers, so no weight applies to them.
        "sampling": record.sampling._replace(weight=None)._asdict(),
        "questions": dict(record.questions),
        "question_ballots": {
            name: list(map(_stored_ballot, ballots))
            for name, ballots in record.question_ballots.items()
        },
    }


def from_stored(stored: Stored) -> Record:
    ballots = tuple(map(_ballot, stored["ballots"]))
    occurrence = _occurrence(stored["occurrence"], stored.get("correction"))
    sampling = Sampling(**stored.get("sampling", {}))
    further = stored.get("question_ballots", {})
    return Record(
        *(occurrence, ballots, tuple(stored["aliases"])),
        sampling=sampling,
        questions=stored.get("questions", {}),
        question_ballots={name: tuple(map(_ballot, each)) for name, each in further.items()},
    )


def stored_usage(stored: Stored) -> Usage | None:
    decision = standing(list(map(_ballot, stored["ballots"]))).decision
    original = Modality(stored["occurrence"]["original"])
    return usage_of(decision.answer, original) if decision else None


def _stored_ballot(ballot: Ballot) -> Stored:
    return {
        "votes": list(map(_stored_vote, ballot.votes)),
        "asked": ballot.asked,
        "pending": ballot.pending,
        "ruling": ballot.ruling,
        "round": ballot.round,
        "pilot": ballot.pilot,
        "selection": ballot.selection,
        "majority_stands": ballot.majority_stands,
        "joins": ballot.joins,
        **({"beside": ballot.beside} if ballot.beside else {}),
        **({"uncounted": list(map(_stored_vote, ballot.uncounted))} if ballot.uncounted else {}),
    }


def _stored_vote(vote: Vote) -> Stored:
    return {"annotator": vote.annotator, "answer": vote.answer, **provenance_of(vote)}


def _correction(stored: Stored) -> Description:
    named = stored["construction"]
    return Description(stored["described"], Construction(named) if named else None, corrected=True)


def _occurrence(stored: Stored, correction: Stored | None) -> Occurrence:
    return Occurrence(
        id=stored["id"],
        text=stored["text"],
        start=stored["start"],
        end=stored["end"],
        word=stored["word"],
        original=Modality(stored["original"]),
        source=stored["source"],
        tokens=_tokens(stored["tokens"], stored["text"]),
        pos=stored["pos"],
        before=stored["before"],
        after=stored["after"],
        document=stored["document"],
        position=stored["position"],
        metadata=stored["metadata"],
        corpus=stored.get("corpus", ""),
        correction=_correction(correction) if correction else None,
        language=stored.get("language", "zh"),
    )


def _tokens(stored: str | list[Any], text: str) -> tuple[Token, ...]:
    """Earlier versions hold them as a list."""
    return unpack(stored, text) if isinstance(stored, str) else tuple(map(tuple, stored))


def _ballot(stored: Stored) -> Ballot:
    return Ballot(
        votes=tuple(map(_vote, stored["votes"])),
        asked=stored["asked"],
        pending=stored["pending"],
        ruling=as_answer(stored["ruling"]) if stored["ruling"] else None,
        round=stored["round"],
        pilot=stored["pilot"],
        selection=Selection(stored["selection"]),
        majority_stands=stored["majority_stands"],
        joins=stored.get("joins", False),
        beside=stored.get("beside"),
        uncounted=tuple(map(_vote, stored.get("uncounted", ()))),
    )


def _vote(stored: Stored) -> Vote:
    return Vote(
        annotator=stored["annotator"],
        answer=as_answer(stored["answer"]),
        round=stored["round"],
        suggestion=Answer(stored["suggestion"]) if stored["suggestion"] else None,
        guidelines=stored["guidelines"],
        seconds=stored["seconds"],
        comment=stored["comment"],
        cast_at=stored["cast_at"],
    )
