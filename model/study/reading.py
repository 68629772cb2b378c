"""Reading a corpus's pages into a table on every core, since that is most of a study's time."""

import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from itertools import batched
from multiprocessing import get_context
from pathlib import Path

from model.corpus import Row
from model.training.page_table import PageTable, table_of
from model.url_model import UrlModel

_BATCH = 100
# The process that unpacks the pages cannot feed more.
_MOST_WORKERS = 8
_url_model = cache(UrlModel.load)


def read_table(rows: Iterable[Row], bundle: Path) -> PageTable:
    """As `table_of` gives it, with the URL model in `bundle`."""
    batches = batched(rows, _BATCH)
    # Here, so that a few pages start no process, and a damaged bundle is reported once.
    tables = [table_of(next(batches, ()), UrlModel.load(bundle)), *_read_apart(batches, bundle)]
    # In pairs, or the first rows would be copied once for every batch.
    while len(tables) > 1:
        tables = [first.plus(*second) if second else first for first, *second in batched(tables, 2)]
    return tables[0]


def _read_apart(batches: Iterable[Sequence[Row]], bundle: Path) -> Iterator[PageTable]:
    workers, waiting = min(os.cpu_count() or 1, _MOST_WORKERS), deque[Future[PageTable]]()
    ctrl_c = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, ctrl_c) as pool:
        # Not the pool's `map`, which would take the whole corpus into memory at once.
        for batch in batches:
            waiting.append(pool.submit(_read, batch, bundle))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _read(rows: Sequence[Row], bundle: Path) -> PageTable:
    return table_of(rows, _url_model(bundle))
