"""A methods paragraph for a paper, which says only what the project's own records show."""

from collections import Counter
from collections.abc import Iterator

from ...annotate.agreement.coefficients import Estimate
from ...annotate.agreement.tables import interval
from ...files.display.wording import count, decimal
from ..rates.results import METHOD
from ..sampling.estimator import FEWEST_SAMPLED
from ..transfers.summary import NO_SAMPLE, RAW, WEIGHTED
from .blocks import Block, QuotableText
from .facts import Facts
from .methods_material import material
from .tables import SELECTIONS, ways_decided


def methods(facts: Facts) -> Iterator[Block]:
    if facts.decided:
        yield "A draft for a paper. Add who the annotators were, and cite the corpora."
        parts = (material, _annotation, _agreement, _estimation, _analysis)
        yield QuotableText(
            "methods", " ".join(sentence for part in parts for sentence in part(facts))
        )


def _annotation(facts: Facts) -> Iterator[str]:
    decided, noun = facts.decided, "distinct occurrence" if facts.repeats else "occurrence"
    origins = Counter(record.ballot.selection for record in decided)
    yield (
        f"For {count(len(decided), noun)} it was decided what the word describes: one of "
        "the five senses, something not sensory, or nothing, the match being another word. A use "
        "counts as synesthetic if it describes a sense other than the word’s original modality."
    )
    listed = [f"{origins[key]:,} {way}" for key, way in SELECTIONS.items() if origins[key]]
    yield f"The occurrences were chosen as follows: {'; '.join(listed)}."
    if votes := [vote for record in decided for vote in record.ballot.votes]:
        people, assisted = len({vote.annotator for vote in votes}), sum(not v.blind for v in votes)
        yield (
            f"The decisions rest on {count(len(votes), 'vote')} by {count(people, 'annotator')}"
            + f", of which {assisted:,} were cast with a model’s suggestion showing"
            * bool(assisted)
            + "."
        )
        if guarded := sum((v.annotator, v.round, v.cast_at) in facts.guarded for v in votes):
            yield (
                f"For {'all' if guarded == len(votes) else f'{guarded:,}'} of these votes, the "
                "annotation server kept the annotator from seeing the others’ answers."
            )
    yield f"Items were decided {ways_decided(decided)}."
    if facts.census.disputed:
        yield f"Still disputed, and so not among these: {count(facts.census.disputed, 'item')}."


def _agreement(facts: Facts) -> Iterator[str]:
    def with_ends(kappa: Estimate) -> str:
        return decimal(kappa.value) + (
            f" (95% interval {ends})" if (ends := interval(kappa)) else ""
        )

    answer = facts.agreement.decisions[0]
    if answer.fleiss.value is not None:
        yield (
            f"Over {count(answer.items, 'item')} with two or more blind votes outside pilot rounds, "
            f"Fleiss’ κ for the seven answers was {with_ends(answer.fleiss)}."
        )
    elif not answer.items:
        yield "Agreement between annotators was not measured."
        for retest in facts.agreement.retests:
            if retest.cohen.value is not None:
                yield (
                    f"On {count(retest.items, 'item')} that an annotator answered again, Cohen’s κ "
                    f"between the two occasions was {with_ends(retest.cohen)}."
                )


def _estimation(facts: Facts) -> Iterator[str]:
    if not facts.survey:
        return
    rates = facts.rates()
    if (whole := rates.sampled_part or rates.overall).share and not whole.exact:
        yield (
            METHOD if whole.sampled >= FEWEST_SAMPLED else "The rates are counts of the decisions."
        )
        if whole.disputed or whole.skipped or whole.unsampled or whole.in_key:
            yield "The intervals were widened to allow for any answer to what was left unsettled."
    if rates.sampled_part:
        yield (
            f"The samples cover {whole.occurrences:,} of the "
            f"{count(rates.overall.occurrences, 'occurrence')}, and the estimates are of those."
        )
    if rates.left_out and facts.weighted:
        yield (
            f"The {count(rates.left_out, 'occurrence')} imported from outside the texts had no part "
            "in the rates or in the tests of direction."
        )


def _analysis(facts: Facts) -> Iterator[str]:
    if not facts.synesthetic:
        return
    by = Counter(record.description.by for record in facts.synesthetic)
    uses, corrected = count(by.total(), "synesthetic use"), by["corrected"]
    if by["automatic"]:
        yield (
            f"For the {uses}, the described word and the construction were derived automatically "
            "from part-of-speech tags, and "
            + (f"checked or corrected in {corrected:,}." if corrected else "none was corrected.")
        )
    elif corrected:
        yield f"For {corrected:,} of the {uses}, a person gave or checked the described word."
    against = "the hierarchies of Ullmann, Shen and Williams as Winter (2019) codes them"
    by_word = "95% intervals from a Bayesian bootstrap of the sensory words"
    yield {
        RAW: f"The direction of transfer was tested on the raw counts, against "
        f"{against}, with exact binomial tests and with {by_word}.",
        WEIGHTED: f"The direction of transfer was tested on the weighted sample, against {against}, "
        f"with {by_word}.",
        NO_SAMPLE: "The direction of transfer was not tested, for want of a sufficient sample.",
    }[facts.direction.basis]
