"""Getting the readers ready while the table is being photographed, so that the first photo is as quick as any."""

import threading
from contextlib import suppress

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.errors import InputError
from scorer.ui.games.registry import page_games
from scorer.vision.photo.decode import open_photo


def start() -> None:
    threading.Thread(target=warm_up, daemon=True).start()


def warm_up() -> None:
    for game in page_games().values():
        for path in sorted(samples_folder().glob(game.samples))[:1]:
            with suppress(InputError):  # the page says it if it happens to the player's photo too
                game.definition.reader.read(open_photo(path), Shelf().current())
