"""Finding words for `lexicon suggest`, as the lexicon's language allows."""

from ..lexicon import Lexicon
from .chinese.word_candidates import ByShape
from .spaced.word_candidates import Coordinated

Candidates = ByShape | Coordinated


def candidates_for(lexicon: Lexicon, seed: int) -> Candidates:
    return (Coordinated if lexicon.language.spaced else ByShape)(lexicon, seed)
