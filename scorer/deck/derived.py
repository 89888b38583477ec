"""A disposable cache of the arrays that readers work out from lessons."""

import hashlib
import io
import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from scorer.deck.format import DamagedError, unpacking
from scorer.errors import InputError
from scorer.files import sweep_unfinished, write_atomically

Arrays = dict[str, NDArray[Any]]

_MEMORY_BYTES = 256_000_000
_remembered = LRUCache[Path, Arrays](_MEMORY_BYTES, getsizeof=lambda arrays: sum(one.nbytes for one in arrays.values()))
_lock = threading.Lock()


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def cached(
    folder: Path, fingerprint: str, key: str, compute: Callable[[], Mapping[str, NDArray[Any]]], again: bool
) -> Arrays:
    """The arrays for one lesson's content under `key`: from memory, else from `folder`, else computed."""
    path = folder / f"{fingerprint}-{_hashed(key)}.npz"
    with _lock:
        if path in _remembered and not again:
            return dict(_remembered[path])
    arrays = None if again else _load(path)
    if arrays is None:
        arrays = {name: np.asarray(array) for name, array in compute().items()}
        _save(path, arrays)
    with _lock, suppress(ValueError):  # raised for what is larger than the whole cache
        _remembered[path] = arrays
    return dict(arrays)


def prune(folder: Path, fingerprints: Collection[str], keys: Collection[str] = ()) -> None:
    """Delete all but what was worked out from the lessons with these `fingerprints`, or under one of these `keys`."""
    sweep_unfinished(folder)
    spared = {*fingerprints, *map(_hashed, keys)}
    with suppress(OSError):
        for path in folder.glob(f"{'[0-9a-f]' * 24}-{'[0-9a-f]' * 16}.npz"):
            if spared.isdisjoint(path.stem.split("-")):
                path.unlink()


def _load(path: Path) -> Arrays | None:
    try:
        with unpacking(path) as container:
            return {
                name.removesuffix(".npy"): np.load(io.BytesIO(container.read(name)), allow_pickle=False)
                for name in container.namelist()
            }
    except (OSError, DamagedError):
        return None


def _save(path: Path, arrays: Arrays) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    with suppress(InputError):  # a read-only deck still reads, only more slowly
        write_atomically(path, buffer.getvalue(), durable=False)
