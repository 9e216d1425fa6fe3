"""Letting the public API's arguments be written as people write them."""

import inspect
import os.path
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def lenient(function: Callable[P, R]) -> Callable[P, R]:
    """Take `~` in every path, and one value where the annotation asks for several."""
    signature = inspect.signature(function)
    kinds = {name: str(parameter.annotation) for name, parameter in signature.parameters.items()}

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        given = signature.bind(*args, **kwargs)
        for name, value in given.arguments.items():
            given.arguments[name] = _as_meant(value, kinds[name])
        return function(*given.args, **given.kwargs)

    return call


def _as_meant(value: Any, kind: str) -> Any:
    if ("Sequence[" in kind or "Iterable[" in kind) and isinstance(value, str | Path | int):
        value = [value] if value != "" else []
    return _at_home(value) if "Path" in kind else value


def _at_home(value: Any) -> Any:
    if isinstance(value, str | Path):
        # Not Path.expanduser, which raises on a name such as Excel's ~$words.xlsx.
        return type(value)(os.path.expanduser(value))  # noqa: PTH111
    return list(map(_at_home, value)) if isinstance(value, Iterable) else value
