"""A command's pulls that it has yet to report, which it must do even if it then fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

# Not `Pull` itself, whose module is slow to import: every command loads this one.
_Pull = TypeVar("_Pull")
_PULLS: ContextVar[list[Any]] = ContextVar("pulls")


@contextmanager
def gathered() -> Iterator[list[Any]]:
    token = _PULLS.set(pulls := list[Any]())
    try:
        yield pulls
    finally:
        _PULLS.reset(token)


def note(pull: _Pull) -> _Pull:
    _PULLS.get([]).append(pull)
    return pull


def mark_told(pull: object) -> None:
    pulls = _PULLS.get([])
    pulls[:] = [other for other in pulls if other is not pull]
