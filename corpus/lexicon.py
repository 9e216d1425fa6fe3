"""The sensory words, their original modalities, and the spellings that find them in a text."""

import json
import re
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from operator import attrgetter
from pathlib import Path

from ..files.decoding import detect_codec, read_bytes
from ..files.errors import SynesthError, located
from ..files.tables import find_header, noting, read_rows, refuse_rows
from .documents import Spellings
from .exclusions import Exclusions
from .languages import CHINESE, ENGLISH, Language
from .occurrences import text_hash
from .scheme import Modality, parse_modality

DEFAULT_PATH = Path(__file__).with_name("data") / "sensory_words.tsv"
DEFAULT_PATHS = {CHINESE: DEFAULT_PATH, ENGLISH: DEFAULT_PATH.with_name("lynott_connell_2009.tsv")}
SUGGESTED = "suggested"
"""Opens the basis of a word that `lexicon suggest` proposed."""

_HEADINGS = {
    "word": ("word", "words", "sensory word", "詞", "词", "詞彙", "词汇", "詞語", "词语", "感官詞", "感官词"),
    "modality": ("modality", "original", "original modality", "sense", "感官", "原始感官", "模態", "模态",
                 "dominant", "dominant modality", "dominantmodality"),
    "dimension": ("dimension", "向度", "維度", "维度"),
    "variants": ("variants", "variant", "異體", "异体"),
    "exclude": ("exclude", "excluded", "except", "排除"),
    "gloss": ("gloss", "釋義", "释义"),
    "basis": ("basis", "依據", "依据"),
    "reviewed": ("reviewed", "已審", "已审"),
    "retired": ("retired", "停用"),
}  # fmt: skip
_ENOUGH_TO_DECODE = 10
# Where the readers put Big5's user-defined characters.
_USER_DEFINED = re.compile("[\ue000-\uf8ff]")
_LISTED = re.compile(r"[^\s|/、,，;；]+")
_PHRASE = re.compile(r"[^\s|/,;][^|/,;\n]*")
_YES = {"yes", "y", "true", "1", "x", "v", "ok", "✓", "✔", "是"}
_NO = {"", "no", "n", "false", "0", "否"}


@dataclass(frozen=True)
class Entry:
    word: str
    modality: Modality
    dimension: str = ""
    variants: tuple[str, ...] = ()
    gloss: str = ""
    basis: str = ""
    reviewed: bool = False
    retired: bool = False
    exclude: tuple[str, ...] = ()
    """Phrases inside which it is not this word, as 紫鵑 is for 紫."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.word, *self.variants)


class Lexicon:
    """One version of the word list. Retired words keep their modality but are not looked for."""

    def __init__(
        self, entries: Iterable[Entry], defers: bool = False, language: Language = CHINESE
    ) -> None:
        self.language = language
        self.entries = {entry.word: entry for entry in entries}
        self.defers = defers
        """Whether the modality that a file of answers states for a word stands against its own."""

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries.values())

    def __getitem__(self, word: str) -> Entry:
        return self.entries[word]

    def with_entries(self, entries: Iterable[Entry]) -> "Lexicon":
        """Another of the same language."""
        return Lexicon(entries, language=self.language)

    @property
    def active(self) -> list[Entry]:
        return [entry for entry in self if not entry.retired]

    @cached_property
    def content_hash(self) -> str:
        # Databases and models hold this hash, so these fields and their order never change.
        fields = attrgetter(
            "word", "modality", "dimension", "variants", "gloss", "basis", "reviewed", "retired"
        )
        return text_hash(json.dumps(sorted((*fields(entry), *entry.exclude) for entry in self)))

    def find(self, spelling: str, tag: str | None = None) -> Entry | None:
        """The entry for a headword, or for any spelling, script or inflected form of one."""
        entry = self.entries.get(spelling)
        if entry and not entry.retired:
            return entry
        word = self.spellings.headwords.get(form := self.spellings.form_of(spelling, tag))
        return self.entries[word] if word else entry or self.entries.get(form)

    def listing(self, spelling: str) -> Entry | None:
        """As `find`, for another list's word, which is never an inflected form of one here."""
        is_listed = spelling in self.spellings.headwords or spelling in self.entries
        return self.find(spelling) if is_listed else None

    def modality_of(self, spelling: str) -> Modality | None:
        """That of a word in any form. None if the word is not listed, or is retired."""
        entry = self.find(spelling)
        return entry.modality if entry and not entry.retired else None

    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions({e.word: e.exclude for e in self.active if e.exclude}, self.language)

    @cached_property
    def spellings(self) -> Spellings:
        listed = {form: entry.word for entry in self.active for form in entry.spellings}
        return self.language.spellings(listed)


def default_lexicon(language: Language = CHINESE) -> Lexicon:
    """Empty for a language that has no bundled one."""
    return _default_lexicon(language)


@cache
def _default_lexicon(language: Language) -> Lexicon:
    path = DEFAULT_PATHS.get(language)
    return read_lexicon(path, language=language) if path else Lexicon([], language=language)


