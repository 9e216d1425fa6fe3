"""Finding a lexicon's words in any letter case and any inflected form."""

from collections.abc import Callable, Sequence
from itertools import repeat

from ...documents import Document, Spellings
from .analogy import Analogy
from .dictionary import folded
from .words import without_hyphens


class Inflected(Spellings):
    def __init__(
        self,
        listed: dict[str, str],
        lemma: Callable[[str, str | None], str],
        analogy: Analogy | None = None,
    ) -> None:
        super().__init__({folded(form): word for form, word in listed.items()})
        self._lemma, self._analogy = lemma, analogy

    def form_of(self, written: str, tag: str | None = None, lemma: str | None = None) -> str:
        """A form that is listed itself, as burning is, does not count as another word's."""
        form = folded(written)
        if form in self.headwords or not form[:1].isalpha():
            return form
        if lemma:
            return folded(lemma)
        form = without_hyphens(form)
        found = form if form in self.headwords else self._lemma(form, tag)
        if found in self.headwords or not self._analogy:
            return found
        return self._analogy.word_of(form) or found

    def forms_in(self, document: Document) -> Sequence[str]:
        given = zip(document.tokens, document.lemmas or repeat(None), strict=False)
        return [self.form_of(word, tag, lemma) for (word, tag), lemma in given]
