"""The families of conventions, and which of them no network may train on."""

from dataclasses import dataclass, fields

from numpy.random import Generator

from tools.generator.paint import pick

# A family comes up as often as it is named.
TRAINED = {
    "join": "stem stem stem runner runner runner tendril dashes hedge hedge foliage foliage chain chain "
    "trellis trellis channel bed bed gate gate barrier marker none",
    "paving": "slabs slabs slabs slabs cobbles cobbles steps steps planks boards track track "
    "mosaic hatching road crazy",
    "shore": "bank bank rim rim stones stones reeds coping coping beach contours",
    "frame": "none none none none beds beds beds plots shadows fences",
    "view": "flat flat flat flat painted painted painted oblique oblique ink pixels",
}
LEFT_OUT = {
    "join": "plait pipe strands wedge",
    "paving": "herringbone logs hexagons",
    "shore": "piles scallops",
    "frame": "brackets",
    "view": "halftone",
}


@dataclass(frozen=True)
class Families:
    join: str  # what shows that a plant's side is open
    paving: str
    shore: str
    frame: str  # what runs round a plot and means nothing
    view: str


def choose_families(rng: Generator, left_out: bool) -> Families:
    """If `left_out`, the join, paving and shore are all new to training, and the frame and view now and then."""
    chosen = {}
    for part in fields(Families):
        new = left_out and (part.name not in ("frame", "view") or rng.random() < 0.2)
        chosen[part.name] = pick(rng, (LEFT_OUT if new else TRAINED)[part.name].split())
    return Families(**chosen)
