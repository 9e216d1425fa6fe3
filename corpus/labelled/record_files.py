"""Reading and checking a file of occurrence records."""

import codecs
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...files.decoding import first_bytes, read_lines
from ...files.errors import SynesthError, located
from ...files.json_values import parse_json
from ...files.limits import check_sentence
from ..decisions import Ballot, Selection, Vote, locate_standing, standing
from ..descriptions import Description, parse_construction
from ..documents import Token
from ..languages import Language
from ..lexicon import Entry, Lexicon
from ..occurrences import Occurrence, use_id
from ..questions import FurtherQuestion, find_question
from ..records import Record, Sampling
from ..scheme import Answer, as_answer, parse_answer, parse_modality
from .file_languages import check_sentences, check_stated, stated_language
from .record_merging import as_one_use, merge, one_each
from .record_tokens import checked_tokens, pos_at

_KINDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false",
          list: "a list", dict: "an object"}  # fmt: skip
KEYS = frozenset((
    "id", "text", "start", "end", "word", "original", "source", "tokens", "pos", "before", "after",
    "document", "position", "metadata", "corpus", "aliases", "votes", "provenance", "asked",
    "pending", "pilot", "selection", "ruling", "joins", "decision", "answer", "usage", "described",
    "construction", "described_by", "genre", *Sampling._fields, "askings", "questions",
    "question_votes", "split", "sentence_hash", "language",
))  # fmt: skip
"""Those that our own records have. Each is read, or follows from those that are."""

_MOST_ASKED = 10_000
OUR_ID = re.compile(r"[0-9a-f]{16}-\d+-\d+")

_Parse = Callable[[object], Answer | None]


@dataclass
class RecordFile:
    records: list[Record] = field(default_factory=list)
    """One for each line, each with its `id` as given."""
    origins: list[str] = field(default_factory=list)
    """Where each record stands, as a message should say it."""
    splits: list[str] = field(default_factory=list)
    """Each record's `split` as given, or else empty."""
    new_words: dict[str, Entry] = field(default_factory=dict)
    """Words that the lexicon lacks, with the original modality that the file gives them."""
    overruled: dict[str, str] = field(default_factory=dict)
    """The file's original modality, by word, where the lexicon has another."""
    answered: set[str] = field(default_factory=set)
    """The `use_id` of each use whose answer the file states, as against leaving it to the votes."""
    questions: Sequence[FurtherQuestion] = ()
    """Those whose answers are read."""
    unread: dict[str, None] = field(default_factory=dict)
    """In order, the keys that hold something and mean nothing here."""

    not_led: Counter[str] = field(default_factory=Counter)
    """By question, the votes that do not count since the voter's own main answer does not lead to it."""

    def note_unread(self, fields: dict[str, Any]) -> None:
        further = (*_get(fields, "questions", dict, {}), *_get(fields, "question_votes", dict, {}))
        for key in (
            *(k for k in fields if k not in KEYS and fields[k] not in (None, "")),
            *further,
        ):
            if not find_question(self.questions, key):
                self.unread[key] = None

    def add(self, fields: dict[str, Any], lexicon: Lexicon, origin: str) -> None:
        self.records.append(_record(fields, lexicon, self))
        self.origins.append(origin)
        self.splits.append(str(fields.get("split") or "").strip())

    def follow_main_votes(self, question: FurtherQuestion) -> None:
        """For a row to each voter. One who answered otherwise counts as asked, but not their vote."""
        name, asked = question.name, defaultdict[str, set[str]](set)
        for record in self.records:
            voters = {v.annotator for b in record.question_ballots.get(name, ()) for v in b.votes}
            asked[use_id(record.occurrence)] |= voters | _not_led(record, question)
        for n, record in enumerate(self.records):
            if askings := record.question_ballots.get(name):
                seated = replace(askings[0], asked=len(asked[use_id(record.occurrence)]), beside=1)
                if _not_led(record, question):
                    self.not_led[name] += len(seated.votes)
                    seated = replace(seated, votes=(), uncounted=seated.votes)
                further = {**record.question_ballots, name: (seated,)}
                self.records[n] = replace(record, question_ballots=further)

    def copies(self) -> list[list[Record]]:
        """For each use, a record for each occurrence of it that the file tells apart.

        Only an id that a project gave does so: a table may number rows that repeat one another.
        """
        found: dict[str, dict[str, tuple[str, Record]]] = {}
        for origin, record in zip(self.origins, self.records, strict=True):
            merged, given = found.setdefault(use_id(record.occurrence), {}), record.occurrence.id
            copy = given if given in record.aliases and OUR_ID.fullmatch(given) else ""
            # A line that names no copy speaks of the first, and so does any line after such a one.
            copy = copy if copy and "" not in merged else next(iter(merged), "")
            first_origin, first = merged.setdefault(copy, (origin, record))
            with located(f"{first_origin} and {origin}"):
                merged[copy] = first_origin, merge(first, record)
        return [[record for _, record in merged.values()] for merged in found.values()]

    def distinct(self) -> list[Record]:
        """One record for each sentence and span, so that no vote counts twice."""
        return list(map(as_one_use, self.copies()))


