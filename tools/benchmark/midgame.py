"""Photos taken during a game: small gardens, a card beside a garden, and dice that wait beside the cards."""

import argparse
import tempfile
from collections import defaultdict
from contextlib import suppress

import numpy as np
from numpy.random import Generator

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.games import DANDELIONS, STRAWBERRY_SUNSET
from scorer.play import Play
from scorer.play.actions import Noted, Purpose
from scorer.play.advice import asking, best_places, spare_card
from scorer.play.photos import read_seats
from scorer.rules import ADVANCED, Garden, score_flower
from scorer.rules.placing import laid, placements
from scorer.rules.positions import flower_from_json
from scorer.vision.photo.decode import Photo
from tools.benchmark.dandelions import SEED
from tools.benchmark.garden import FIRST_SEED, labelled
from tools.benchmark.trial import teach
from tools.generator.dandelions import scene as flower
from tools.generator.dandelions.edition import Edition as DiceEdition
from tools.generator.garden.edition import ASPECT, Edition
from tools.generator.garden.layouts import grow_garden, lay
from tools.generator.garden.scene import Scene, Shot, photograph


def with_spare_card(edition: Edition, rng: Generator, hardness: float = 0.3) -> tuple[Scene, Garden, Garden]:
    """A garden of 2 to 10 cards and one more beside it, at any angle. Also both as positions, the card upright."""
    card, *chosen = (edition.cards[n] for n in rng.permutation(len(edition.cards))[: rng.integers(3, 12)])
    garden = grow_garden(rng, chosen, ASPECT, 0.02)
    rows, cols = zip(*(cell for one in garden for cell in one.cells), strict=True)
    spare = lay(card, (int(np.mean(rows)), max(cols) + 3), ASPECT, np.zeros(2), rng.uniform(0, 2 * np.pi))
    scene = photograph(rng, [*garden, spare], ASPECT, Shot((1600, 1200), hardness, 0.85))
    plots = {cell: plot for cell, plot in scene.plots.items() if plot}
    own = {cell: plots.pop(cell) for cell in spare.cells}
    return scene, Garden(plots), Garden(laid(Garden(own), 0, 0))


def advised(photo: Photo, deck: Deck) -> list[int]:
    """The total after each placement, the best first. Empty if the photo gives no advice."""
    with suppress(InputError):
        found = read_seats(photo, deck, game=STRAWBERRY_SUNSET)
        [garden] = found.wanted(table=False)
        play = Play.of(STRAWBERRY_SUNSET, ADVANCED).after(*asking(garden, spare_card(found, garden)))
        return [place.total for place in best_places(play)]
    return []


def dice_standing(number: int, turns: int) -> tuple[bool, bool]:
    """After so many turns, with an empty deck: whether the standing is right as read, and has no warning."""
    rng = np.random.default_rng([SEED, number, turns])
    scene = flower.photograph(rng, DiceEdition.random(rng, 4), (1600, 1200), 3, 0.3, 0.72, turns=turns)
    with tempfile.TemporaryDirectory() as folder:
        seats = read_seats(Photo(scene.picture), Deck(folder), game=DANDELIONS, midgame=True).seats
    play = Play.of(DANDELIONS, (), seats).after(Noted("purpose", Purpose.STANDING))
    true = score_flower(flower_from_json(scene.label)).players
    right = {one.key: one.player.points for one in play.places} == {one.name: one.points for one in true}
    return right, not any(map(play.warnings, play.table.seats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--editions", type=int, default=6)
    counts = defaultdict[str, list[bool]](list)
    for number in range(parser.parse_args().editions):
        edition, rng = Edition(FIRST_SEED + number), np.random.default_rng(number)
        with tempfile.TemporaryDirectory() as folder:
            layouts = enumerate(edition.layouts(rng, (1200, 1600)))
            teach([labelled(scene, f"cards {count}") for count, scene in layouts], deck := Deck(folder))
            for _ in range(5):
                scene, garden, card = with_spare_card(edition, rng)
                totals, true = (
                    advised(Photo(scene.photo), deck),
                    [one.total for one in placements(garden, card, ADVANCED)],
                )
                counts["the card beside a garden is found"].append(bool(totals))
                counts["and every place has its true total"].append(totals == true)
            for cards in (2, 3, 6):
                scene, gardens = edition.table(rng, (3000, 2250), cards)
                seats = read_seats(Photo(scene.photo), deck, game=STRAWBERRY_SUNSET, table=True, midgame=True).seats
                found = sorted(len(seat.reading.position.plots) for seat in seats if seat.reading)
                counts[f"a table of four gardens of {cards} cards is whole"].append(found == sorted(gardens))
        for turns in (1, 3, 6, 9):
            right, quiet = dice_standing(number, turns)
            counts["a standing of Dandelions is right as read"].append(right)
            counts["and has no warning"].append(right and quiet)
    for name, results in counts.items():
        print(f"{name:48}{sum(results):3} of {len(results)}")


if __name__ == "__main__":
    main()
