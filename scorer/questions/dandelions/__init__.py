"""How sure the score of a game of Dandelions is, and the questions that settle it."""

from scorer.questions.dandelions.doubts import About, Decided, Doubt
from scorer.questions.dandelions.game import Assessment, assess, marked

__all__ = ["About", "Assessment", "Decided", "Doubt", "assess", "marked"]
