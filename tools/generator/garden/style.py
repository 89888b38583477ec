"""An art style: the choices that one illustrator would keep to across a deck."""

from dataclasses import dataclass

from numpy.random import Generator

from tools.generator.paint import Colour, hsv, pick, shade

PLOT_MM = (31.5, 44.0)  # a quarter of a poker card


@dataclass(frozen=True)
class Style:
    """Lengths are in millimetres."""

    soil: Colour
    lawn: Colour
    water: Colour
    gravel: Colour
    paving: Colour
    grout: Colour
    rim: Colour
    leaf: Colour
    vine: Colour
    petal: Colour
    pollen: Colour
    berry: Colour
    root: Colour
    stone: Colour
    straw: Colour
    diamond: Colour
    ink: Colour | None
    border: Colour | None
    divider: Colour | None
    soil_marks: str
    gravel_marks: str
    paving_pattern: str
    rim_pattern: str
    root_form: str
    ornament_ground: str
    mottle: float
    grit: float
    paving_width: float
    paver_length: float
    rim_width: float
    border_width: float
    diamond_size: float
    vine_width: float  # nought where plants join by lying side by side
    vine_leaves: bool
    leaf_size: float
    leaf_shape: float
    leaves: int
    bloom_size: float
    petals: int
    berry_size: float
    most: int  # blooms or berries to a plot
    spread: float
    fade: float
    grain: float
    wash: float
    wobble: float
    relief: float
    trinkets: int  # small things on a plot that mean nothing


def invent_style(rng: Generator) -> Style:
    def maybe(chance: float, colour: Colour) -> Colour | None:
        return colour if rng.random() < chance else None

    browns = [hsv(rng, (10, 40), (0.2, 0.7), (0.15, 0.6))] * 4 + [hsv(rng, (22, 48), (0.2, 0.55), (0.55, 0.9))] * 2
    soil = pick(
        rng, [*browns, hsv(rng, (60, 140), (0.25, 0.65), (0.25, 0.8)), hsv(rng, (-60, 60), (0, 0.5), (0.1, 0.95))]
    )
    pavings = [
        hsv(rng, (25, 55), (0.1, 0.45), (0.65, 0.98)),
        hsv(rng, (0, 360), (0, 0.2), (0.45, 0.95)),
        hsv(rng, (0, 28), (0.3, 0.7), (0.55, 0.95)),
    ]
    paving = pick(rng, [*pavings, *pavings, hsv(rng, saturation=(0.1, 0.6), value=(0.3, 1))])
    leaf = hsv(rng, (75, 155), (0.35, 0.85), (0.35, 0.8))
    white = hsv(rng, (20, 70), (0, 0.12), (0.92, 1))
    dark = hsv(rng, (0, 50), (0, 0.6), (0.05, 0.25))
    light_soil = sum(soil) > 420
    pale_root, dark_root = hsv(rng, (22, 50), (0.1, 0.55), (0.7, 1)), hsv(rng, (12, 40), (0.35, 0.75), (0.25, 0.55))
    paving_width = rng.uniform(3.2, 6.5)
    return Style(
        soil=soil,
        lawn=hsv(rng, (70, 140), (0.25, 0.7), (0.35, 0.88)),
        water=hsv(rng, (168, 228), (0.2, 0.88), (0.4, 0.98)),
        gravel=hsv(rng, pick(rng, [(20, 55), (190, 270)]), (0, 0.2), (0.42, 0.93)),
        paving=paving,
        grout=pick(rng, [shade(paving, rng.uniform(0.35, 0.8))] * 4 + [shade(paving, 1.3), soil]),
        rim=pick(
            rng, [hsv(rng, (0, 360), (0, 0.2), (0.25, 0.7))] * 2 + [hsv(rng, (15, 50), (0.15, 0.5), (0.35, 0.85))]
        ),
        leaf=leaf,
        vine=pick(rng, [shade(leaf, rng.uniform(0.75, 1.4)), hsv(rng, (60, 135), (0.35, 0.85), (0.4, 0.88))]),
        petal=pick(
            rng, [white] * 5 + [hsv(rng, (310, 360), (0.1, 0.4), (0.92, 1)), hsv(rng, (0, 360), (0, 0.3), (0.9, 1))]
        ),
        pollen=hsv(rng, (35, 60), (0.55, 0.95), (0.85, 1)),
        berry=hsv(rng, (-20, 12), (0.5, 0.95), (0.62, 1)),
        root=pick(rng, [dark_root if light_soil else pale_root] * 5 + [pale_root, dark_root]),
        stone=hsv(rng, (0, 360), (0, 0.14), (0.55, 0.93)),
        straw=hsv(rng, (30, 52), (0.5, 0.9), (0.72, 1)),
        diamond=pick(rng, [hsv(rng, value=(0.4, 1))] * 3 + [paving]),
        ink=maybe(0.25, dark),
        border=maybe(0.33, pick(rng, [white, white, white, dark, hsv(rng)])),
        divider=maybe(0.35, pick(rng, [dark, shade(soil, 0.6), white])),
        soil_marks=pick(rng, ["none", "none", "none", "crumbs", "furrows", "tufts"]),
        gravel_marks=pick(rng, ["grit", "grit", "grit", "pebbles", "pebbles", "raked"]),
        paving_pattern=pick(rng, ["tiles", "tiles", "double", "bricks", "cobbles", "flags", "flags", "steps", "plain"]),
        rim_pattern=pick(rng, ["stones", "stones", "stones", "stones", "band", "bank", "shore"]),
        root_form=pick(rng, ["fan", "star", "star", "branching", "branching", "taproot"]),
        ornament_ground=pick(rng, ["lawn"] * 5 + ["soil", "soil", "gravel"]),
        mottle=rng.uniform(0, 0.3) ** 2,
        grit=rng.uniform(0.35, 1.3),
        paving_width=paving_width,
        paver_length=paving_width * rng.uniform(0.7, 1.5),
        rim_width=rng.uniform(1.5, 3.2),
        border_width=rng.uniform(0.7, 2),
        diamond_size=rng.uniform(2.5, 5.8),
        vine_width=rng.uniform(0.7, 2) if rng.random() < 0.8 else 0,
        vine_leaves=bool(rng.random() < 0.25),
        leaf_size=rng.uniform(1.6, 4.2),
        leaf_shape=rng.uniform(0.45, 0.9),
        leaves=int(rng.integers(1, 8)),
        bloom_size=2.4 + 5.5 * rng.random() ** 2,
        petals=pick(rng, [5, 5, 5, 4, 6, 8]),
        berry_size=2 + 5 * rng.random() ** 2.2,
        most=pick(rng, [1, 2, 3, 3, 4, 5]),
        spread=rng.uniform(2.5, 6.5),
        fade=pick(rng, [0, 0, rng.uniform(0, 0.35)]),
        grain=rng.uniform(0, 0.27) ** 2,
        wash=pick(rng, [0, 0, rng.uniform(0, 0.08)]),
        wobble=pick(rng, [0, 0, 0, rng.uniform(0.1, 0.35)]),
        relief=pick(rng, [0, 0, 0, rng.uniform(0.15, 0.5)]),
        trinkets=pick(rng, [0, 0, 0, 0, 2, 5]),
    )
