"""The exceptions for what a user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class SynesthError(Exception):
    """Says what is wrong, where, and how to mend it. The command line prints it as it is."""


class ChangedError(SynesthError):
    """What was to be changed is no longer as the caller saw it, so nothing was stored."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where`, such as a file or a line, before the message of an error raised within."""
    try:
        yield
    except SynesthError as error:
        raise SynesthError(f"{where}: {error}") from None
