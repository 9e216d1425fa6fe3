"""Items whose answer is known, for training annotators and checking them for drift."""

from dataclasses import dataclass
from pathlib import Path

from ...files.errors import SynesthError, located
from ...files.limits import check_sentence
from ...files.tables import find_header, read_rows
from ..lexicon import Lexicon
from ..occurrences import Occurrence, mark
from ..scheme import Answer, parse_answer
from .file_languages import check_sentences
from .labelled_tables import MARKED, says_original, spans_of
from .record_files import is_record_file, read_records

_HEADINGS = {
    "sentence": ("sentence", "text", "句子", "例句"),
    "word": ("word", "詞", "词"),
    "answer": ("answer", "label", "答案"),
    "note": ("note", "notes", "why", "comment", "說明", "说明", "備註", "备注"),
}


@dataclass(frozen=True)
class KnownItem:
    text: str
    start: int
    end: int
    answer: Answer
    note: str = ""
    before: str = ""
    after: str = ""

    @property
    def marked(self) -> str:
        return mark(self.text, self.start, self.end)

    def as_occurrence(self, lexicon: Lexicon) -> Occurrence | None:
        """None if its word is not in the lexicon."""
        if entry := lexicon.find(self.text[self.start : self.end]):
            marked = self.text, self.start, self.end, entry.word, entry.modality
            return Occurrence("", *marked, language=lexicon.language.code)
        return None


def read_known_items(path: Path, lexicon: Lexicon) -> list[KnownItem]:
    """Read decided occurrence records, or a table of sentences marked 【so】 and their answers."""
    items = _from_records(path, lexicon) if is_record_file(path) else _from_table(path, lexicon)
    if not items:
        raise SynesthError(f"{path} holds no item with an answer. Add the answers.")
    return items


def _from_records(path: Path, lexicon: Lexicon) -> list[KnownItem]:
    return [
        KnownItem(o.text, o.start, o.end, answer, before=o.before, after=o.after)
        for record in read_records(path, lexicon).distinct()
        if (answer := record.answer) and (o := record.occurrence)
    ]


def _from_table(path: Path, lexicon: Lexicon) -> list[KnownItem]:
    rows = read_rows(path)
    with located(str(path)):
        columns, body = find_header(rows, _HEADINGS, required=("sentence", "answer"))
        check_sentences((row[columns["sentence"]] for row in body), lexicon.language)
    items: dict[str, KnownItem] = {}
    for row in body:
        with located(f"{path}, row {row.number}"):
            check_sentence(sentence := row[columns["sentence"]])
            if "【" not in sentence and (named := row[columns.get("word")]):
                spans = spans_of(sentence, named, lexicon)
                sentence = mark(sentence, *spans[0]) if len(spans) == 1 else sentence
            if not (parts := MARKED.fullmatch(sentence)):
                raise SynesthError(
                    "mark exactly one word in the sentence 【so】. If the sentence has it only once, "
                    "you can give it in a column 'word' instead."
                )
            left, word, right = parts.groups()
            if not (entry := lexicon.find(word)):
                raise SynesthError(
                    f"{word!r} is not in the lexicon. Move the 【】, or add the word."
                )
            cell = row[columns["answer"]]
            answer = Answer(entry.modality) if says_original(cell) else parse_answer(cell)
            span = (len(left), len(left + word))
            item = KnownItem(left + word + right, *span, answer, row[columns.get("note")])
            if items.setdefault(sentence, item).answer != answer:
                raise SynesthError("an earlier row gives this item another answer. Keep one.")
    return list(items.values())
