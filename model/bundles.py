"""What comes with the program for each language: an encoder's name, and what was fitted beforehand."""

from dataclasses import dataclass
from pathlib import Path

from .quick import constants
from .quick.constants import QuickConstants

DATA = Path(__file__).with_name("data")


@dataclass(frozen=True)
class Bundle:
    folder: Path
    encoder: str
    """The default, and the only one that the head start and the starter set are used with."""
    digest: str
    """Of that encoder's weights, by which a copy in a folder is known."""
    constants: QuickConstants
    has_texts: bool = True
    """Whether it has a starter set and a sieve, which take sentences in the language."""

    @property
    def sieve(self) -> Path | None:
        """Written by benchmarks/teach_sieve.py."""
        return self.folder / "sieve.safetensors" if self.has_texts else None

    @property
    def head_start(self) -> Path:
        """Written by benchmarks/fit_head_start.py."""
        return self.folder / "head_start.safetensors"

    @property
    def open_sentences(self) -> Path:
        return self.folder / "open_sentences.txt"


MANDARIN = Bundle(
    DATA / "zh",
    "google-bert/bert-base-chinese",
    "5ee47d8005464a338736b169c4763887ef2e149b87a1fb26fe914d3714c1beb6",
    constants.DEFAULTS,
)
ENGLISH = Bundle(
    DATA / "en",
    "FacebookAI/roberta-base",
    "6d1668c416d7317c95c86967c49c843e3b562b1cf36ec884db59064f4952b9b1",
    constants.ENGLISH,
)
MULTILINGUAL = Bundle(
    DATA / "multilingual",
    "FacebookAI/xlm-roberta-base",
    "3fef8b563aa608df124aadb30575d6b4a06bd43d970aba2296efcb782d263e1a",
    constants.MULTILINGUAL,
    has_texts=False,
)


def bundle_for(language: str) -> Bundle:
    """By the language's code."""
    return {"zh": MANDARIN, "en": ENGLISH}.get(language, MULTILINGUAL)
