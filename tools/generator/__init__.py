"""Original stand-in art, tables and a camera, for samples, tests and training."""
