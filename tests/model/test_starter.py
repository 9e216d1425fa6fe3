from collections import Counter

import pytest

from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import ENGLISH, MANDARIN
from tests.support.models import sample


@pytest.mark.parametrize("bundle", [MANDARIN, ENGLISH], ids=["zh", "en"])
def test_it_covers_every_word_and_answer_and_shares_no_sentence_with_the_sample(bundle):
    words = Counter(each.word for each, _ in starter.items(bundle))
    assert [entry.word for entry in starter.lexicon_of(bundle) if words[entry.word] < 2] == []
    assert {answer for _, answer in starter.items(bundle)} == set(Answer)
    assert not {starter.key_of(each.text) for each, _ in sample()} & starter.sentences(bundle)
