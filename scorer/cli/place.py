"""`scorer place`"""

import json
from argparse import Namespace
from pathlib import Path

from scorer.api import place_card
from scorer.cli.arguments import Commands, add_command, add_deck, add_rules, chosen_rules
from scorer.cli.output import table
from scorer.games import all_switches

_DETAILS = """It looks one card ahead. The card covers at least one plot, and lies upright or upside down.
Rows and columns are the garden's own, and name the top left cell that the card would cover."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "place", run, "say where one more card would score most", _DETAILS)
    parser.add_argument("garden", type=Path, metavar="GARDEN", help="a position file or a photo")
    summary = "a position file of its four plots (default: the card beside the garden in the photo)"
    parser.add_argument("card", type=Path, nargs="?", metavar="CARD", help=summary)
    parser.add_argument("--json", action="store_true", help="print every place as JSON, and not only the best three")
    add_rules(parser, all_switches())
    add_deck(parser)


def run(options: Namespace) -> None:
    found = place_card(options.garden, options.card, rules=chosen_rules(options), deck=options.deck)
    if options.json:
        print(json.dumps(found))
        return
    best = found["placements"][:3]
    rows = [
        (
            f"row {one['row']}, col {one['col']}, {'upside down' if one['turned'] else 'upright'}",
            *map(str, [*one["lines"].values(), one["total"]]),
            f"{one['total'] - found['total']:+}",
        )
        for one in best
    ]
    print(table([("", *best[0]["lines"], "total", "gain"), *rows], str.rjust))
    print(f"\nThe garden has {found['total']} now. This looks one card ahead.")
    for warning in found["warnings"]:
        print(f"Warning: {warning}")
