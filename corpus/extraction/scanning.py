"""Searching many files on several cores, in order and in flat memory."""

import gc
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

from ...files.errors import SynesthError
from ...files.worker import is_worker, serve, using_workers
from ..readers import readers_for
from ..readers.base import Block
from .matching import Matcher, SearchedDocument
from .survey import CorpusFile

_BATCH_CHARACTERS = 400_000
# A worker reads a file up to this size by itself, which spares sending it the text.
_WHOLE_FILE_BYTES = 4_000_000
# Below this size, starting other processes costs more than they save.
_PARALLEL_BYTES = 12_000_000
# One process stores what the workers find, and cannot keep up with more of them.
_MAX_WORKERS = 4
_JOBS_AHEAD = 14

_worker_matcher: Matcher


@dataclass
class SearchedBatch:
    """Consecutive documents of one file, or the error that ended it. Each file gives one or more."""

    file: int
    bytes_read: int = 0
    documents: list[SearchedDocument] = field(default_factory=list)
    error: str | None = None
    last: bool = False
    note: str = ""
    """What the reader says of how it read the file."""
    cause: StrEnum | None = None


@dataclass(frozen=True)
class _Job:
    batch: SearchedBatch
    format: str
    blocks: Callable[[], Iterable[Block]]

    def search(self, matcher: Matcher) -> SearchedBatch:
        parse = readers_for(matcher.language)[self.format].parse
        try:
            for block in self.blocks():
                self.batch.documents.append(matcher.search(parse(block), block.line))
                self.batch.note = block.note
        except SynesthError as error:
            self.batch.documents, self.batch.error = [], str(error)
            self.batch.cause = error.cause
        return self.batch


def scan(files: list[CorpusFile], matcher: Matcher) -> Generator[SearchedBatch, None, None]:
    broken: set[int] = set()
    jobs = (job for number, file in enumerate(files) for job in _jobs(number, file, broken))
    alone = sum(file.source.size for file in files) < _PARALLEL_BYTES or is_worker()
    for batch in (job.search(matcher) for job in jobs) if alone else _in_parallel(jobs, matcher):
        if batch.error:
            broken.add(batch.file)
        yield batch


def _jobs(number: int, file: CorpusFile, broken: set[int]) -> Iterator[_Job]:
    format, whole = file.reader.name, SearchedBatch(number, file.source.size, last=True)
    if file.source.plain and file.source.size <= _WHOLE_FILE_BYTES and not file.reader.binary:
        yield _Job(whole, format, partial(_all_blocks, file))
        return
    blocks: list[Block] = []
    size = 0
    try:
        for block, bytes_read in file.source.blocks(file.reader, file.codec):
            blocks.append(block)
            size += len(block.text)
            if size >= _BATCH_CHARACTERS:
                yield _Job(SearchedBatch(number, bytes_read), format, blocks.copy)
                blocks, size = [], 0
                if number in broken:
                    return
    except SynesthError as error:
        whole.error, whole.cause = str(error), error.cause
    yield _Job(whole, format, blocks.copy)


def _all_blocks(file: CorpusFile) -> Iterator[Block]:
    return (block for block, _ in file.source.blocks(file.reader, file.codec))


def _in_parallel(jobs: Iterator[_Job], matcher: Matcher) -> Iterator[SearchedBatch]:
    from loky import ProcessPoolExecutor

    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    running: deque[Future[SearchedBatch]] = deque()
    with using_workers():
        executor = ProcessPoolExecutor(
            workers, initializer=_prepare_worker, initargs=(os.getpid(), matcher)
        )
        try:
            for job in jobs:
                running.append(executor.submit(_search_in_worker, job))
                if len(running) > _JOBS_AHEAD:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            executor.shutdown(kill_workers=bool(running))


def _search_in_worker(job: _Job) -> SearchedBatch:
    return job.search(_worker_matcher)


def _prepare_worker(parent: int, matcher: Matcher) -> None:
    global _worker_matcher
    _worker_matcher = matcher
    serve(parent)
    # Parsing makes millions of lists and no cycles, so collecting would only waste time.
    gc.disable()
