"""How sure the scores of a game of Strawberry Sunset are, and the questions that settle them or teach its cards."""

from scorer.questions.garden.answers import NO_PLOT, Answer, Question
from scorer.questions.garden.game import Assessment, Standing, assess, marked
from scorer.questions.garden.teaching import CardAssessment, assess_cards

__all__ = [
    "NO_PLOT",
    "Answer",
    "Assessment",
    "CardAssessment",
    "Question",
    "Standing",
    "assess",
    "assess_cards",
    "marked",
]
