"""Figures in words. An undefined one is a dash, never 0."""

from collections.abc import Sequence

UNDEFINED = "–"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return " ".join(names[:most]) + more


def decimal(value: float | None, places: int = 3) -> str:
    return UNDEFINED if value is None else f"{value:z,.{places}f}"


def percent(share: float | None) -> str:
    return UNDEFINED if share is None else f"{share:z.1%}"


def share(part: float, whole: float) -> str:
    return percent(part / whole if whole else None)


def plain(value: object) -> str:
    """On one line, and with separators if it is a number."""
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else decimal(value, 1)
    return "" if value is None else str(value).replace("\n", " ").replace("\t", " ")
