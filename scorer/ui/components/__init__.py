"""The parts that the screens and the games both draw with."""
