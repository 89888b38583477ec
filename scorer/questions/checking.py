"""What must be checked before a score is sure, by one rule for every game.

The rules say which facts a score rests on, and the reader puts them in order of doubt. People check them from the
most doubtful down, and stop at a sheet that needs no mending, as in technology-assisted review (Cormack and Grossman,
2016). So the reader's order must be good, and its probabilities need not be.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, prod
from statistics import median
from typing import TypeVar

from scorer.questions.common import Answer, Estimate, Piece, Question, Subject

SHEET = 12  # pictures that a person checks at a glance
DOUBTFUL = 0.05  # probability; a fact in more doubt is marked, and is always asked
NEGLIGIBLE = 0.002  # probability; a fact in less doubt does not even fill up a sheet
# These only shape the estimate of `confidence`, and are fitted on gardens of left-out families.
_LEAST_ERROR = 0.005  # probability that a fact is wrong on a new card, however sure the reader is
_AT_FIRST_SIGHT = 0.4  # errors for each that the reader expects there; they gather in a few gardens
_AFTER_CLEAN_SHEET = 0.03  # the same among the facts that need no check

Line = tuple[str, str]  # a player, and the name of a line
SomeEstimate = TypeVar("SomeEstimate", bound=Estimate[object])


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that the reader guessed and nobody has answered."""

    question: Question  # with its topic and its doubt
    known: bool  # if so it is asked only when in doubt, as on a card that was checked before
    # For each other answer that would change the score, what each line would gain. None if any line may change.
    changes: Sequence[Mapping[Line, int]] | None = None
    pieces: tuple[Piece, ...] = ()  # to mark while it is doubtful
    rank: int = 0  # those of a lower rank are asked first, since their answers change what else there is to ask
    tolerance: float = DOUBTFUL  # the doubt above which it is asked even after a clean sheet
    always: bool = False  # it is asked whatever its doubt


class Checklist:
    def __init__(self, facts: Iterable[Fact], subjects: Sequence[Subject[object, object]]) -> None:
        self._facts = sorted(facts, key=lambda fact: -fact.question.doubt)
        self._answers = [answer for subject in subjects for answer in subject.answers]
        self._skipped = {question for subject in subjects for question in subject.skipped}
        asked = defaultdict(list)
        for answer in self._answers:
            asked[answer.question.topic].append(answer)
        levels = {topic: _clean_level(answers) for topic, answers in asked.items()}
        mended = {topic for topic, answers in asked.items() if any(one.mends for one in answers)}

        def is_due(fact: Fact) -> bool:
            topic, doubt = fact.question.topic, fact.question.doubt
            needs_clean_sheet = not fact.known or (topic in mended and doubt > NEGLIGIBLE)
            return fact.always or doubt > fact.tolerance or (needs_clean_sheet and doubt > levels.get(topic, -inf))

        self.due = list(filter(is_due, self._facts))  # the most doubtful first

    def _topics(self) -> dict[str, list[Fact]]:
        """What is due, but for what nobody could tell. That is not asked again, and its score stays unsure."""
        found = defaultdict(list)
        for fact in self.due:
            if fact.question not in self._skipped:
                found[fact.question.topic].append(fact)
        return found

    @property
    def sheet(self) -> tuple[Question, ...]:
        """Of the topic in most doubt. A full sheet costs the same tap, so facts that are not due may fill it up."""
        if not (topics := self._topics().values()):
            return ()
        first = min(topics, key=lambda facts: (facts[0].rank, -sum(fact.question.doubt for fact in facts[:SHEET])))
        spare = (
            fact
            for fact in self._facts
            if fact.question.topic == first[0].question.topic and fact.question.doubt > NEGLIGIBLE
            if fact.question not in self._skipped and fact not in first
        )
        return tuple(replace(fact.question, turn=len(self._answers)) for fact in [*first, *spare][:SHEET])

    def judged(self, estimate: SomeEstimate, subject: Subject[object, object], lines: Collection[Line]) -> SomeEstimate:
        """`estimate` with its confidence. `lines` are all that were read, and not counted by a player."""
        due = {fact for fact in self.due if fact.question.seat == subject.id}

        def error(fact: Fact) -> float:
            if fact not in due:
                return fact.question.doubt * _AFTER_CLEAN_SHEET
            return fact.question.doubt if fact.known else max(fact.question.doubt * _AT_FIRST_SIGHT, _LEAST_ERROR)

        # A fact that changes no line by itself is asked because it may do so with another.
        changed = (set[Line]().union(*fact.changes) if fact.changes else lines for fact in due)
        return replace(
            estimate,
            confidence=prod(1 - error(fact) for fact in self._facts if fact.question.seat == subject.id),
            unsure_lines=frozenset().union(*changed),
            unsure={piece for fact in due if fact.question.doubt > DOUBTFUL for piece in fact.pieces},
            warnings=getattr(subject.reading, "warnings", ()) if due else (),
        )

    def winner_is_sure(self, totals: Mapping[tuple[str, str], int]) -> bool:
        """Whether the leaders stay ahead even if all that is due goes against them. `totals` are by seat and player."""
        least, most = dict(totals), dict(totals)
        for fact in self.due if len(totals) > 1 else ():
            if not fact.changes:
                return False
            for seat, player in (key for key in totals if key[0] == fact.question.seat):
                gains = [sum(gain for (whose, _), gain in one.items() if whose == player) for one in fact.changes]
                least[seat, player] += min(0, *gains)
                most[seat, player] += max(0, *gains)
        leaders = [key for key, total in totals.items() if total == max(totals.values())]
        if len(leaders) > 1 and any(least[key] != most[key] for key in leaders):
            return False
        return all(least[leader] > most[other] for leader in leaders for other in totals if other not in leaders)


def _clean_level(answers: Sequence[Answer]) -> float:
    """The doubt down to which one topic has been checked: that in the middle of its first clean sheet, if any.

    So a fact is asked after all if another photo, a rule or an answer makes it more doubtful than that. It counts
    answers and not sheets, so that questions which are put one at a time end in the same place.
    """
    last_mend = max((one.question.turn for one in answers if one.mends), default=-1)
    clean = sorted(one.question.doubt for one in answers if one.question.turn > last_mend)
    return median(clean[-SHEET:]) if len(clean) >= SHEET else -inf
