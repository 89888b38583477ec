"""`scorer score`"""

import json
from argparse import Namespace
from pathlib import Path

from scorer.api import scored_play
from scorer.cli.arguments import Commands, add_command, add_deck, add_game, add_rules, chosen_rules
from scorer.cli.output import table
from scorer.games import all_switches
from scorer.play import Play
from scorer.play.verdict import headline
from scorer.rules import Line, Sheet
from scorer.rules.words import listed

_DETAILS = """Up to four gardens given together are one game, with players named after their files.
One Dandelions file is one game, with players named by colour."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "score", run, "score one game from photos or position files", _DETAILS)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a position file or a photo")
    parser.add_argument("--json", action="store_true", help="print the sheet as JSON")
    parser.add_argument("--explain", action="store_true", help="say how each line was counted, with plots as (row,col)")
    add_rules(parser, all_switches())
    add_game(parser)
    add_deck(parser)


def run(options: Namespace) -> None:
    play, sheet = scored_play(
        options.files, chosen_rules(options), options.game, options.deck, options.table, options.also
    )
    if options.json:
        print(json.dumps(sheet.to_json()))
    else:
        print(
            "\n\n".join(
                filter(None, [_lines(sheet), _counting(sheet) if options.explain else "", _outcome(play, sheet)])
            )
        )


def _lines(sheet: Sheet) -> str:
    def points(line: Line) -> str:
        return f"*{line.points}" if line.overridden else str(line.points)

    by_name = list(zip(*(player.lines for player in sheet.players), strict=True))
    rows = [
        ["", *(player.name for player in sheet.players)],
        *([lines[0].name, *map(points, lines)] for lines in by_name),
        ["total", *(str(player.total) for player in sheet.players)],
    ]
    overridden = any(line.overridden for lines in by_name for line in lines)
    return table(rows, str.rjust) + ("\n* the player's own count" if overridden else "") if by_name else ""


def _counting(sheet: Sheet) -> str:
    return table(
        (player.name, line.name, f"{evidence.points:3}", f"{evidence.text} {evidence.where}")
        for player in sheet.players
        for line in player.lines
        for evidence in line.evidence
    )


def _outcome(play: Play, sheet: Sheet) -> str:
    verdict = []
    if play.unsure_lines:
        verdict = [f"{headline(play)}.".replace("?.", "?")]
    elif sheet.players[1:]:
        verdict = [f"{listed(sheet.winners)} {'wins' if len(sheet.winners) == 1 else 'share the win'}."]
    return "\n".join([*verdict, *(f"Warning: {warning}" for warning in sheet.warnings)])
