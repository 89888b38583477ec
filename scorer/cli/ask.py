"""`scorer ask`"""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from scorer.api import open_deck, open_decks, photo_file
from scorer.cli.arguments import Commands, add_command, add_deck, add_game, add_rules, chosen_rules
from scorer.cli.deck import report_damage
from scorer.cli.output import complain
from scorer.errors import InputError, UsageError
from scorer.games import GAMES, all_switches
from scorer.play import Play, Question, Teaching
from scorer.play.log import Log, SomeLog

_DETAILS = """The photos are one game: a garden each, a whole table, or one flower. The command prints a line of
JSON with the readings and a question, reads an answer from standard input, and repeats until the
question is null. An answer that does not fit is told what would. Nothing is stored without --teach."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "ask", run, "ask what decides a score, or what teaches a deck", _DETAILS)
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO", help="a photo of a finished game")
    parser.add_argument("--teach", action="store_true", help="the photos show the cards laid out; teach the deck")
    parser.add_argument(
        "--group", type=int, default=1, metavar="N", help="let a question be a sheet of up to N pictures"
    )
    add_rules(parser, all_switches())
    add_game(parser)
    add_deck(parser)


def run(options: Namespace) -> None:
    from scorer.vision.photo.decode import open_photo

    deck, game = open_deck(options.deck), GAMES.get(options.game)
    if options.group < 1:
        raise UsageError(f"A sheet cannot hold {options.group} pictures; give --group a number from 1.")
    if options.teach and (options.table or options.also):
        raise UsageError("Cards laid out are no game; with --teach, leave out --table and --also.")
    if options.teach:
        photos = list(map(open_photo, options.photos))
        teaching = _converse(Teaching.from_photos(photos, deck, game=game), options.group)
        for seat, photo in zip(teaching.seats, photos, strict=True):
            teaching.teach(seat, photo, deck)
        _tell(teaching)  # last, so that a program which stops at it finds the deck taught
    else:
        files, also = (list(map(photo_file, paths)) for paths in (options.photos, options.also))
        play = Play.from_photos(
            files, open_decks(options.deck), chosen_rules(options), game=game, table=options.table, also=also
        )
        _tell(_converse(play, options.group))
    report_damage(options.deck)


def _converse(log: SomeLog, most: int) -> SomeLog:
    while group := log.assessment.group[:most]:
        _tell(log, group)
        if not (line := sys.stdin.readline()):
            raise InputError("The input ended while a question was open; answer each one with a line of its own.")
        text = line.strip().strip('"').lower()
        try:
            if len(texts := text.split() if group[1:] else [text]) != len(group):
                raise InputError(f"That line does not answer all {len(group)} items; give a word for each, in order.")
            answers = (
                log.model.answer_from_text(question, text, log.estimate(log.seat(question.seat)))
                for question, text in zip(group, texts, strict=True)
            )
            log = log.after(*answers)
        except InputError as error:
            complain(str(error))  # and the same question comes again
    return log


def _tell(log: Log, group: Sequence[Question] = ()) -> None:
    items = []
    for question in group:
        seat = log.seat(question.seat)
        item = {"garden": log.seats.index(seat)} | log.model.question_to_json(question, log.estimate(seat))
        items.append(item | ({"guess": log.model.guess_to_text(question)} if group[1:] else {}))
    asked = {"items": items} if items[1:] else next(iter(items), None)
    print(json.dumps({"readings": log.readings(), "question": asked}), flush=True)
