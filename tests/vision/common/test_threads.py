import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import GAMES
from scorer.play.model import model_of
from scorer.vision.common.network import run_network
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.common.threads import in_parallel, one_blas_thread
from scorer.vision.photo.decode import Photo


def blas_threads():
    return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}


@pytest.fixture
def two_threads():
    """The calling program's own setting. It is made in a thread that ends, so that any other may then change it."""

    def elsewhere(work):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()

    limit = elsewhere(lambda: threadpool_limits(2, "blas"))
    if blas_threads() == {2}:
        yield
    else:
        pytest.skip("this BLAS has no thread pool for the whole process")
    elsewhere(limit.restore_original_limits)


def test_the_limit_nests_and_is_lifted_after_an_error(two_threads):
    with pytest.raises(KeyError), one_blas_thread():
        with one_blas_thread():
            assert blas_threads() == {1}
        assert blas_threads() == {1}
        raise KeyError
    assert blas_threads() == {2}


@pytest.mark.parametrize("first_out", [0, 1])
def test_overlapping_readers_leave_the_setting_as_it_was(first_out, two_threads):
    inside, leave = threading.Semaphore(0), [threading.Event(), threading.Event()]

    @one_blas_thread()
    def read(number):
        inside.release()
        leave[number].wait(10)

    with ThreadPoolExecutor(2) as pool:
        readers = []
        for number in range(2):
            readers.append(pool.submit(read, number))
            assert inside.acquire(timeout=10)
        assert blas_threads() == {1}
        for number in (first_out, 1 - first_out):
            leave[number].set()
            readers[number].result()
        assert blas_threads() == {2}


@pytest.mark.parametrize("game", ["strawberry-sunset", "dandelions"])
def test_a_photo_is_read_with_one_thread(game, tmp_path, monkeypatch, two_threads):
    def refuse(*_):
        raise InputError(f"threads: {blas_threads()}")

    monkeypatch.setattr(Pyramid, "__init__", refuse)
    with pytest.raises(InputError, match=r"threads: \{1\}"):
        model_of(GAMES[game]).read(Photo(np.zeros((64, 64, 3), np.uint8)), Deck(tmp_path), False)
    assert blas_threads() == {2}


def test_parallel_work_overlaps_and_keeps_its_order():
    second_done = threading.Event()

    def work(number):
        if number == 0:
            assert second_done.wait(10)
        second_done.set()
        return -number

    assert in_parallel(work, iter(range(5))) == [0, -1, -2, -3, -4]
    assert in_parallel(work, []) == []


def test_a_refusal_in_parallel_work_reaches_the_caller():
    def work(number):
        if number:
            raise InputError("no garden")

    with pytest.raises(InputError, match="no garden"):
        in_parallel(work, range(3))


def test_threads_that_share_a_network_get_their_own_answers():
    batches = np.random.default_rng(0).normal(size=(12, 5, 40, 40, 3))

    def read(pictures):
        return run_network("dandelions-numbers", pictures, 2)

    np.testing.assert_allclose(in_parallel(read, batches), list(map(read, batches)), atol=1e-4)
