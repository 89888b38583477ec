"""Draws the Dandelions samples: python -m tools.generator.dandelions samples"""

import argparse
import json
from pathlib import Path

import numpy as np
from PIL import Image

from tools.generator.dandelions.edition import Edition
from tools.generator.dandelions.scene import photograph

SIZE = (1600, 1200)
# By name: the edition's seed and shape, the players and the hardness.
SAMPLES = {
    "1": (23, "petal", 3, 0.15),
    "2": (3, "wedge", 2, 0.35),
    "3": (5, "oblong", 3, 0.45),
    "empty": (23, "petal", 0, 0.1),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, (seed, shape, players, hardness) in SAMPLES.items():
        rng = np.random.default_rng([100, seed])
        edition = Edition.random(rng, 5, shape)
        if not players:
            rng = np.random.default_rng(101)  # laid out afresh, on another table
        scene = photograph(rng, edition, SIZE, players, hardness, fill=0.9)
        Image.fromarray(scene.picture).save(folder / f"dandelions-{name}.jpg", quality=85)
        (folder / f"dandelions-{name}.json").write_text(json.dumps(scene.label) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
