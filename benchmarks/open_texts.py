"""Join our labels to the open texts that they were given on, and write three files of records.

python benchmarks/open_texts.py TEXTS FOLDER [--language en]

The texts are other people's, so the project keeps only each use's id and its model-labelled answer.
docs/bundled-models.md says what to put in TEXTS. FOLDER gets teaching.jsonl, development.jsonl and
scoring.jsonl.
"""

import argparse
import csv
import json
from functools import cache
from pathlib import Path

import open_english
import open_mandarin

from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.languages import language_named
from synesth_corpus.corpus.lexicon import default_lexicon, deferring_lexicon
from synesth_corpus.model.metrics.scoring import Labelled
from synesth_corpus.model.starter import key_of
from synesth_corpus.workflows.learning.decisions import labelled

LABELS = Path(__file__).with_name("open_text_labels")

SOURCES = {"zh": open_mandarin.sentences, "en": open_english.sentences}


def read_labelled(path: Path, language: str = "zh") -> list[Labelled]:
    """A word has the modality that its file states, or else the default lexicon's."""
    return labelled(read_records(path, deferring_lexicon(language_named(language))).distinct())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=SOURCES, default="zh")
    options = parser.parse_args()
    language = language_named(options.language)
    sentences: dict[str, tuple[str, str]] = {}
    for genre, sentence in SOURCES[language.code](options.texts):
        sentences.setdefault(key_of(sentence), (sentence, genre))
    tag = cache(language.tagger(default_lexicon(language).spellings))
    options.folder.mkdir(parents=True, exist_ok=True)
    for part in sorted((LABELS / language.code).glob("*.tsv")):
        lines = []
        for row in csv.DictReader(part.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            key, first, last = row["id"].split("-")
            if key not in sentences:
                raise SystemExit(f"{options.texts} lacks the sentence of {row['id']}.")
            sentence, genre = sentences[key]
            # An id's offsets do not count white space.
            places = [place for place, character in enumerate(sentence) if not character.isspace()]
            span = {"start": places[int(first)], "end": places[int(last) - 1] + 1}
            record = {**row, "text": sentence, **span, "corpus": genre, "tokens": tag(sentence)}
            lines.append(json.dumps(record, ensure_ascii=False) + "\n")
        (options.folder / f"{part.stem}.jsonl").write_text("".join(lines), encoding="utf-8")
        print(f"{part.stem}.jsonl: {len(lines):,} records")


if __name__ == "__main__":
    main()
