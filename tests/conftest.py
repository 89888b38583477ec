import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Keep fixtures wider than one test out of the user's data folder too."""
    os.environ["SCORER_HOME"] = str(tmp_path_factory.mktemp("session-home"))


@pytest.fixture(autouse=True)
def scorer_home(session_home, tmp_path_factory, monkeypatch):
    """An empty data folder for each test."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SCORER_HOME", str(home))
    return home


@pytest.fixture
def fixtures():
    """A file of each format version ever released. None may be changed or removed."""
    return Path(__file__).parent / "fixtures"
