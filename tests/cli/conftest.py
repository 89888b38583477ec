import shutil

import pytest

from scorer.bundled import samples_folder


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def samples(tmp_path):
    """The samples, in the current folder."""
    shutil.copytree(samples_folder(), tmp_path, dirs_exist_ok=True)
