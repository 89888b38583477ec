"""The order in which the networks are trained."""

from pathlib import Path

import cv2
import torch

from tools.training.dandelions import renders
from tools.training.dandelions.cards import train_cards
from tools.training.dandelions.faces import centre_on_top_faces, train_numbers, train_pips
from tools.training.dandelions.finder import train_finder, with_false_alarms, with_false_numbers
from tools.training.dandelions.real import load_real

# Each stage trains a network on, up to this step. The pips network learns from the finder's mistakes and shows the
# finder where the top faces of the real dice are, so the two take turns.
STAGES = {
    "finder-1": 1600,
    "pips-1": 32000,
    "finder-2": 11000,
    "pips-2": 48000,
    "finder-3": 19000,
    "cards": 7000,
    "numbers": 22000,
}
CLOSEUPS, FLOWERS, GARDENS = 5600, 1600, 400


def run_stage(name: str, work: Path, real_folder: Path | None, font_folder: Path | None) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    fonts, real, steps = renders.find_fonts(font_folder), load_real(real_folder) if real_folder else [], STAGES[name]
    if name == "cards":
        train_cards(work, renders.flowers(work, fonts, FLOWERS), real, steps)
        return
    drawn = renders.closeups(work, fonts, CLOSEUPS)
    if name == "numbers":
        train_numbers(work, [with_false_numbers(shot) for shot in drawn if len(shot.numbers)], steps)
    elif name.startswith("pips"):
        train_pips(work, [*map(with_false_alarms, drawn)], [*map(with_false_alarms, real)], steps)
    else:
        real = real if name == "finder-1" else [*map(centre_on_top_faces, real)]
        train_finder(work, drawn, real, renders.gardens(work, GARDENS), steps)
