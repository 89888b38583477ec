"""The facts about a flower that nobody has answered, each with its doubt and with what it could change."""

import math
from collections.abc import Iterator
from dataclasses import replace

from scorer.questions.checking import DOUBTFUL, NEGLIGIBLE, Fact, Line
from scorer.questions.common import Question, Value
from scorer.questions.dandelions.answers import NEW_DICE, About, Corrected, FlowerSubject
from scorer.rules.flower import CARD_VALUES, DICE_PER_COLOUR, Die, Flower
from scorer.rules.flower_score import score_flower
from scorer.vision.dandelions.beliefs import NO_CARD, DieBeliefs
from scorer.vision.dandelions.result import FlowerReading, SeenDie

_MISCOUNT = 0.9  # probability that a colour without eleven dice was misread, and the table is not really so
_SAME_PLACE = 0.55  # edges; a faint die this near a die is that die
_OFFERED = 0.02  # probability; a less likely answer gets no button of its own
# Each of these can change what the next ones are.
_VALUES, _NAMES, _DICE, _COUNTS = range(4)


class FlowerFacts:
    def __init__(self, subject: FlowerSubject, now: Corrected, rules: frozenset[str]) -> None:
        self._subject, self._now, self._rules = subject, now, rules
        self._reading = subject.reading or FlowerReading(())
        self.points = self._points(now.flower.dice)

    def __iter__(self) -> Iterator[Fact]:
        if not self._subject.reading:
            return
        yield from self._values()
        yield from self._names()
        for number, seen in self._now.dice.items():
            if seen.beliefs:
                yield self._die(number, seen.die, seen.beliefs)

    def counts(self) -> Iterator[Fact]:
        """Only a person may make up a count. Before that is asked, they see what the reader nearly took for a die."""
        now = self._now
        for colour in now.flower.miscounts() if now.cards else ():
            if not now.is_counted(colour):
                missing = max(0, DICE_PER_COLOUR - now.count(colour))
                for number, seen in self._faint(colour)[:missing]:
                    yield self._alone(number, About.DIE, (None, seen.die), 0.5, _DICE, pieces=(number,))
                yield self._alone(colour, About.COUNT, (now.count(colour),), _MISCOUNT, _COUNTS)

    def _faint(self, colour: str) -> list[tuple[int, SeenDie]]:
        """The likeliest first."""
        found = (
            (seen.beliefs.there, number, seen)
            for number, seen in self._now.faint.items()
            if seen.beliefs and seen.beliefs.there > _OFFERED and seen.die.colour == colour
            if all(math.dist(seen.at, other.at) > _SAME_PLACE * seen.size for other in self._now.dice.values())
        )
        return [(number, seen) for _, number, seen in sorted(found, reverse=True)]

    def _alone(
        self,
        piece: int | str | None,
        about: About,
        likely: tuple[Value, ...],
        doubt: float,
        rank: int,
        known: bool = True,
        pieces: tuple[int, ...] = (),
    ) -> Fact:
        """It has a topic of its own, and so shares no sheet."""
        question = Question(self._subject.id, piece, about, likely=likely, topic=f"{about} {piece}", doubt=doubt)
        return Fact(question, known, pieces=pieces, rank=rank)

    def _values(self) -> Iterator[Fact]:
        now = self._now
        if now.cards and all(answer.question.about != About.VALUES for answer in self._subject.answers):
            doubt = 1 - now.numberings.get(CARD_VALUES, 0) / sum(now.numberings.values()) if now.numberings else 0
            values = tuple(card.value for card in now.cards)
            yield self._alone(None, About.VALUES, (values,), doubt, _VALUES, self._reading.known_cards)

    def _names(self) -> Iterator[Fact]:
        now = self._now
        namings = {
            pairs: chance
            for pairs, chance in now.namings.items()
            if all(read == true or now.names.isdisjoint((read, true)) for read, true in pairs)
        }
        for colour in (colour for colour in now.flower.colours if colour not in now.names and namings):
            chances = {colour: 0.0}
            for pairs, chance in namings.items():
                name = dict(pairs).get(colour, colour)
                chances[name] = chances.get(name, 0) + chance / sum(namings.values())
            likely = sorted(chances, key=lambda name: (name != colour, -chances[name]))
            yield self._alone(colour, About.NAME, tuple(likely[:3]), 1 - chances[colour], _NAMES)

    def _die(self, number: int, die: Die, beliefs: DieBeliefs) -> Fact:
        gardens = beliefs.gardens if self._now.cards else dict.fromkeys((NO_CARD, *CARD_VALUES), 1 / 6)
        others: dict[Die | None, float] = {None: 1 - beliefs.there}
        others |= {replace(die, value=value): chance for value, chance in beliefs.values.items()}
        others |= {replace(die, colour=name): self._swap(die, name, chance) for name, chance in beliefs.colours.items()}
        others |= {replace(die, garden=card or None): chance for card, chance in gardens.items()}
        ranked = sorted((one for one in others if one != die), key=lambda one: -others[one])
        changes = {one: gains for one in ranked if others[one] > NEGLIGIBLE and (gains := self._gains(number, one))}
        doubt = min(1, sum(others[one] for one in changes))
        likely = (die, *(one for place, one in enumerate(ranked) if others[one] > (_OFFERED if place else NEGLIGIBLE)))
        # A small picture does not show which card a die is on, so such a doubt is asked by itself.
        fact = self._alone(number, About.DIE, likely, doubt, _DICE, pieces=(number,))
        if 1 - gardens.get(die.garden or NO_CARD, 0) > DOUBTFUL:
            return replace(fact, changes=list(changes.values()))
        known = self._reading.dice[number].die.colour in self._reading.known_colours
        question = replace(fact.question, topic="dice" if known else f"{NEW_DICE} {die.colour}")
        return replace(fact, question=question, known=known, changes=list(changes.values()) if known else None)

    def _swap(self, die: Die, colour: str, chance: float) -> float:
        """While both colours have eleven dice, a die can be of the other only if one of those is of its own.

        That does not excuse a die which was given its colour against its appearance, to make the counts come out.
        """
        now = self._now
        if chance > 0.5 or not now.count(die.colour) == now.count(colour) == DICE_PER_COLOUR:
            return chance
        rivals = (seen.beliefs for seen in now.dice.values() if seen.die.colour == colour)
        return min(chance, sum(one.colours.get(die.colour, 0) for one in rivals if one))

    def _points(self, dice: tuple[Die, ...]) -> dict[Line, int]:
        players = score_flower(Flower(dice, self._subject.overrides), self._rules).players
        return {(player.name, line): points for player in players for line, points in player.points.items()}

    def _gains(self, number: int, other: Die | None) -> dict[Line, int]:
        dice = {**{one: seen.die for one, seen in self._now.dice.items()}, number: other}
        points = self._points(tuple(filter(None, dice.values())))
        gains = {line: points.get(line, 0) - self.points.get(line, 0) for line in points | self.points}
        return {line: gain for line, gain in gains.items() if gain}
