"""Printing: results to stdout, progress and notes to stderr."""

import dataclasses
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from ...corpus.progress import Progress

T = TypeVar("T")

# Corpus text and comments must not be able to steer the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str = "") -> None:
    print(_CONTROL.sub("\ufffd", text))


def note(text: str) -> None:
    print(_CONTROL.sub("\ufffd", text), file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False, default=_plain))


def show(result: T, as_json: bool, describe: Callable[[T], None]) -> None:
    (say_json if as_json else describe)(result)


def _plain(value: Any) -> object:
    return dataclasses.asdict(value) if dataclasses.is_dataclass(type(value)) else str(value)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return " ".join(names[:most]) + more


def width(text: str) -> int:
    """In terminal cells, of which a full-width character takes two."""
    from rich.cells import cell_len

    return cell_len(text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Never cut to the terminal's width: a figure or a link with its end missing is wrong."""
    body = list(rows)
    right = [
        any(isinstance(row[column], int | float) for row in body) for column in range(len(header))
    ]
    lines = [list(map(_cell, row)) for row in [header, *body]]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * size for size in widths])
    for line in lines:
        gaps = (" " * (size - width(cell)) for cell, size in zip(line, widths, strict=True))
        cells = (
            gap + c if flush else c + gap for c, gap, flush in zip(line, gaps, right, strict=True)
        )
        say("  ".join(cells).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.1f}"
    return "" if value is None else re.sub(r"[\n\t]", " ", str(value))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, such as in a log, one line for each task."""
    shown: list[str] = []

    def is_new(task: str) -> bool:
        if new := task not in shown[-1:]:
            shown.append(task)
        return new

    if not sys.stderr.isatty():
        yield lambda task, _done, _total: note(f"{task}…") if is_new(task) else None
        return

    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:

        def report(task: str, done: int, total: int) -> None:
            if is_new(task):
                for old in bar.task_ids:
                    bar.remove_task(old)
                bar.add_task(task, total=total or None)
            bar.update(bar.task_ids[0], completed=done)

        yield report
