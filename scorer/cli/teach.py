"""`scorer teach`"""

from argparse import Namespace
from pathlib import Path

from scorer.api import teach_photo
from scorer.cli.arguments import Commands, add_command, add_deck
from scorer.cli.deck import report_damage
from scorer.cli.output import complain, run_batch

_DETAILS = """Each photo needs a position file of the same name beside it (noon.jpg, noon.json) that says
what it shows: cards laid out in rows, a corrected garden with its corners, or the five
Dandelions cards. Teaching a photo again replaces what it taught before.
The page does all this by tapping: scorer app."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "teach", run, "teach the deck what your cards look like", _DETAILS)
    parser.add_argument(
        "photos", nargs="+", type=Path, metavar="PHOTO", help="a photo with its position file beside it"
    )
    add_deck(parser)


def run(options: Namespace) -> int:
    def teach(photo: Path) -> str:
        for warning in teach_photo(photo, deck=options.deck):
            complain(warning)
        return f"Taught {photo}."

    # `scorer teach folder/*` names the labels too.
    labels = {path for path in options.photos if path.suffix.lower() == ".json"}
    labelled = {path.parent / path.stem for path in options.photos if path not in labels}
    photos = [path for path in options.photos if path not in labels or path.parent / path.stem not in labelled]
    status = run_batch(photos, "Teaching", teach, lambda _: "")
    report_damage(options.deck)
    return status
