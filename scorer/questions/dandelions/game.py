"""Where a game of Dandelions stands, given its reading and the answers so far."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from scorer.questions.common import SURE, WARNED, Answer, Assessment, Question, Value
from scorer.questions.dandelions.answers import About, FlowerStanding, FlowerSubject, corrected
from scorer.questions.dandelions.parameters import PARAMS
from scorer.questions.dandelions.posterior import GARDENS, Posterior, posterior_of
from scorer.questions.dandelions.risk import risk_of
from scorer.questions.dandelions.sampling import Samples, sample
from scorer.rules.flower import CARD_VALUES, FLOWER_LINES, Die
from scorer.vision.common.threads import one_blas_thread


def _likely(question: Question, posterior: Posterior, samples: Samples) -> tuple[Value, ...]:
    counts = Counter[Value]()
    if question.about == About.DIE:
        drawn = Counter(map(tuple, samples.dice[:, posterior.questions.index(question)].tolist()))
        for (there, pips, colour, card), count in drawn.items():
            counts[Die(posterior.players[colour], pips, GARDENS[card] or None) if there else None] += count
    elif question.about == About.NAME:
        for pairs, probability in posterior.namings.items():
            name = str(question.piece)
            counts[dict(pairs).get(name, name)] += round(probability * PARAMS.samples)
    else:
        counts[int(posterior.counts[posterior.players.index(str(question.piece))])] = 1
    ranked = enumerate(counts.most_common())
    return tuple(choice for place, (choice, n) in ranked if place < 2 or n > PARAMS.offered * counts.total())


@one_blas_thread()
def assess(subject: FlowerSubject, rules: frozenset[str]) -> Assessment[FlowerStanding]:
    """Nothing is random: the same call gives the same result."""
    now, seat, trust = corrected(subject), subject.id, WARNED if subject.warned else 1
    posterior = posterior_of(seat, now)
    # The cards' values are taught as well as scored, so they are asked about even where no line depends on them.
    about_values = Question(seat, None, About.VALUES, likely=(tuple(card.value for card in now.cards),))
    values = (about_values,) * (posterior.numberings.get(CARD_VALUES, 0) < SURE)
    miscounts = {
        sentence: Answer(Question(seat, colour, About.COUNT), now.count(colour))
        for colour, sentence in now.flower.miscounts().items()
    }
    flower = replace(now.flower, overrides=subject.overrides)
    standing = FlowerStanding(position=flower, corrected=now, miscounts=miscounts, questions=values)
    if not now.dice:
        return Assessment(
            (replace(standing, confidence=trust * float(not now.faint)),), 1, *_next(values, subject.skipped)
        )
    samples = sample(posterior)
    risk = risk_of(posterior, samples, "split-ties" in rules, subject.overrides)
    others = sorted(risk.to_settle(values), key=lambda question: question.about != About.NAME)
    if about_values in others:  # nearly sure, but one doubt too many
        values = (about_values,)
        others.remove(about_values)
    questions = (*values, *(replace(one, likely=_likely(one, posterior, samples)) for one in others))
    right = trust * (1 - risk.lines.mean(0))
    standing = replace(
        standing,
        confidence=trust * float(1 - risk.lines.any((1, 2)).mean()),
        lines={(posterior.players[p], FLOWER_LINES[n]): float(chance) for (p, n), chance in np.ndenumerate(right)},
        unsure={question.piece for question in questions if question.about == About.DIE},
        questions=questions,
    )
    # A retake is quicker than so many questions, so they wait until someone has put the photo's warnings away.
    asked = () if subject.warned and len(questions) > PARAMS.most_on_poor_photo else questions
    return Assessment((standing,), trust * float(1 - np.mean(risk.winner)), *_next(asked, subject.skipped))


def assess_cards(photos: Sequence[FlowerSubject]) -> Assessment[FlowerStanding]:
    """For teaching, where only the values of the cards are at stake."""
    standings = tuple(assess(photo, frozenset()).standings[0] for photo in photos)
    return Assessment(standings, 1, *_next([one.questions[0] for one in standings if one.values_unsure]))


def _next(questions: Sequence[Question], skipped: Collection[Question] = ()) -> tuple[tuple[Question, ...], int]:
    questions = [question for question in questions if question not in skipped]
    return tuple(questions[:1]), len(questions)