def _not_led(record: Record, question: FurtherQuestion) -> set[str]:
    leading = question.follows(record.occurrence.original)
    return {vote.annotator for vote in record.ballot.votes if vote.answer not in leading}


def is_record_file(path: Path) -> bool:
    """Whether it holds JSON lines, as against a table."""
    named = path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    return named or first_bytes(path).removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def read_records(
    path: Path, lexicon: Lexicon, questions: Sequence[FurtherQuestion] = ()
) -> RecordFile:
    found = RecordFile(questions=questions)
    for line, fields in read_objects_in(lexicon.language, path).items():
        with located(f"{path}, line {line}"):
            found.add(fields, lexicon, f"line {line}")
    if not found.records:
        raise SynesthError(f"{path} holds no records. Give one JSON object a line.")
    return found


def read_objects_in(language: Language, path: Path) -> dict[int, dict[str, Any]]:
    """Each line's fields, by its number. A file in another language is refused."""
    lines = dict(read_objects(path))
    with located(str(path)):
        for fields in lines.values():
            check_stated(stated_language(fields), language)
        if not all(map(stated_language, lines.values())):
            check_sentences((fields.get("text") for fields in lines.values()), language)
    return lines


def read_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and fields."""
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            # NaN is how Python and pandas write a missing value.
            fields = parse_json(
                line.strip(), object_pairs_hook=_without_repeats, parse_constant=lambda _: None
            )
            if not isinstance(fields, dict):
                raise ValueError("it is another kind of value")
            # Half a surrogate pair, or a number that overflows, cannot be stored.
            json.dumps(fields, ensure_ascii=False, allow_nan=False).encode()
        except ValueError as error:
            raise SynesthError(
                f"{path}, line {number}: not a JSON object ({getattr(error, 'msg', error)}). "
                'Give one a line, like {"text": "A cold voice.", "start": 2, "end": 6}.'
            ) from None
        yield number, {key.strip().casefold(): value for key, value in fields.items()}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) != value:
            raise ValueError(f"{key!r} is given twice")
    return fields


def _get(fields: dict[str, Any], key: str, kind: type, default: Any = None) -> Any:
    value = fields.get(key)
    if value is None or value == "":
        return default
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise SynesthError(f"{key!r} is {value!r}, but must be {_KINDS[kind]}.")
    return value


def _optional_answer(value: object) -> Answer | None:
    return None if value in (None, "") else parse_answer(value)


def _record(fields: dict[str, Any], lexicon: Lexicon, found: RecordFile) -> Record:
    occurrence = _occurrence(fields, lexicon, found)
    given_id = [] if fields.get("id") in (None, "") else [occurrence.id]
    ballot, answer = _ballot(fields), _optional_answer(fields.get("answer"))
    if answer:
        found.answered.add(use_id(occurrence))
        if ballot.ruling not in (None, answer):
            raise SynesthError(f"the ruling is {ballot.ruling}, but the answer {answer}. Keep one.")
        # An answer that the votes do not explain was ruled on elsewhere.
        if not (ballot.decision and ballot.decision.answer is answer):
            ballot = replace(ballot, ruling=answer)
    aliases = (*given_id, *map(str, _get(fields, "aliases", list, [])))
    record = Record(occurrence, _askings(fields, ballot), aliases, sampling=_sampling(fields))
    for question in found.questions:
        record = _with_question(record, question, fields)
    return record


def _with_question(record: Record, question: FurtherQuestion, fields: dict[str, Any]) -> Record:
    """Its answer is under `questions`, or else is a key of the line."""

    def entry(source: dict[str, Any]) -> Any:
        return next((v for key, v in source.items() if find_question([question], key)), None)

    def parse(value: object) -> Answer | None:
        return None if value in (None, "") else as_answer(question.parse(value))

    voted = {question.name: entry(_get(fields, "question_votes", dict, {}))}
    given = _get(_get(voted, question.name, dict, {}), "askings", list, [])
    if not all(isinstance(asking, dict) for asking in given):
        raise SynesthError("each of 'askings' must be an object.")
    ballots = [
        replace(
            _ballot(asking, parse),
            beside=_get(asking, "beside", int),
            uncounted=_votes(asking, parse, "uncounted"),
        )
        for asking in given
    ]
    answer = parse(entry(_get(fields, "questions", dict, {}))) or parse(entry(fields))
    last, panel = locate_standing(ballots)
    decisions = (each.decision for each in (panel, _standing_if_adjudicated(ballots)))
    if answer and not any(made and made.answer == answer for made in decisions):
        ballots[last : last + 1] = [replace(ballots[last] if ballots else panel, ruling=answer)]
    return replace(
        record,
        questions={**record.questions, **({question.name: str(answer)} if answer else {})},
        question_ballots={
            **record.question_ballots,
            **({question.name: tuple(ballots)} if ballots else {}),
        },
    )


def _sampling(fields: dict[str, Any]) -> Sampling:
    # Another tool's file may mean something else by any one of these keys.
    if not fields.keys() >= {"selection", *Sampling._fields}:
        return Sampling()
    kinds = zip(Sampling._fields, (int, str, float, float), strict=True)
    found = Sampling(*(_get(fields, key, kind) for key, kind in kinds))
    if not 0 <= (found.weight or 0) < math.inf:
        raise SynesthError(f"'weight' is {found.weight}, but must be a number of occurrences.")
    return found


def _askings(fields: dict[str, Any], stated: Ballot) -> tuple[Ballot, ...]:
    given = _get(fields, "askings", list, [])
    if not all(isinstance(asking, dict) for asking in given):
        raise SynesthError("each of 'askings' must be an object.")
    ballots = tuple(map(_ballot, given))
    # Otherwise an edit to the line's own votes or answer would be dropped without a word.
    if ballots and stated not in (*ballots, standing(ballots), _standing_if_adjudicated(ballots)):
        raise SynesthError(
            "the votes and answer match none of 'askings'. Make the same change there."
        )
    return ballots or (stated,)


def _standing_if_adjudicated(ballots: Sequence[Ballot]) -> Ballot:
    """A line does not say whether its team sends two against one to adjudication."""
    panel = standing([replace(ballot, majority_stands=False) for ballot in ballots])
    return replace(panel, majority_stands=True)


def _ballot(fields: dict[str, Any], parse: _Parse = _optional_answer) -> Ballot:
    asked, pending = _get(fields, "asked", int, 0), _get(fields, "pending", int, 0)
    if not 0 <= pending <= asked <= _MOST_ASKED:
        raise SynesthError("'asked' counts annotators, and 'pending' those of them yet to answer.")
    ruling, pilot = parse(fields.get("ruling")), _get(fields, "pilot", bool, False)
    # Another tool's file may mean something else by this key.
    selection = next((s for s in Selection if s == fields.get("selection")), Selection.IMPORTED)
    joins = _get(fields, "joins", bool, False)
    votes = _votes(fields, parse)
    return Ballot(votes, asked, pending, ruling, pilot=pilot, selection=selection, joins=joins)


def _occurrence(fields: dict[str, Any], lexicon: Lexicon, found: RecordFile) -> Occurrence:
    text = _get(fields, "text", str)
    start = _get(fields, "start", int)
    end = _get(fields, "end", int)
    if text is None and "sentence_hash" in fields:
        raise SynesthError("this is a stand-off record, with no text. `import` it first.")
    if text is None or start is None or end is None:
        raise SynesthError("a record needs 'text', 'start' and 'end'.")
    check_sentence(text)
    if "\0" in text:
        raise SynesthError("the sentence holds a NUL character. Save the file as UTF-8 text.")
    if not 0 <= start < end <= len(text) or not text[start:end].strip():
        raise SynesthError(
            f"{start} to {end} is no word in a text of {len(text)} characters. "
            "Offsets count code points from 0, and the end is exclusive."
        )
    tokens = checked_tokens(_get(fields, "tokens", list, []), text, lexicon.language)
    entry = _entry(fields, tokens, text[start:end], lexicon, found)
    given_id = fields.get("id")
    occurrence = Occurrence(
        id="" if given_id is None else str(given_id),
        text=text,
        start=start,
        end=end,
        word=entry.word,
        original=entry.modality,
        source=str(fields.get("source") or ""),
        tokens=tokens,
        pos=pos_at(tokens, start),
        before=_get(fields, "before", str, ""),
        after=_get(fields, "after", str, ""),
        corpus=" ".join(str(fields.get("corpus") or "").split()),
        correction=_correction(fields),
        language=lexicon.language.code,
    )
    return occurrence if occurrence.id else replace(occurrence, id=use_id(occurrence))


def _correction(fields: dict[str, Any]) -> Description | None:
    """An automatic reading is not kept, since it is made anew."""
    if fields.get("described_by") != "corrected" or "described" not in fields:
        return None
    named = _get(fields, "construction", str)
    construction = parse_construction(named) if named else None
    return Description(_get(fields, "described", str), construction, corrected=True)


def _entry(
    fields: dict[str, Any],
    tokens: tuple[Token, ...],
    spelling: str,
    lexicon: Lexicon,
    found: RecordFile,
) -> Entry:
    language = lexicon.language
    word = _get(fields, "word", str, spelling).strip()
    word = language.comparable(word) if language.spaced else word
    entry, spelled = lexicon.find(word) or found.new_words.get(word), lexicon.find(spelling)
    # Another project's lexicon or corpus may know a form that this one lacks. Its tokens vouch for it.
    is_token = any(token == spelling for token, _ in tokens)
    unknown_variant = is_token and word not in fields["text"]
    unknown_variant = unknown_variant and (language.spaced or len(word) == len(spelling))
    # With spaces, so does a whole word that begins alike, as caldissima does for caldo.
    if language.spaced and language.comparable(spelling)[:3] == word[:3]:
        unknown_variant = spelling in re.findall(r"[^\W_]+", fields["text"]) or is_token
    is_same = language.is_form_of(word, spelling) or (spelled is not None and spelled == entry)
    if not (is_same or (unknown_variant and not spelled)):
        raise SynesthError(
            f"the span holds {spelling!r}, not {word!r}. Correct 'start' and 'end', "
            "which count from 0, or add that spelling to the lexicon."
        )
    original = parse_modality(fields["original"]) if fields.get("original") else None
    if entry is None:
        if original is None:
            raise SynesthError(
                f"{word!r} is not in the lexicon. Check the span, or give its 'original' modality."
            )
        entry = found.new_words[word] = Entry(word, original, basis="import")
    if original and lexicon.defers:
        return replace(entry, modality=original)
    if original not in (None, entry.modality):
        found.overruled[entry.word] = str(original)
    return entry


def _votes(fields: dict[str, Any], parse: _Parse, key: str = "votes") -> tuple[Vote, ...]:
    votes = []
    for name, value in _get(fields, key, dict, {}).items():
        if not name.strip():
            raise SynesthError("a vote has no annotator's name.")
        if answer := parse(value):
            details = _get(_get(fields, "provenance", dict, {}), name, dict, {})
            votes.append(
                Vote(
                    name.strip(),
                    answer,
                    round=_get(details, "round", int),
                    suggestion=_optional_answer(details.get("suggestion")),
                    guidelines=_get(details, "guidelines", str),
                    seconds=_get(details, "seconds", float),
                    comment=_get(details, "comment", str),
                    cast_at=_get(details, "cast_at", str),
                )
            )
    return one_each(votes)
