"""A play: its players, the readings of its photos, and a log of what people said. Every way to a score leads here."""

from scorer.play.play import Play, Unfinished
from scorer.play.teaching import Teaching
from scorer.questions.common import Answer, Question

__all__ = ["Answer", "Play", "Question", "Teaching", "Unfinished"]
