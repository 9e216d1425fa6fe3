"""What an English sensory word describes."""

import pytest

from synesth_corpus.corpus.languages import ENGLISH


@pytest.mark.parametrize(
    ("sentence", "word", "construction"),
    [
        ("Their 【sweet】 voices rose.", "voice", "attributive"),
        ("She had a 【soft】, low and gentle laugh.", "laugh", "attributive"),
        ("I heard her 【warm】 singing voice.", "voice", "attributive"),
        ("He wanted something 【sweet】.", "something", "attributive"),
        ("The sound of the bells was very 【sweet】.", "sound", "predicative"),
        ("Her voice seemed low and 【cold】.", "voice", "predicative"),
        ("He wore a tie that wasn't too 【loud】.", "tie", "predicative"),
        ("How 【sweet】 the music is!", "music", "predicative"),
        ("The cold had made his voice 【rough】.", "voice", "complement"),
        ("They worked 【hard】 all day.", "work", "adverbial"),
        ("It is 【hard】 to say.", None, None),
    ],
)
def test_the_described_word_and_the_construction(sentence, word, construction):
    start, end = sentence.index("【"), sentence.index("】") - 1
    found = ENGLISH.describe(sentence.replace("【", "").replace("】", ""), start, end)
    assert (found.word, found.construction) == (word, construction)
