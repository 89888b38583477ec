"""Tools for developers: the scene generator, network training and benchmarks. Not installed."""
