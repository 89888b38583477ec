"""A file that another Windows program holds open."""

import errno
import os

import pytest

from scorer import files
from scorer.errors import InputError


def denied(winerror):
    def refuse(*_):
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = winerror
        raise error

    return refuse


@pytest.mark.parametrize(
    ("windows", "winerror", "writable", "cause"),
    [
        (True, 32, True, "another program has it open"),
        (True, 5, True, "another program has it open"),  # what replacing an open file gives
        (True, 5, False, "read-only"),
        (False, None, True, "read-only"),
    ],
)
def test_saving_over_it_names_the_cause_and_keeps_it(tmp_path, monkeypatch, windows, winerror, writable, cause):
    path = tmp_path / "deck.zip"
    path.write_bytes(b"old")
    monkeypatch.setattr(files, "_WINDOWS", windows)
    monkeypatch.setattr(os, "replace", denied(winerror))
    monkeypatch.setattr(os, "access", lambda *_: writable)
    with pytest.raises(InputError, match=cause):
        files.write_atomically(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"old"]


def test_reading_it_names_the_cause(tmp_path, monkeypatch):
    (path := tmp_path / "photo.jpg").touch()
    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(type(path), "open", denied(None))
    with pytest.raises(InputError, match="another program has it open"):
        files.read_limited(path, 100, "photo")
