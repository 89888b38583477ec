"""The numbers by which questions are chosen. Each comment gives the unit, then the reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LookAlike:
    """An answer gives a look-alike odds of exp(steepness * (cosine - even)) of being the same."""

    steepness: float
    even: float


@dataclass(frozen=True)
class LearnerParameters:
    """Variances are of the latent value, whose noise has 1."""

    local: float = 6  # variance shared by what looks alike
    reach: float = 2  # squared distance of looks at which that has fallen to a third
    linear: float = 6  # variance along any direction of looks
    bias: float = 1  # variance shared by all
    verdict: float = 1  # the weight of the reader's verdict, as a probit
    verdict_spread: float = 0.5  # variance of that weight
    least: float = 0.005  # probability; no verdict counts as surer
    slip: float = 0.01  # probability that an answer is wrong
    prior: float = 0.03  # probability that a deck is so unlike any other that this learner is needed
    sharpening: float = 2  # of the probit; the filter is too modest about what it has learned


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
    likely_kinds: int = 3  # offered as buttons
    offered: float = 0.01  # probability; beyond the first two, a less likely kind is left under "something else"
    kind_learner: LearnerParameters = LearnerParameters(verdict=2, sharpening=2.5)  # the reader is better at kinds
    side_learner: LearnerParameters = LearnerParameters()
    sheet: int = 12  # pictures that a person checks at a glance
    worth_a_look: float = 0.004  # probability; a smaller doubt does not fill up a sheet
    wasted_tap: float = 0.15  # expected taps; a picture that risks more waits for its look-alike's answer
    mends: float = 2  # expected wrong guesses on one sheet; beyond that, learning from the first ones is cheaper
    shown_examples: int = 3  # of each sort on a game's sheet, of which a wrong sort costs a tap each
    taught_examples: int = 6  # the same in teaching
    doubt_floor: float = 0.05  # probability, added to each doubt so that a sure but strange member is shown too
    unearned: float = 0.85  # probability that a score is right as foretold, while it rests on an unconfirmed sort
    slip_below: float = 0.25  # probability of an answer by those about like pictures; below it, it is asked again
    closing: int = 8  # sides drawn at random that end a teaching, and as many more for each that was wrong


PARAMS = QuestionParameters()
