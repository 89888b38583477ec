"""`*.jpg` on Windows, whose shells leave it to the program."""

import glob
from argparse import Namespace
from pathlib import Path

from scorer.errors import InputError


def expand_wildcards(options: Namespace) -> None:
    """In every option that is a list of files."""
    for name, value in vars(options).items():
        if isinstance(value, list) and all(isinstance(one, Path) for one in value):
            setattr(options, name, [match for path in value for match in _matches(path)])


def _matches(path: Path) -> list[Path]:
    if not {"*", "?"} & set(str(path)) or path.exists():
        return [path]
    pattern = str(path).replace("[", "[[]")  # an ordinary letter on Windows
    if not (found := sorted(glob.glob(pattern), key=str.casefold)):
        raise InputError(f"No file matches {path}; check the name and the folder.")
    return list(map(Path, found))
