"""Searching many files on several cores, in order and in flat memory."""

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import dataclass, field

from .errors import SynesthError
from .matching import Matcher, SearchedDocument
from .readers import READERS
from .readers.base import Block
from .survey import CorpusFile

_BATCH_CHARACTERS = 400_000
# Below this size, starting other processes costs more than they save.
_PARALLEL_BYTES = 4_000_000
# One process stores what the others find, and more than this would only wait for it.
_MAX_WORKERS = 4


@dataclass
class Batch:
    """Consecutive documents of one file, or the error that ended it. Each file gives one or more."""

    file: int
    bytes_read: int = 0
    documents: list[SearchedDocument] = field(default_factory=list)
    error: str | None = None


def scan(files: list[CorpusFile], matcher: Matcher) -> Generator[Batch, None, None]:
    broken: set[int] = set()
    jobs = (
        (batch, file.reader.name, blocks, matcher)
        for number, file in enumerate(files)
        for batch, blocks in _batches(number, file, broken)
    )
    small = sum(file.source.size for file in files) < _PARALLEL_BYTES
    for batch in (_search(*job) for job in jobs) if small else _in_parallel(jobs):
        if batch.error:
            broken.add(batch.file)
        yield batch


def _batches(
    number: int, file: CorpusFile, broken: set[int]
) -> Iterator[tuple[Batch, list[Block]]]:
    blocks: list[Block] = []
    size, block = 0, None
    try:
        for block, bytes_read in file.source.blocks(file.reader, file.codec):
            blocks.append(block)
            size += len(block.text)
            if size >= _BATCH_CHARACTERS:
                yield Batch(number, bytes_read), blocks
                blocks, size = [], 0
                if number in broken:
                    return
        if block is None:
            raise SynesthError(
                f"it holds no document in the {file.reader.name} format. Check the file and --format."
            )
    except SynesthError as error:
        yield Batch(number, error=str(error)), blocks
    else:
        yield Batch(number, file.source.size), blocks


def _search(batch: Batch, format: str, blocks: list[Block], matcher: Matcher) -> Batch:
    parse = READERS[format].parse
    try:
        batch.documents = [matcher.search(parse(block), block.line) for block in blocks]
    except SynesthError as error:
        batch.error = str(error)
    return batch


def _in_parallel(jobs: Iterator[tuple[Batch, str, list[Block], Matcher]]) -> Iterator[Batch]:
    # Unlike multiprocessing, loky needs no `__main__` guard in a user's script or notebook.
    from loky import ProcessPoolExecutor

    workers = min(os.cpu_count() or 1, _MAX_WORKERS)
    running: deque[Future[Batch]] = deque()
    executor = ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=(os.getpid(),))
    try:
        for job in jobs:
            running.append(executor.submit(_search, *job))
            if len(running) > 3 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor:
        raise SynesthError(
            "A worker process was ended, perhaps for lack of memory. The files read so far are "
            "stored: run the command again to finish."
        ) from None
    finally:
        executor.shutdown(kill_workers=bool(running))


def _prepare_worker(parent: int) -> None:
    import gc
    import signal
    import threading
    import time

    import psutil

    def end_with_parent() -> None:
        # It may have ended already, or stay a zombie while its own parent waits on our pipes.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    # Ctrl-C is the parent's to handle, and a parent that is killed cannot say goodbye.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    # Parsing makes millions of lists and no cycles.
    gc.disable()
