"""Where the user's decks and history are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, or `SCORER_HOME` if that is set. It may not exist yet."""
    chosen = os.environ.get("SCORER_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("tabletop-scorer", appauthor=False)
