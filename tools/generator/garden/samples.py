"""Draw the garden samples, and teach the bundled deck from the sample cards."""

import json
import shutil

import numpy as np
from PIL import Image

from scorer.bundled import samples_folder, templates_folder
from scorer.deck import Deck
from scorer.vision.garden.pipeline import teach
from scorer.vision.photo.decode import open_photo
from tools.generator.garden.edition import Edition
from tools.generator.garden.scene import Scene

EDITION = 14
SIZE = (1600, 1200)
TABLES = (("wood", 0.15), ("felt", 0.4), ("checks", 0.55), ("wood", 0.75))  # and how hard each photo is


def _save(scene: Scene, name: str, with_corners: bool) -> None:
    path = samples_folder() / f"{name}.jpg"
    Image.fromarray(scene.photo).save(path, quality=85, optimize=True)
    path.with_suffix(".json").write_text(json.dumps(scene.label(with_corners)) + "\n")


def main() -> None:
    samples_folder().mkdir(exist_ok=True)
    edition, rng = Edition(EDITION), np.random.default_rng(EDITION)
    for number, (surface, hardness) in enumerate(TABLES, 1):
        _save(edition.garden(rng, SIZE, hardness, surface, tries=6000), f"garden-{number}", with_corners=True)
    shutil.rmtree(templates_folder(), ignore_errors=True)
    deck = Deck(templates_folder())
    deck.name = "Sample cards"
    for number, scene in enumerate(edition.layouts(rng, SIZE[::-1], "felt"), 1):
        _save(scene, f"cards-{number}", with_corners=False)
        teach(open_photo(samples_folder() / f"cards-{number}.jpg"), scene.label(with_corners=False), deck)


if __name__ == "__main__":
    main()
