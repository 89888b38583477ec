"""Reading and writing files so that nothing is lost and every failure is one sentence."""

import errno
import itertools
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from scorer.errors import InputError

SET_ASIDE = ".damaged"
_WINDOWS = sys.platform == "win32"
_SHARING_VIOLATIONS = 32, 33
_UNFINISHED = ".unfinished"
_ABANDONED_AFTER = 3600  # seconds; a younger unfinished file may belong to another process


def write_failure(path: Path, error: OSError) -> InputError:
    """The sentence for a failure to write `path`."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        advice = "the disk is full; free some space and try again"
    elif _held_open(path, error):
        advice = "another program has it open; close it there and try again"
    elif error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        advice = "its folder is read-only; allow writing there or choose another folder"
    elif error.errno in (errno.ENOTDIR, errno.EEXIST):
        advice = "a file stands where a folder should be; move that file or choose another folder"
    elif error.errno == errno.EISDIR:
        advice = "it is a folder; choose another name"
    else:
        advice = f"the system reports '{error.strerror or error}'; check the folder and try again"
    return InputError(f"{path} could not be saved because {advice}.")


def read_failure(path: Path, error: OSError) -> InputError:
    """The sentence for a failure to read `path`."""
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return InputError(f"{path} does not exist; check the name and the folder.")
    if path.is_dir() and error.errno == errno.EISDIR:
        return InputError(f"{path} is a folder; name the files in it instead.")
    if _held_open(path, error):
        return InputError(f"{path} cannot be read because another program has it open; close it there and try again.")
    return InputError(f"{path} cannot be read ({error.strerror or error}); check that you may open it.")


def _held_open(path: Path, error: OSError) -> bool:
    """Windows denies access to a file that is in use. Only some calls say why; the others leave it writable."""
    if not _WINDOWS or error.errno != errno.EACCES:
        return False
    return getattr(error, "winerror", None) in _SHARING_VIOLATIONS or (path.is_file() and os.access(path, os.W_OK))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn any failure of the disk inside the block into an InputError about `path`."""
    try:
        yield
    except OSError as error:
        raise write_failure(path, error) from error


def read_limited(path: Path, limit: int, what: str) -> bytes:
    """The bytes of `path`, refused unread beyond `limit`. `what` is a noun such as "photo"."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # zero for a pipe
            data = file.read(size or limit + 1) if size <= limit else b""
    except OSError as error:
        raise read_failure(path, error) from error
    if max(size, len(data)) > limit:
        raise too_large(str(path), limit, what)
    return data


def too_large(name: str, limit: int, what: str) -> InputError:
    """The sentence for a file of more than `limit` bytes."""
    return InputError(f"{name} is over the limit of {limit // 10**6} MB for a {what}; use a smaller file.")


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace `path`, making its folders, so that a kill at any moment leaves the old content or the new.

    `durable` also guards against a power cut, at the cost of waiting for the disk.
    """
    unfinished = unfinished_beside(path)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("xb") as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            os.replace(unfinished, path)
        finally:
            with suppress(OSError):
                unfinished.unlink()


def unfinished_beside(path: Path) -> Path:
    """A hidden, unused name in the folder of `path`, for work in progress."""
    return path.parent / f".{os.urandom(8).hex()}{_UNFINISHED}"


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A hidden folder to fill, which then becomes `folder` in one step. That must be missing or empty."""
    sweep_unfinished(folder.parent)
    staging = unfinished_beside(folder)
    try:
        with writing(folder):
            staging.mkdir(parents=True)
            yield staging
            if folder.exists():
                folder.rmdir()
            staging.rename(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def sweep_unfinished(folder: Path) -> None:
    """Delete the files and folders that killed writers left in `folder`."""
    with suppress(OSError):
        for path in folder.glob(f".{'[0-9a-f]' * 16}{_UNFINISHED}"):
            if time.time() - path.stat().st_mtime <= _ABANDONED_AFTER:
                continue
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()


def set_aside(path: Path) -> Path:
    """Rename a damaged file to NAME.damaged (then .damaged-2 and so on) and return the new path."""
    names = (f"{path.name}{SET_ASIDE}{f'-{count}' if count > 1 else ''}" for count in itertools.count(1))
    target = next(aside for aside in map(path.with_name, names) if not os.path.lexists(aside))
    with writing(target):
        path.rename(target)
    return target
