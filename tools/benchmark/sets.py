"""Sets of labelled photos with their lessons: drawn by the generators, or read from a folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from scorer.errors import InputError
from scorer.rules.documents import load_document
from scorer.vision.garden.grid import Frame
from scorer.vision.photo.decode import Photo, open_photo
from tools.benchmark import dandelions, garden
from tools.benchmark.trial import Labelled
from tools.generator.garden.drawn.sprites import Library
from tools.generator.garden.edition import ASPECT, Edition
from tools.generator.garden.layouts import fill_a_gap, grow_garden
from tools.generator.garden.published.families import choose_families
from tools.generator.garden.scene import Shot, photograph

_SLIP = 25  # pixels by which a finger may miss a corner
_SWAPPED = {"left": "right", "right": "left"}


@dataclass(frozen=True, eq=False)
class PhotoSet:
    """Of one copy of a game."""

    lessons: Sequence[Labelled]
    photos: Sequence[Labelled]


def mirrored(one: Labelled) -> Labelled:
    """As a front camera saves it."""
    width, label = one.photo.pixels.shape[1], dict(one.label)
    if "plots" in label:
        label["plots"] = [
            plot | {"col": -plot["col"], "sides": {_SWAPPED.get(edge, edge): s for edge, s in plot["sides"].items()}}
            for plot in label["plots"]
        ]
    else:
        boxes = [[width - x1, y0, width - x0, y1] for x0, y0, x1, y1 in (die["box"] for die in label["dice"])]
        label["dice"] = [die | {"box": box} for die, box in zip(label["dice"], boxes, strict=True)]
    return Labelled(Photo(one.photo.pixels[:, ::-1].copy()), label)


def generated_gardens(editions: int, library: Library | None = None, cards: int = 32) -> Iterator[PhotoSet]:
    """Three gardens of each, then one in a mirror, one with a slip of paper in a gap, and one roughly framed.

    With a `library` of art, the joins, paving and shores are of families that no network trained on.
    """
    for seed in range(garden.FIRST_SEED, garden.FIRST_SEED + editions):
        rng = np.random.default_rng(seed)
        families = choose_families(rng, left_out=True) if library else None
        edition = Edition(seed, cards=cards, library=library, families=families)
        layouts, gardens = garden.photographed(edition, rng, 3)
        laid = grow_garden(rng, edition.cards[-10:], ASPECT, 0.02)
        littered = photograph(rng, laid, ASPECT, Shot(garden.SIZE, 0.3, strays=fill_a_gap(rng, laid, ASPECT)))
        scene = edition.garden(rng, garden.SIZE, 0.5)
        corners = scene.grid.corners(scene.plots) + rng.uniform(-_SLIP, _SLIP, (4, 2))
        frame = Frame(corners, *(np.ptp(list(scene.plots), axis=0) + 1).tolist())
        framed = replace(garden.labelled(scene, "framed"), options={"frame": frame})
        yield PhotoSet(layouts, [*gardens, mirrored(gardens[0]), garden.labelled(littered, "littered"), framed])


def generated_flowers(editions: int) -> Iterator[PhotoSet]:
    """The games of the Dandelions benchmark, one in a mirror, and the empty cards; then unfamiliar boards."""
    for index in range(editions):
        empty, games = dandelions.photographed(index)
        yield PhotoSet([empty], [*games.values(), mirrored(games["easy"]), empty])
    for empty, games in map(dandelions.unfamiliar, range(3 * editions)):
        yield PhotoSet([empty], list(games.values()))


def _labelled_in(folder: Path) -> list[Labelled]:
    return [
        Labelled(open_photo(path), load_document(path.with_suffix(".json"))) for path in sorted(folder.glob("*.jpg"))
    ]


def from_folder(folder: Path) -> PhotoSet:
    """`photos/` and `teach/` hold JPEGs, each with its label beside it.

    An optional `set.json` may name another folder to `teach` from, and give `--corners` and `--grid` under `read`.
    """
    settings = json.loads(path.read_text()) if (path := folder / "set.json").exists() else {}
    if not (photos := _labelled_in(folder / "photos")):
        raise InputError(f"{folder} has no photos/*.jpg; name the folder of a labelled set.")
    words = settings.get("read", [])
    if "--corners" in (flags := dict(zip(words[::2], words[1::2], strict=True))):
        frame = Frame(
            np.array(flags["--corners"].split(","), float).reshape(4, 2), *map(int, flags["--grid"].split("x"))
        )
        photos = [replace(one, options={"frame": frame}) for one in photos]
    return PhotoSet(_labelled_in(folder / settings.get("teach", "teach")), photos)
