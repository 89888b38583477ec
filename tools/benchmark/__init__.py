"""Accuracy and speed benchmarks on scenes from the generator."""
