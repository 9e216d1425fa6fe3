"""Whether a new model takes the current one's place."""

from collections.abc import Sequence
from typing import NamedTuple

from ..corpus.errors import SynesthError
from ..corpus.progress import Progress, silent
from ..corpus.scheme import Usage, usage_of
from .metrics.scoring import Labelled
from .store import Description
from .trained import TrainedModel

# Below this, a single item can move average precision by more than models differ.
MIN_SYNESTHETIC = 10


class Verdict(NamedTuple):
    adopted: bool
    reason: str


def compare(
    new: TrainedModel,
    current: TrainedModel,
    decided: Sequence[Labelled],
    progress: Progress = silent,
) -> Verdict:
    """Both are scored afresh on the same items, since the held-out set grows with each round."""
    if current.description.synesthetic and not new.description.synesthetic:
        return Verdict(False, f"It has seen no synesthetic use, and {current.name} has.")
    items = [
        (o, answer)
        for o, answer in decided
        if o.held_out and not any(model.description.has_seen(o.text) for model in (new, current))
    ]
    positives = count_synesthetic(items)
    if positives < MIN_SYNESTHETIC:
        few = (
            f"The held-out sentences have too few synesthetic uses to compare it with "
            f"{current.name} ({positives}, where {MIN_SYNESTHETIC} are needed)"
        )
        if _is_a_safe_successor(new.description, current.description):
            return Verdict(True, f"{few}, so the newer wins.")
        return Verdict(False, f"{few}, and it is not simply that model with more labels.")
    ours = new.scores(items, progress).average_precision or 0.0
    try:
        theirs = current.scores(items, progress).average_precision or 0.0
    except SynesthError as error:
        return Verdict(False, f"It could not be compared with {current.name}: {error}")
    return Verdict(
        ours >= theirs,
        f"Its average precision is {ours:.3f}, against {theirs:.3f} for {current.name}, on the same "
        f"{len(items):,} held-out occurrences ({positives:,} synesthetic).",
    )


def count_synesthetic(items: Sequence[Labelled]) -> int:
    return sum(usage_of(answer, o.original) is Usage.SYNESTHETIC for o, answer in items)


def _is_a_safe_successor(new: Description, current: Description) -> bool:
    """With no evidence, more labels for the same kind of model are the one thing to trust."""
    alike = (new.kind, new.encoder) == (current.kind, current.encoder)
    return alike and len(new.trained_on) >= len(current.trained_on)
