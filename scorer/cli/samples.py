"""`scorer samples`"""

from argparse import Namespace
from pathlib import Path

from scorer.bundled import samples_folder
from scorer.cli.arguments import Commands, add_command
from scorer.errors import InputError
from scorer.files import write_atomically


def add_to(commands: Commands) -> None:
    details = "Each has a position file of the same name beside it."
    parser = add_command(commands, "samples", run, "list the sample photos, or copy them to a folder", details)
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="copy the photos and position files here")


def run(options: Namespace) -> None:
    photos = sorted(samples_folder().glob("*.jpg"))
    if options.folder:
        originals = [path for photo in photos for path in (photo, photo.with_suffix(".json"))]
        copies = {options.folder / path.name: path.read_bytes() for path in originals}
        for path, data in copies.items():
            if path.exists() and path.read_bytes() != data:
                raise InputError(f"{path} already exists and would be overwritten; choose another folder.")
        for path, data in copies.items():
            write_atomically(path, data, durable=False)
    for photo in photos:
        print(options.folder / photo.name if options.folder else photo)
