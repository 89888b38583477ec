"""`scorer ask`"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from scorer.api import open_deck, photo_file
from scorer.cli.arguments import Commands, add_command, add_deck, add_game, add_rules, chosen_rules
from scorer.cli.deck import report_damage
from scorer.cli.output import complain
from scorer.errors import InputError, UsageError
from scorer.games import GAMES, all_switches
from scorer.play import Play, Teaching
from scorer.play.log import Log, SomeLog

_DETAILS = """The photos are one game: a garden each, a whole table, or one flower. The command prints a line of
JSON with the readings and a question, reads an answer from standard input, and repeats until the
question is null. An answer that does not fit is told what would. Nothing is stored without --teach."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "ask", run, "ask what decides a score, or what teaches a deck", _DETAILS)
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO", help="a photo of a finished game")
    parser.add_argument("--teach", action="store_true", help="the photos show the cards laid out; teach the deck")
    add_rules(parser, all_switches())
    add_game(parser)
    add_deck(parser)


def run(options: Namespace) -> None:
    from scorer.vision.photo.decode import open_photo

    deck, game = open_deck(options.deck), GAMES.get(options.game)
    if options.teach and options.table:
        raise UsageError("Cards laid out are no table of gardens; leave out either --teach or --table.")
    if options.teach:
        photos = list(map(open_photo, options.photos))
        teaching = _converse(Teaching.from_photos(photos, deck, game=game))
        for seat, photo in zip(teaching.seats, photos, strict=True):
            teaching.teach(seat, photo, deck)
        _tell(teaching)  # last, so that a program which stops at it finds the deck taught
    else:
        files = list(map(photo_file, options.photos))
        _tell(_converse(Play.from_photos(files, deck, chosen_rules(options), game=game, table=options.table)))
    report_damage(options.deck)


def _converse(log: SomeLog) -> SomeLog:
    while question := log.question:
        _tell(log)
        if not (line := sys.stdin.readline()):
            raise InputError("The input ended while a question was open; answer each one with a line of its own.")
        try:
            text, standing = line.strip().strip('"').lower(), log.standing(log.seat(question.seat))
            log = log.after(log.model.answer_from_text(question, text, standing))
        except InputError as error:
            complain(str(error))  # and the same question comes again
    return log


def _tell(log: Log) -> None:
    asked = None
    if question := log.question:
        seat = log.seat(question.seat)
        asked = {"garden": log.seats.index(seat)} | log.model.question_to_json(question, log.standing(seat))
    print(json.dumps({"readings": log.readings(), "question": asked}), flush=True)
