"""The order in which the networks are trained."""

from pathlib import Path

import cv2
import torch

from scorer.vision.common import network
from tools.generator.dandelions.supplies import load_supplies
from tools.training.dandelions.cards import train_cards
from tools.training.dandelions.faces import centre_on_top_faces, train_numbers, train_pips
from tools.training.dandelions.finder import train_finder, with_false_alarms, with_false_numbers
from tools.training.dandelions.real import load_real
from tools.training.dandelions.renders import Renders
from tools.training.dandelions.run import Run

# Each network's steps, and the step at which a draft pauses. The pips network learns from the finder's mistakes and
# shows the finder where the top faces of the real dice are, so the two take turns.
STAGES = {
    "finder-draft": (10000, 1600),
    "pips-draft": (21000, 2400),
    "finder-second-draft": (10000, 10000),
    "pips": (21000, None),
    "cards": (5000, None),
    "numbers": (11000, None),
    "finder-third-draft": (15000, 15000),
    "finder-fourth-draft": (18000, 18000),
    "finder": (20000, None),
}


def run_stage(name: str, work: Path, real_folder: Path | None, fonts: Path | None, art: Path | None) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    network.WEIGHTS = work  # so that no bundled network has a hand in its successor
    run, real = Run(work, *STAGES[name]), load_real(real_folder) if real_folder else []
    renders, held_out = (Renders(work, load_supplies(fonts, art, held), held) for held in (False, True))
    if name == "cards":
        train_cards(run, renders.flowers(), real, held_out.flowers())
    elif name == "numbers":
        drawn, others = ([shot for shot in some.closeups() if len(shot.numbers)] for some in (renders, held_out))
        train_numbers(run, [*map(with_false_numbers, drawn)], others)
    elif name.startswith("pips"):
        drawn, real = ([*map(with_false_alarms, shots)] for shots in (renders.closeups(), real))
        train_pips(run, drawn, real, held_out.closeups())
    else:
        real = real if name == "finder-draft" else [*map(centre_on_top_faces, real)]
        train_finder(run, renders.closeups(), real, renders.blanks(), held_out.closeups())
