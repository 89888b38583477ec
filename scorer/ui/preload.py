"""Getting the readers ready while the table is being photographed, so that the first photo is as quick as any."""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.errors import InputError
from scorer.games import GAMES
from scorer.play import Play
from scorer.ui.games.registry import game_pages
from scorer.ui.state.activity import IMPORTING
from scorer.vision.photo.decode import open_photo

_LAZY_SCIPY = ("scipy.optimize",)  # what the readers reach through `import scipy`, which loads it at its first use


def warm_up(first: Callable[[], None] = lambda: None) -> None:
    """Import the readers, then read a sample of each game, which loads the networks and the current deck.

    No tap is carried out before `first` is.
    """
    with IMPORTING:
        for module in (*(game.model_module for game in GAMES.values()), *_LAZY_SCIPY):
            import_module(module)
        _load_lazy_skimage()
        first()
    for page in game_pages().values():
        for path in sorted(samples_folder().glob(page.samples))[:1]:
            with suppress(InputError):  # the page says it if it happens to the player's photo too
                Play.from_photos([open_photo(path)], Shelf().current()).readings()


def _load_lazy_skimage() -> None:
    """scikit-image's packages load each function at its first use, and a sample does not use them all."""
    for name, package in list(sys.modules.items()):
        if name.startswith("skimage.") and name.count(".") == 1:
            for attribute in getattr(package, "__all__", ()):
                getattr(package, attribute, None)
