"""The order in which the networks are trained."""

from collections.abc import Callable
from functools import partial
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

# The pips network learns from the finder's mistakes and shows the finder where the top faces of the real dice are, so
# the two take turns. Each stage is a warm restart from its network's last checkpoint, up to `steps` in all.
STAGES: dict[str, Callable[[Path], Run]] = {
    "finder-1": partial(Run, steps=10000, pause=1600),
    "pips-1": partial(Run, steps=21000, pause=2400),
    "finder-2": partial(Run, steps=10000, pause=10000),
    "pips-2": partial(Run, steps=21000, pause=21000),
    "cards": partial(Run, steps=5000),
    "numbers-1": partial(Run, steps=11000, pause=11000),
    "finder-3": partial(Run, steps=15000, pause=15000),
    "finder-4": partial(Run, steps=18000, pause=18000),
    "finder-5": partial(Run, steps=20000, pause=20000, measures=3),
    "numbers-2": partial(Run, steps=36000, pause=36000),
    "pips": partial(Run, steps=44000, measures=1.5, look_alikes=True),
    "finder": partial(Run, steps=30000, measures=3, look_alikes=True),
    "numbers": partial(Run, steps=50000, look_alikes=True),
}


def run_stage(name: str, work: Path, real_folder: Path | None, fonts: Path | None, art: Path | None) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    network.WEIGHTS = work  # so that no bundled network has a hand in its successor
    run, real = STAGES[name](work), load_real(real_folder) if real_folder else []
    renders, held_out = (Renders(work, load_supplies(fonts, art, held), held) for held in (False, True))
    if name == "cards":
        train_cards(run, renders.flowers(), real, held_out.flowers())
        return
    drawn = renders.closeups() + (renders.rows() if run.look_alikes else [])
    if name.startswith("numbers"):
        drawn, others = ([shot for shot in shots if len(shot.numbers)] for shots in (drawn, held_out.closeups()))
        train_numbers(run, [*map(with_false_numbers, drawn)], others)
    elif name.startswith("pips"):
        drawn, real = ([*map(with_false_alarms, shots)] for shots in (drawn, real))
        train_pips(run, drawn, real, held_out.closeups())
    else:
        real = real if name == "finder-1" else [*map(centre_on_top_faces, real)]
        train_finder(run, drawn, real, renders.blanks(), held_out.closeups())
