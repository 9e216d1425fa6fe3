"""Whose judgement the lexicon's original modalities are."""

from collections.abc import Iterator

from ...corpus.languages import CHINESE
from ...corpus.lexicon import Entry, Lexicon, default_lexicon
from ...corpus.lexicon_choice import NORMS, ratings_of
from ...files.display.wording import count


def credit(lexicon: Lexicon) -> Iterator[str]:
    """Sentences on the words that have a bundled list's modality. The rest are the lead's own."""
    language = lexicon.language
    if not (norms := NORMS.get(language)):
        return

    def is_as_rated(entry: Entry) -> bool:
        ratings = ratings_of(entry, language) if entry.basis.startswith(norms.basis) else {}
        return bool(ratings) and ratings[entry.modality] == max(ratings.values())

    if rated := sum(map(is_as_rated, lexicon.active)):
        authors, year = norms.basis.rsplit(" ", 1)
        yield (
            f"For {count(rated, 'word')}, the modality was taken from people’s ratings in {authors} "
            f"({year}), as the sense rated highest."
        )
    judged = {entry.basis for entry in default_lexicon(language)} - {norms.basis}
    if by_model := sum(entry.basis in judged and not entry.reviewed for entry in lexicon.active):
        source = (
            "came from the program’s default lexicon, which is model-labelled"
            if language == CHINESE
            else "were model-labelled corrections of the sense that people rated highest"
        )
        yield f"The modalities of {count(by_model, 'word')} {source}, and had not been marked as reviewed."
