import os
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings

from scorer.cli import main

Outcome = namedtuple("Outcome", "status out err")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_xdist_setupnodes():
    """Each worker has one core. They inherit this, and so do the servers and commands that they start."""
    os.environ.update(dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], "1"))


@pytest.fixture(scope="session")
def new_home(tmp_path_factory, worker_id):
    """Makes a data folder. All share what is worked out from the bundled deck, which takes seconds in each process."""
    run = tmp_path_factory.getbasetemp()
    cache = (run if worker_id == "master" else run.parent) / "cache"
    cache.mkdir(exist_ok=True)

    def make():
        home = tmp_path_factory.mktemp("home")
        with suppress(OSError):  # Windows lets few users make links
            (home / "cache").symlink_to(cache)
        return home

    return make


@pytest.fixture(scope="session", autouse=True)
def session_home(new_home):
    """Keep fixtures wider than one test out of the user's data folder too."""
    os.environ["SCORER_HOME"] = str(new_home())


@pytest.fixture(autouse=True)
def scorer_home(session_home, new_home, monkeypatch):
    """A data folder for each test, with no game and no deck."""
    home = new_home()
    monkeypatch.setenv("SCORER_HOME", str(home))
    return home


@pytest.fixture
def fixtures():
    """A file of each format version ever released. None may be changed or removed."""
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def command(capsys):
    """Runs `scorer` in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def phone(scorer_home):
    """Opens the page without a browser, by default on one and the same game."""
    from tests.phones import Phone

    return lambda **where: Phone(scorer_home, **where)
