"""Simulated annotators, and a model beside them."""

from synesth_corpus.annotate.agreement.alternative_annotator import Judged
from synesth_corpus.corpus.scheme import Answer, Modality, Usage, usage_of

# The answers to a taste word, of which 6% are synesthetic.
_SHARES = {Answer.TASTE: 54, Answer.NOT_SENSORY: 27, Answer.ANOTHER_WORD: 13, Answer.HEARING: 6}


def never_synesthetic(original, answer):
    """Right in all else."""
    return Answer(original) if usage_of(answer, original) is Usage.SYNESTHETIC else answer


def panel(size, slips, rng, model=None):
    """Three annotators, who answer at random on a share `slips` of the items.

    `model` takes the word's modality and the right answer. By default it is like an annotator.
    """

    def vote(original, answer):
        return rng.choice(list(Answer)) if rng.random() < slips else answer

    word = Modality.TASTE
    return [
        Judged(word, {name: vote(word, right) for name in "abc"}, (model or vote)(word, right))
        for right in rng.choices(list(_SHARES), list(_SHARES.values()), k=size)
    ]
