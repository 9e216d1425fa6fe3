"""The bundled samples: texts that a model wrote, with model-labelled answers."""

from pathlib import Path
from typing import NamedTuple

from ..files.errors import SynesthError
from .labelled.known_items import KnownItem, read_known_items
from .languages import CHINESE, ENGLISH, Language
from .lexicon import default_lexicon

_DATA = Path(__file__).with_name("data")
SAMPLE_CORPUS, SAMPLE_ANSWERS = _DATA / "sample.xml", _DATA / "sample_answers.tsv"


class Sample(NamedTuple):
    corpus: Path
    answers: Path
    """One for each occurrence in it."""
    language: Language

    def known_items(self) -> list[KnownItem]:
        return read_known_items(self.answers, default_lexicon(self.language))


_SAMPLES = (
    Sample(SAMPLE_CORPUS, SAMPLE_ANSWERS, CHINESE),
    Sample(_DATA / "sample.en.csv", _DATA / "sample_answers.en.tsv", ENGLISH),
)


def sample_in(language: Language, instead: str = "") -> Sample:
    """`instead` says what to do in a language that has none."""
    if sample := next((each for each in _SAMPLES if each.language == language), None):
        return sample
    ours = " and ".join(f"{each.language.name} ({each.language.code})" for each in _SAMPLES)
    raise SynesthError(
        f"The program comes with a sample only in {ours}, not in {language.name}. {instead}"
    )
