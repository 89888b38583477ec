"""Photos of real dice, labelled with a box around each whole die."""

import json
from pathlib import Path

import numpy as np

from scorer.vision.photo.decode import open_photo
from tools.generator.dandelions.closeup import Closeup

EDGES_A_BOX = 1.42
SMALLEST = 14  # pixels an edge, below which pips cannot be told apart


def load_real(folder: Path) -> list[Closeup]:
    """Each die is placed at its box's middle, and its foot is unknown (NaN)."""
    photos = []
    for path in sorted(folder.glob("*.jpg")):
        photo, labels = open_photo(path), json.loads(path.with_suffix(".json").read_text())["dice"]
        boxes = np.array([die["box"] for die in labels]).reshape(-1, 2, 2) / photo.scale
        edges = np.ptp(boxes, axis=1).mean(1) / EDGES_A_BOX
        if len(edges) and edges.min() >= SMALLEST:
            values = [die["value"] for die in labels]
            dice = np.column_stack([boxes.mean(1), edges, values, np.full((len(edges), 2), np.nan)])
            photos.append(Closeup(photo.pixels, dice, np.zeros((0, 5)), np.zeros((0, 3)), 0.0, real=True))
    return photos
