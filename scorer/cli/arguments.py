"""What the commands' argument parsers share."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

from scorer.cli.output import table
from scorer.errors import UsageError
from scorer.games import GAMES
from scorer.rules import Switch
from scorer.rules.words import listed


class Parser(argparse.ArgumentParser):
    """A parser that answers a wrong call in one sentence."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **settings)
        # A list of corners may start with a minus sign, and is still no option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}; see '{self.prog} --help'.")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def add_command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None], summary: str, details: str = ""
) -> Parser:
    """A command whose `run` returns the exit status, or nothing for success."""
    description = f"{summary[0].upper()}{summary[1:]}.\n\n{details}".strip()
    parser = commands.add_parser(name, help=summary, description=description)
    parser.set_defaults(run=run)
    return parser


def add_game(parser: Parser) -> None:
    summary = " or ".join(GAMES) + " (default: told from the file)"
    parser.add_argument("--game", type=str.lower, choices=list(GAMES), metavar="GAME", help=summary)
    parser.add_argument("--table", action="store_true", help="one photo holds every player's garden")
    summary = "a closer photo of a part that is cut off or hidden; may be repeated"
    parser.add_argument("--also", action="append", default=[], type=Path, metavar="PHOTO", help=summary)


def add_rules(parser: Parser, switches: Sequence[Switch]) -> None:
    advanced = sorted(switch.name for switch in switches if switch.advanced)
    parser.epilog = "rules:\n" + table((f"  {switch.name}", switch.help) for switch in switches)
    parser.add_argument(
        "--advanced", action="store_const", const=advanced, default=[], help=f"add the lines {listed(advanced)}"
    )
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        type=str.lower,
        choices=[switch.name for switch in switches],
        metavar="NAME",
        help="switch on one of the rules below; may be repeated",
    )


def chosen_rules(options: argparse.Namespace) -> frozenset[str]:
    return frozenset([*options.rule, *options.advanced])


def add_deck(parser: Parser, summary: str = "the folder of what was learned (default: your current deck)") -> None:
    parser.add_argument("--deck", type=Path, metavar="DIR", help=summary)
