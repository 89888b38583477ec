"""How a reader uses threads: two gardens at a time, and one thread only for BLAS.

The readers multiply many small matrices. Between two of them BLAS's idle threads spin, which gains nothing and on a
busy machine costs several times the work itself.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice
from typing import TypeVar

import cv2  # noqa: F401  Each of these two brings a BLAS of its own, and only one that is loaded can be limited.
import scipy.special  # noqa: F401
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")
_WORKERS = 2  # more would only wait for the interpreter's lock, and each needs its own copy of the networks
_limiting = threading.Lock()


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`work` on each of `items`, in their order. It starts while later items are still being made."""
    rest = iter(items)
    first = list(islice(rest, 2))
    if len(first) < 2:
        return list(map(work, first))
    with ThreadPoolExecutor(_WORKERS) as pool:
        return list(pool.map(work, chain(first, rest)))


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()  # the search takes milliseconds


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """A context or a decorator, within which BLAS has one thread.

    The setting belongs to the whole process, the page reads in several threads at once, and threadpoolctl lets only
    the thread that changed it change it back. So one caller sets and restores it, and those who come meanwhile share
    its limit while it lasts. Nobody waits, and nobody takes that limit for the program's own setting.
    """
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()
