"""The names under which annotators appear outside the project."""

import re
from collections.abc import Iterable
from itertools import count

_PSEUDONYM = re.compile(r"annotator-\d+")


def assign_pseudonyms(names: Iterable[str]) -> dict[str, str]:
    """Number people in the order given, so that a newcomer changes nobody's pseudonym.

    A hash of the name would not do: anyone could try the names of the lab's students. Someone who
    came in under a pseudonym keeps it if it is free.
    """
    assigned: dict[str, str] = {}
    for name in dict.fromkeys(names):
        taken = set(assigned.values())
        free = next(f"annotator-{n}" for n in count(1) if f"annotator-{n}" not in taken)
        assigned[name] = name if _PSEUDONYM.fullmatch(name) and name not in taken else free
    return assigned
