"""Every model that has a name of ours. `interface.py` says how to add one."""

from importlib import import_module

from ..files.errors import SynesthError
from .interface import BuiltIn, Learner

HEAD_START, SIEVE, QUICK, DETECTOR = "untrained", "sieve", "quick", "detector"

MODELS = {
    HEAD_START: ".quick.model:HeadStart",
    SIEVE: ".sieve.model:Sieve",
    QUICK: ".quick.model:QuickModel",
    DETECTOR: ".detector.model:DetectorModel",
    "er": ".experiments.realization.model:EnsembleModel",
    "r-spv": ".experiments.realization.model:EnsembleModel",
    "melbert": ".experiments.realization.model:EnsembleModel",
}


def built_in(name: str) -> type[BuiltIn] | None:
    found = _class_of(name)
    return found if found and issubclass(found, BuiltIn) else None


def learner(kind: str) -> type[Learner]:
    found = _class_of(kind)
    if not (found and issubclass(found, Learner)):
        raise SynesthError(
            f"{kind!r} is no choice of architecture. Use one of: {', '.join(learners())}."
        )
    return found


def learners() -> list[str]:
    return [name for name in MODELS if not built_in(name)]


def _class_of(name: str) -> type | None:
    if name not in MODELS:
        return None
    module, _, attribute = MODELS[name].partition(":")
    found: type = getattr(import_module(module, __package__), attribute)
    return found
