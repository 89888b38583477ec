from dataclasses import replace

import numpy as np
import pytest

from scorer.rules.garden import Kind, Plot, Side
from tools.generator.garden.drawn import illustrator
from tools.generator.garden.drawn.sources import MOTIFS
from tools.generator.garden.published import publisher
from tools.generator.garden.published.families import LEFT_OUT, TRAINED, Families, choose_families
from tools.generator.garden.published.publisher import Publisher

PLAIN = Families(join="stem", paving="slabs", shore="bank", frame="none", view="flat")
DISC = np.dstack([np.full((40, 40, 3), 150), 255 * (np.hypot(*np.mgrid[-20:20, -20:20]) < 18)]).astype(np.uint8)
LIBRARY = {motif: [DISC] for motif in MOTIFS}


def named(part):
    return sorted({*TRAINED[part].split(), *LEFT_OUT[part].split()})


def test_training_never_meets_a_left_out_family():
    rng = np.random.default_rng(0)
    for _ in range(300):
        assert not any(name in LEFT_OUT[part].split() for part, name in vars(choose_families(rng, False)).items())
        new = choose_families(rng, True)
        assert all(getattr(new, part) not in TRAINED[part].split() for part in ("join", "paving", "shore"))


@pytest.mark.parametrize("part", ["frame", "view"])
def test_a_seed_gives_one_card(part):
    for name in named(part):
        families = replace(PLAIN, **{part: name})
        one, other = (Publisher(np.random.default_rng(1), LIBRARY, families).card() for _ in range(2))
        assert one.plots == other.plots and (one.picture == other.picture).all()


@pytest.mark.parametrize(
    ("part", "kind", "side"),
    [("join", Kind.FLOWER, Side.OPEN), ("paving", Kind.GRAVEL, Side.PATH), ("shore", Kind.WATER, Side.OPEN)],
)
def test_every_family_shows_a_side_where_the_label_has_it(part, kind, side, monkeypatch):
    def drawn(name, left):
        closed = Side.CLOSED
        plots = dict.fromkeys(np.ndindex(2, 2), Plot(Kind.GRAVEL)) | {(1, 1): Plot(kind, (closed,) * 3 + (left,))}
        monkeypatch.setattr(publisher, "deal_card", lambda *_: plots)
        return Publisher(np.random.default_rng(3), LIBRARY, replace(PLAIN, **{part: name})).card().picture.astype(int)

    for name in set(named(part)) - {"none"}:
        change = np.abs(drawn(name, side) - drawn(name, Side.CLOSED)).sum(2)
        assert (change[170:230, 95:112] > 50).sum() > 10, name


def test_a_narrow_shore_shows_where_it_faces_open_water():
    def drawn(seed, left):
        plots = dict.fromkeys(np.ndindex(2, 2), Plot(Kind.WATER)) | {
            (1, 1): Plot(Kind.WATER, (Side.OPEN,) * 3 + (left,))
        }
        artist = illustrator.Illustrator(np.random.default_rng(seed), LIBRARY)
        return artist._grounds(plots).astype(int)

    for seed in range(12):
        assert (drawn(seed, Side.CLOSED) != drawn(seed, Side.OPEN)).any(2).sum() > 100, seed
