from collections import Counter

from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model import starter
from tests.support.models import sample


def test_it_covers_every_word_and_answer_and_shares_no_sentence_with_the_sample():
    words = Counter(each.word for each, _ in starter.items())
    assert [entry.word for entry in default_lexicon() if words[entry.word] < 2] == []
    assert {answer for _, answer in starter.items()} == set(Answer)
    assert not {starter.key_of(each.text) for each, _ in sample()} & starter.sentences()
