"""The exceptions for what a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum


class SynesthError(Exception):
    """Says what is wrong, where, and how to mend it. The command line prints it as it is.

    Another front can word it anew from its `cause` and `facts`, where it has them.
    """

    def __init__(self, *message: object, cause: StrEnum | None = None, **facts: object) -> None:
        super().__init__(*message)
        self.cause, self.facts = cause, facts


class ChangedError(SynesthError):
    """What was to be changed is no longer as the caller saw it, so nothing was stored."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where`, such as a file or a line, before the message of an error raised within."""
    try:
        yield
    except SynesthError as error:
        raise SynesthError(f"{where}: {error}", cause=error.cause, **error.facts) from None


@contextmanager
def because(cause: StrEnum, **facts: object) -> Iterator[None]:
    """Give a cause to an error raised within. Its message so far is kept as the fact `details`."""
    try:
        yield
    except SynesthError as error:
        error.cause, error.facts = cause, facts | {"details": str(error)}
        raise
