"""What the server holds for browsers stays bounded."""

import os
import tracemalloc

import pytest

from scorer.errors import InputError
from scorer.ui.runtime import media, uploads

PHOTO = 4_000_000  # bytes, as a phone's 12 MP JPEG


@pytest.fixture
def held():
    """The bytes that Python has taken and not given back since the test began."""
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()


def test_an_upload_is_taken_once():
    id = uploads.put("a.jpg", b"photo")
    assert uploads.take(id) == ("a.jpg", b"photo")
    with pytest.raises(InputError, match="choose it again"):
        uploads.take(id)


def test_fifty_photos_wait_outside_memory_and_leave_nothing_behind(held):
    ids = [uploads.put(f"{number}.jpg", bytes([number]) * PHOTO) for number in range(50)]
    assert held() < 8 * PHOTO
    assert all(uploads.take(id).data == bytes([number]) * PHOTO for number, id in enumerate(ids))
    assert held() < PHOTO


@pytest.mark.parametrize(("limit", "value"), [("_MOST_WAITING", 9), ("_ABANDONED_AFTER", 1800)])
def test_an_abandoned_upload_gives_way(monkeypatch, limit, value):
    old = uploads.put("old.jpg", b"12345")
    later = uploads.monotonic() + 1801
    monkeypatch.setattr(uploads, "monotonic", lambda: later)
    monkeypatch.setattr(uploads, limit, value)
    assert uploads.take(uploads.put("new.jpg", b"12345")).name == "new.jpg"
    with pytest.raises(InputError):
        uploads.take(old)


def test_pictures_give_way_except_those_that_are_still_drawn(held):
    on_show = b"drawn after every tap"
    first = media.picture_url(os.urandom(PHOTO))
    for _ in range(50):
        address = media.picture_url(on_show)
        media.picture_url(os.urandom(PHOTO))
    assert held() < 10 * PHOTO
    assert [media._pictures.get(one.removeprefix("picture/")) for one in (address, first)] == [on_show, None]
