"""`scorer ask`"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from scorer.api import open_deck
from scorer.cli.arguments import Commands, add_command, add_deck, add_rules, chosen_rules
from scorer.cli.output import complain
from scorer.errors import InputError, UsageError
from scorer.games import STRAWBERRY_SUNSET

_DETAILS = """The photos are one game of Strawberry Sunset, a garden each. The command prints a line of JSON with the
readings and a question, reads an answer from standard input, and repeats until the question is null.
A kind is answered with a kind or 'none'; an edge with 'path', 'joined' or 'apart'; a plot's own side
with 'open', 'closed' or 'path'. Nothing is stored."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "ask", run, "ask what decides the scores of some gardens", _DETAILS)
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO", help="a photo of one garden")
    add_rules(parser, STRAWBERRY_SUNSET.switches)
    add_deck(parser)


def run(options: Namespace) -> None:
    if len(options.photos) > (most := STRAWBERRY_SUNSET.most_positions):
        raise UsageError(f"{len(options.photos)} photos are too many for one game; give at most {most} at a time.")
    from scorer.questions.garden import Answer, assess
    from scorer.vision.garden import pipeline
    from scorer.vision.photo.decode import open_photo

    deck = open_deck(options.deck)
    readings = [pipeline.read(open_photo(path), deck)[0] for path in options.photos]
    answers: list[Answer] = []
    while True:
        assessment = assess(readings, answers, chosen_rules(options))
        question = assessment.question
        lines = [one.applied_to(reading).to_json() for one, reading in zip(assessment.standings, readings, strict=True)]
        print(json.dumps({"readings": lines, "question": question and question.to_json()}), flush=True)
        if question is None:
            return
        if not (line := sys.stdin.readline()):
            raise InputError("The input ended while a question was open; answer each one with a line of its own.")
        try:
            answers.append(Answer(question, line.strip().strip('"').lower()))
        except InputError as error:
            complain(str(error))  # and the same question comes again
