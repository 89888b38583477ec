"""python -m tools.training.dandelions WORK --real FOLDER --fonts FOLDER"""

import argparse
from pathlib import Path

import cv2
import torch

from tools.training.dandelions import renders
from tools.training.dandelions.cards import train_cards
from tools.training.dandelions.faces import centre_on_top_faces, train_numbers, train_pips
from tools.training.dandelions.finder import train_finder, with_false_alarms
from tools.training.dandelions.real import load_real

# In order: the pips network learns from the mistakes of a draft of the finder, and then shows the finder where the
# top faces of the real dice are.
STEPS = {"draft": 1600, "pips": 42000, "finder": 20000, "cards": 12000, "numbers": 14000}
CLOSEUPS, FLOWERS = 5600, 2000


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the Dandelions networks into scorer/vision/weights.")
    parser.add_argument(
        "work", type=Path, help="a folder for renders and checkpoints; a run goes on from what is there"
    )
    parser.add_argument("--real", type=Path, help="photos of real dice, each with a .json of values and boxes")
    parser.add_argument("--fonts", type=Path, help="a folder of typefaces for the cards' numbers")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS))
    parser.add_argument("--steps", type=int, help="instead of each network's usual number")
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    options.work.mkdir(parents=True, exist_ok=True)
    fonts, real = renders.find_fonts(options.fonts), load_real(options.real) if options.real else []
    for name in options.only:
        torch.manual_seed(0)
        steps = options.steps or STEPS[name]
        if name == "cards":
            train_cards(options.work, renders.flowers(options.work, fonts, FLOWERS), real, steps)
            continue
        drawn = renders.closeups(options.work, fonts, CLOSEUPS)
        if name == "draft":
            train_finder(options.work, drawn, real, steps)
        elif name == "pips":
            train_pips(options.work, [*map(with_false_alarms, drawn)], [*map(with_false_alarms, real)], steps)
        elif name == "finder":
            train_finder(options.work, drawn, [centre_on_top_faces(shot) for shot in real], steps)
        else:
            train_numbers(options.work, drawn, steps)


if __name__ == "__main__":
    main()
