"""The decided examples in a prompt. They stay fixed, since any change makes every answer stale."""

from collections import Counter
from collections.abc import Sequence

from ...corpus.occurrences import text_hash, use_id
from ...corpus.scheme import usage_of
from ..metrics.scoring import Labelled


def choose_examples(
    candidates: Sequence[Labelled], wanted: int, earlier: Sequence[str] = ()
) -> list[Labelled]:
    """Those with the `earlier` ids, as long as they are decided. `candidates` has the best first.

    A set that is short is filled up only once it can be doubled or completed, so a young project
    changes its prompt a few times and not after every pull.
    """
    usable = {use_id(use): (use, answer) for use, answer in candidates if not use.held_out}
    chosen = [usable.pop(key) for key in earlier if key in usable][:wanted]
    possible = min(wanted, len(chosen) + len(usable))
    if len(chosen) < len(earlier) or possible >= min(wanted, 2 * len(chosen)):
        rest = list(usable.values())
        while len(chosen) < possible:
            met = Counter(trait for example in chosen for trait in _traits(example))
            novelty = [[met[trait] for trait in _traits(example)] for example in rest]
            chosen.append(rest.pop(novelty.index(min(novelty))))
    # In no order of answer, which a model would take for a pattern.
    return sorted(chosen, key=lambda example: text_hash(use_id(example[0])))


def _traits(example: Labelled) -> tuple[object, ...]:
    """What the examples should differ in, the most important first."""
    use, answer = example
    usage = usage_of(answer, use.original)
    return ("usage", usage), (usage, answer), ("word", use.word)
