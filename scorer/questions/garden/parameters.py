"""The numbers by which questions are chosen. Each comment gives the unit, then the reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LookAlike:
    """An answer gives a look-alike odds of exp(steepness * (cosine - even)) of being the same."""

    steepness: float
    even: float


@dataclass(frozen=True)
class QuestionParameters:
    # The context network's embeddings are trained for these two, which cannot change without it.
    kinds: LookAlike = LookAlike(steepness=25, even=0.8)
    sides: LookAlike = LookAlike(steepness=25, even=0.8)
    grouping: float = 0.8  # correlation of the errors of two parts that look the same
    negligible: float = 0.001  # probability; a smaller doubt is not sampled
    samples: tuple[int, int] = (32, 512)  # the fewest and the most for a garden
    sampled_errors: float = 160  # in all of a garden's samples; bounds the time of rescoring a doubtful one
    max_single_errors: int = 40  # the likeliest, each rescored alone; likewise
    max_joint_errors: int = 10  # samples, wrong only by several errors together, that are taken apart; likewise
    max_questions: int = 40  # about one garden; by then counting by hand is quicker
    likely_kinds: int = 3  # offered as buttons
    offered: float = 0.01  # probability; beyond the first two, a less likely kind is left under "something else"
    card_questions: int = 19  # for a whole deck, which with its photos and the last tap makes under 25 taps


PARAMS = QuestionParameters()
