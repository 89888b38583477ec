"""Trains the Dandelions networks into scorer/vision/weights: python -m tools.training.dandelions WORK"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tools.training.dandelions.stages import STAGES, run_stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for renders and checkpoints; a run goes on from them")
    parser.add_argument("--real", type=Path, help="photos of real dice, each with a .json of values and boxes")
    parser.add_argument("--fonts", type=Path, help="a folder of typefaces for the cards' numbers")
    parser.add_argument("--art", type=Path, help="the folder that tools.generator.garden.drawn.fetch filled")
    parser.add_argument("--only", nargs="+", choices=STAGES, default=list(STAGES))
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    for name in options.only:
        # A process of its own loads the weights that the stage before has just written.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(run_stage, name, options.work, options.real, options.fonts, options.art).result()


if __name__ == "__main__":
    main()
