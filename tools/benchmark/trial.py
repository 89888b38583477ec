"""From labelled photos to scores and taps, by way of a play, as on the page. Every benchmark of accuracy uses it."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import GAMES, Game
from scorer.play import Answer, Play, Question, Teaching, scoring
from scorer.play.log import Log
from scorer.play.model import model_of
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import FlowerEstimate
from scorer.rules import ADVANCED, Flower, Garden, garden_from_json, rescoring
from scorer.rules.garden import Cell, Plot
from scorer.vision.photo.decode import Photo
from tools.benchmark.player import Label, as_scored, flower_answer, laid_on, true_answer, true_dice

BINS = (0, 0.5, 0.8, 0.95, 1.01)  # of confidence
_MOST_TAPS = 500  # so that a question which no answer settles cannot hang a benchmark

Asked = TypeVar("Asked", bound=Log)


@dataclass(frozen=True, eq=False)
class Labelled:
    photo: Photo
    label: Label
    options: Mapping[str, Any] = field(default_factory=dict)  # for the reader, such as a frame

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.label["game"]]


@dataclass(frozen=True)
class Outcome:
    """Of one photo, as read and after the questions."""

    pieces: int  # plots or dice that are there or were reported
    right: int = 0
    scored: bool = False  # every line is right as read
    confidence: float = 0  # as read
    settled: bool = False  # every line is right once the questions are answered
    fooled: bool = False  # one is wrong then, though the score is called sure
    taps: float = 0
    pictures: int = 0  # that the questions showed
    seconds: float = 0  # of the processor, from the decoded photo to the sheet and the first question


def teach(lessons: Sequence[Labelled], deck: Deck) -> None:
    """As `scorer teach` does. A refusal is printed, and then shows in the figures."""
    for one in lessons:
        try:
            model_of(one.game).teach_label(one.photo, one.label, deck)
        except InputError as error:
            print(error)


def forget_scores() -> None:
    """Or a photo that is timed again would find its gardens scored already, as a player's never does."""
    for module in (rescoring, scoring):
        for kept in vars(module).values():
            if hasattr(kept, "cache_clear"):
                kept.cache_clear()


def garden_truths(log: Log, labels: Sequence[Label]) -> dict[str, dict[Cell, Plot]]:
    """By seat, in the rows and columns in which each was read."""
    pairs = zip(log.seats, labels, strict=True)
    if isinstance(log, Teaching):  # cards are labelled as they lie
        return {seat.id: dict(garden_from_json(label).plots) for seat, label in pairs}
    return {seat.id: laid_on(garden_from_json(label), log.estimate(seat).position) for seat, label in pairs}


def answered(log: Asked, labels: Sequence[Label], slips: float = 0) -> tuple[Asked, list[float]]:
    """With every question answered, and each seat's share of the taps: one a sheet, and one for each wrong guess on it.

    The answers are true but for the share `slips`.
    """
    seats, rng = [seat.id for seat in log.seats], np.random.default_rng(0)
    truths, taps = garden_truths(log, labels) if "plots" in labels[0] else {}, [0.0] * len(seats)

    def answer(question: Question) -> Answer:
        if not truths:
            return flower_answer(question, labels[seats.index(question.seat)], _flower(log).corrected)
        true = true_answer(question, truths[question.seat])
        wrong = [value for value in question.likely if value != true]
        return Answer(question, wrong[rng.integers(len(wrong))] if rng.random() < slips else true)

    while (group := log.assessment.group) and sum(taps) < _MOST_TAPS:
        answers = list(map(answer, group))
        for one in answers:
            taps[seats.index(one.question.seat)] += 1 / len(group) + (len(group) > 1 and one.mends)
        log = log.after(*answers)
    return log, taps


def _flower(log: Log) -> FlowerEstimate:
    return cast(FlowerEstimate, log.estimate(log.seats[0]))


def _lines(play: Play, position: Garden | Flower) -> dict[str, Mapping[str, int]]:
    return {player.name: player.points for player in play.game.score(position, play.rules).players}


def outcome_of(first: Play, last: Play, number: int, label: Label, taps: float = 0, seconds: float = 0) -> Outcome:
    before, after = (play.estimate(play.seats[number]) for play in (first, last))
    true: Garden | Flower
    if "plots" in label:
        plots, true = before.position.plots, Garden(truth := laid_on(garden_from_json(label), before.position))
        pieces = len(truth.keys() | plots.keys())
        right = sum(as_scored(plots[cell]) == as_scored(truth[cell]) for cell in truth.keys() & plots.keys())
    else:
        dice = _flower(first).corrected.dice
        found, missed = true_dice(label, dice)
        pieces, true = len(dice) + len(missed), Flower((*found.values(), *missed))
        right = sum(dice[n].die == die for n, die in found.items())
    if all("garden" in die for die in label.get("dice", ())):
        scored, settled = (_lines(first, one.position) == _lines(first, true) for one in (before, after))
    else:  # loose dice make no score
        scored = settled = right == pieces
    fooled, pictures = after.sure and not settled, len(last.seats[number].answers)
    return Outcome(pieces, right, scored, before.confidence, settled, fooled, taps, pictures, seconds)


def play_out(photos: Sequence[Labelled], deck: Deck, slips: float = 0, **options: Any) -> tuple[Play, list[Outcome]]:
    """One game: the play once it is answered, and an outcome for each photo. Those that were refused come last."""
    started, game, labels, refused = time.process_time(), photos[0].game, [], []
    seats: list[Seat] = []
    for one in photos:
        try:
            seats += Play.from_photos([one.photo], deck, game=game, reader_options={**one.options, **options}).seats
            labels.append(one.label)
        except InputError:
            refused.append(Outcome(len(one.label[game.pieces])))
    first = Play.of(game, ADVANCED, seats)
    if not seats:
        return first, refused
    _ = first.sheet, first.question
    seconds = (time.process_time() - started) / len(seats)
    scorable = all("garden" in die for die in labels[0].get("dice", ()))
    last, taps = answered(first, labels, slips) if scorable else (first, [0.0])
    return last, [*(outcome_of(first, last, n, label, taps[n], seconds) for n, label in enumerate(labels)), *refused]


def confirm(play: Play, photo: Photo, deck: Deck) -> None:
    """Teach a play of one photo, as the page does once it is checked."""
    for seat in play.seats:
        try:
            play.model.teach(photo, seat, play.estimate(seat), deck, False)
        except InputError as error:
            print(error)


def print_outcomes(rows: Mapping[str, Sequence[Outcome]]) -> None:
    print(f"{'':28}photos  scored settled  fooled    taps pictures pieces")
    for name, row in rows.items():
        means = np.mean([(one.scored, one.settled, one.fooled) for one in row], 0)
        shares = "".join(f"{share:8.1%}" for share in means)
        taps, pictures = np.mean([(one.taps, one.pictures) for one in row], 0)
        pieces = sum(one.right for one in row) / sum(one.pieces for one in row)
        print(f"{name:28}{len(row):6}{shares}{taps:8.2f}{pictures:8.1f}{pieces:8.1%}")


def print_calibration(outcomes: Sequence[Outcome]) -> None:
    print(f"\n{'confidence':28}photos    mean  scored")
    for low, high in pairwise(BINS):
        if held := [(one.confidence, one.scored) for one in outcomes if low <= one.confidence < high]:
            print(f"{f'{low:.2f} to {min(high, 1):.2f}':28}{len(held):6}", *(f"{x:7.1%}" for x in np.mean(held, 0)))
