"""Estimates for the occurrences that have one answer to a further question.

That answer is known only where it was asked, so these are no group with a sample of its own. They
are a domain: the whole group's weights apply, and their number is estimated too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...corpus import intervals
from ...corpus.intervals import Interval
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Modality, Usage, usage_of
from ...db.annotation.outcomes import Outcome
from ...db.columns import Flags, Floats, Integers
from ...files.errors import SynesthError
from .estimator import FEWEST_SAMPLED, MOST_UNSAMPLED, Answers, Estimator, Total
from .survey import Survey

_USAGES = {usage: code for code, usage in enumerate(Usage)}
# A use that lacks its answer may have any, however few others have that one.
_LEAST_SHARE = 1e-6


class Domain(NamedTuple):
    """The occurrences of a group that have one answer."""

    answer: str
    size: Total
    synesthetic: Total
    sampled: int
    share: Interval | None
    """The synesthetic part of it."""
    share_errors: Total
    """With the linearised errors of that share, for its correlation with another."""
    answer_share: Interval | None
    """Its part of the occurrences that the question applies to."""


class QuestionSurvey:
    """One question's answers beside a survey. Its arrays have an entry for each of that's uses."""

    def __init__(
        self, survey: Survey, question: FurtherQuestion, asked: Mapping[int, Outcome]
    ) -> None:
        """`asked` gives the question's outcomes by use. Usages follow the survey's lexicon."""
        self.survey, self.question = survey, question
        main, size = survey.estimator.answers, len(survey.use_ids)
        originals, senses = np.zeros(size, int), list(Modality)
        originals[survey.use_of] = survey.occurrences.originals
        usages, shares = np.full(size, -1), np.zeros((size, len(question.answers)))
        self.answer: Integers = np.full(size, -1)
        """The position of its decided answer, if it has one and the question applies."""
        for n, use_id, decided in survey.decisions():
            usage = usage_of(decided, senses[originals[n]])
            if not question.applies(usage):
                continue
            usages[n], outcome = _USAGES[usage], asked.get(use_id)
            if outcome and outcome.answer:
                self.answer[n] = question.answers.index(outcome.answer)
                shares[n, self.answer[n]] = 1
            elif outcome and len(outcome.votes) > 1:
                votes = Counter[str](outcome.votes)
                shares[n] = [votes[answer] / votes.total() for answer in question.answers]
        self._applies, self._synesthetic = usages >= 0, usages == _USAGES[Usage.SYNESTHETIC]
        self._undecided = self._applies & (self.answer < 0)
        self._unanswered = self._applies & ~shares.any(axis=1)

        design = survey.estimator.design
        for alike in (usages == code for code in _USAGES.values()):
            mean = (design.kept + design.received)[alike] @ shares[alike] + _LEAST_SHARE
            shares[alike & self._unanswered] = (mean / mean.sum()).clip(
                _LEAST_SHARE, 1 - _LEAST_SHARE
            )
        answers = Answers(main.decided & ~self._undecided, self._undecided, shares)
        self._estimator = Estimator(design, answers, survey.estimator.unaskable)

    def lacking(
        self, group: Integers, disputes: bool = False, only_transfers: bool = False
    ) -> float:
        """The share of what it applies to that has no answer, or with `disputes` no decision.

        Synesthetic uses are judged apart from the rest, among which a gap in them would be lost.
        """
        uses, weights = self.survey.use_of[group], self.survey.weights(group)
        gaps = (self._undecided if disputes else self._unanswered)[uses]
        kinds = [self._synesthetic[uses], (self._applies & ~self._synesthetic)[uses]]
        return max(
            float(weights @ (gaps & kind) / max(weights @ kind, _LEAST_SHARE))
            for kind in kinds[: 1 if only_transfers else 2]
        )

    def check(self, group: Integers, disputes: bool = False, only_transfers: bool = False) -> None:
        if (share := self.lacking(group, disputes, only_transfers)) > MOST_UNSAMPLED:
            name = self.question.name
            raise SynesthError(
                f"The question {name} has no {'decision' if disputes else 'answer'} on {share:.0%} of "
                "the synesthetic uses, or of the others, that it applies to. Those may be unlike the "
                f"rest. Run `{self.advice}`, and then `pull`{' and `adjudicate`' * disputes}."
            )

    @property
    def advice(self) -> str:
        return f"synesth-corpus ask-again --question {self.question.name}"

    def domains(self, group: Integers, targets: Flags | bool = True) -> Iterator[Domain]:
        """One for each answer. `targets` are as for `Survey.total`."""
        survey, question = self.survey, self.question
        uses, first, copies = np.unique(survey.use_of[group], return_index=True, return_counts=True)
        decided = survey.decided[group][first]
        counts = (survey.transfers(group) * targets).sum(axis=1)[first] > 0
        # What is undecided may be of either kind, unless the question is asked of only one.
        may_count = question.applies(Usage.SYNESTHETIC)
        may_not = question.when != (Usage.SYNESTHETIC,) or targets is not True
        anything = np.ones(len(uses), bool)
        kinds = np.where(decided, counts, may_count), np.where(decided, ~counts, may_not), anything
        is_covered = self.lacking(group) <= MOST_UNSAMPLED
        drawn = self._estimator.design.received[uses] > 0
        for position, own in enumerate(np.eye(len(question.answers), dtype=bool)):
            tables = [*(np.outer(kind, own) for kind in kinds), np.outer(anything, ~own)]
            totals = self._estimator.totals(uses, copies.astype(float), tables)
            part, rest, size, others = (
                t if is_covered else replace(t, estimate=None) for t in totals
            )
            sampled = int((drawn & (self.answer[uses] == position)).sum()) if size.sampled else 0
            # A share of a handful of sampled items says nothing.
            is_thin = size.sampled >= FEWEST_SAMPLED > sampled and may_count and may_not
            share = None if is_thin else _share(part, rest)
            errors: Floats = part.errors - (share.value if share else 0) * size.errors
            yield Domain(
                *(question.answers[position], size, part, sampled),
                *(share, replace(part, errors=errors), _share(size, others)),
            )

    def of_answer(self, answer: str) -> Survey:
        """The survey in which only the uses with that answer are transfers. The weights stay."""
        survey, main = copy(self.survey), self.survey.estimator
        has_it = self.answer == self.question.answers.index(answer)
        # One that may yet have that answer widens the intervals, as an unanswered one does.
        known = main.answers.decided & ~(self._undecided & self._synesthetic)
        answers = Answers(known, np.zeros_like(known), main.answers.senses * has_it[:, None])
        survey.estimator = Estimator(main.design, answers, main.unaskable)
        return survey


def _share(part: Total, rest: Total) -> Interval | None:
    if not (part.estimate and rest.estimate and part.estimate.value + rest.estimate.value):
        return None
    if not (part.estimate.high and rest.estimate.high):
        return Interval(*[float(bool(part.estimate.high))] * 3)
    # With no sample the two intervals are bounds, and the share is least where they are opposed.
    is_sampled = part.errors.any() or rest.errors.any()
    return intervals.part_of(
        part.estimate, rest.estimate, part.correlation(rest) if is_sampled else -1
    )
