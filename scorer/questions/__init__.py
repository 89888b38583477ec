"""Readings with probabilities in; how sure the score is, and what to ask next, out."""