def deferring_lexicon(language: Language = CHINESE) -> Lexicon:
    """For a file read with no project, whose figures must not move when the default is mended."""
    return Lexicon(default_lexicon(language), defers=True, language=language)


def read_lexicon(
    path: Path, amending: Lexicon | None = None, language: Language = CHINESE
) -> Lexicon:
    """Read a table with a word and a modality in each row. Every bad row is named at once.

    A word of `amending` keeps what it has there for the columns that the table lacks.
    """
    rows = read_rows(path)
    with located(str(path)):
        columns, body = find_header(rows, _HEADINGS, required=("word", "modality"))
        entries: dict[str, Entry] = {}
        owners: dict[str, tuple[int, Entry]] = {}
        problems: list[str] = []
        for row in body:
            with noting(problems, f"row {row.number}"):
                entry = _entry({field: row[column] for field, column in columns.items()}, language)
                _claim_spellings(entry, row.number, owners)
                if entries.setdefault(entry.word, entry) != entry:
                    raise SynesthError(f"{entry.word} is already in an earlier row. Keep one.")
        refuse_rows(problems)
        if not entries:
            raise SynesthError("there is no word below the header.")
        _check_decoding(path, entries)
    if amending is None:
        return Lexicon(entries.values(), language=language)
    lacking = _HEADINGS.keys() - columns.keys()
    return amending.with_entries(
        _amended(entry, amending, lacking, owners) for entry in entries.values()
    )


def _check_decoding(path: Path, words: Collection[str]) -> None:
    """A few words in Big5 also read as other characters in GB18030, and the other way round."""
    user_defined = _USER_DEFINED.search("".join(words))
    if len(words) >= _ENOUGH_TO_DECODE and not user_defined:
        return
    if (data := read_bytes(path)).startswith(b"PK"):
        return
    if detect_codec(data) in ("cp950", "gb18030") and not any(map(default_lexicon().find, words)):
        raise SynesthError(
            f"the file does not show its encoding, and {'、'.join([*words][:10])} may be misread. "
            "Save it as xlsx or as CSV UTF-8."
        )


def _amended(entry: Entry, lexicon: Lexicon, lacking: set[str], taken: Container[str]) -> Entry:
    if (old := lexicon.entries.get(entry.word)) is None:
        return entry
    old = replace(old, variants=tuple(form for form in old.variants if form not in taken))
    # The rest speaks of the old modality.
    about = {"dimension", "basis", "reviewed"} if old.modality is entry.modality else set()
    kept = lacking & {"variants", "exclude", "gloss", *about}
    return replace(entry, **{field: getattr(old, field) for field in kept})


def _entry(cells: dict[str, str], language: Language) -> Entry:
    if language.spaced:
        cells |= {name: language.comparable(cells.get(name, "")) for name in ("word", "variants")}
    word = cells["word"]
    if not (word and _as_letters(word).isprintable()) or re.search(
        r"[\s|/、,，;；?？\ufffd]", word
    ):
        raise SynesthError(f"{word!r} is not one word. Put other spellings under 'variants'.")
    listed = dict.fromkeys(_LISTED.findall(cells.get("variants", "")))
    variants = tuple(form for form in listed if form != word and _is_word(form, language))
    phrases = (_PHRASE if language.spaced else _LISTED).findall(cells.get("exclude", ""))
    exclude, comparable = tuple(dict.fromkeys(map(str.strip, phrases))), language.comparable
    for phrase in exclude:
        if not any(comparable(form) in comparable(phrase) for form in (word, *variants)):
            raise SynesthError(f"{phrase} does not hold {word}. Exclude it in its own word's row.")
        if phrase in (word, *variants):
            raise SynesthError(f"{word} excludes itself. Write yes under 'retired' instead.")
    return Entry(
        word=word,
        modality=parse_modality(cells["modality"]),
        dimension=cells.get("dimension", ""),
        variants=variants,
        gloss=cells.get("gloss", ""),
        basis=cells.get("basis", ""),
        reviewed=_yes_or_no(cells, "reviewed"),
        retired=_yes_or_no(cells, "retired"),
        exclude=exclude,
    )


def _is_word(form: str, language: Language) -> bool:
    """A spaced word may hold a hyphen, an apostrophe or a vowel sign."""
    return language.amount(form) > 0 if language.spaced else _as_letters(form).isalnum()


def _as_letters(form: str) -> str:
    return _USER_DEFINED.sub("字", form)


def _yes_or_no(cells: dict[str, str], field: str) -> bool:
    text = cells.get(field, "").casefold()
    if text not in _YES | _NO:
        raise SynesthError(f"{field} is {cells[field]!r}. Write yes or no.")
    return text in _YES


def _claim_spellings(entry: Entry, row: int, owners: dict[str, tuple[int, Entry]]) -> None:
    for form in () if entry.retired else entry.spellings:
        other_row, other = owners.setdefault(form, (row, entry))
        if other != entry:
            raise SynesthError(
                f"{form} ({entry.modality}) is already in row {other_row}, "
                f"as {other.word} ({other.modality}). Keep one."
            )
