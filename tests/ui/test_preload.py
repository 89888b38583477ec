"""Each test has a process of its own, since what matters is what has been imported."""

import subprocess
import sys

from scorer.games import GAMES

READERS = {game.model_module for game in GAMES.values()}


def printed_by(script):
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_the_first_screen_is_drawn_without_the_readers():
    loaded = printed_by("""
import sys
from streamlit.testing.v1 import AppTest
from scorer.ui.runtime import bridge
bridge.show = lambda markup, **_: print(*markup)
assert not AppTest.from_string("from scorer.ui.page import show; show()", default_timeout=120).run().exception
print(*sys.modules)
""")
    assert "Try" in loaded and not loaded & READERS


def test_the_readers_are_loaded_in_the_background():
    loaded = printed_by("""
import sys, threading
from scorer.ui import page, preload
done, warm_up = threading.Event(), preload.warm_up
preload.warm_up = lambda first: (warm_up(first), done.set())
page.at_start()
assert done.wait(120)
print(*sys.modules)
""")
    assert loaded >= READERS


def test_after_the_warm_up_reading_and_teaching_import_no_more_of_scipy_or_skimage():
    late = printed_by("""
import sys
from scorer import read_photo, teach_photo
from scorer.bundled import samples_folder
from scorer.ui import preload
preload.warm_up()
before = set(sys.modules)
for name in ("cards-1.jpg", "garden-2.jpg", "dandelions-2.jpg"):
    teach_photo(samples_folder() / name)
read_photo(samples_folder() / "garden-1.jpg", "strawberry-sunset")
read_photo(samples_folder() / "dandelions-1.jpg", "dandelions")
print(*set(sys.modules) - before)
""")
    assert not {name for name in late if name.partition(".")[0] in ("scipy", "skimage")}
