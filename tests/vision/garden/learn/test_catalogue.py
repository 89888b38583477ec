from dataclasses import replace

import numpy as np

from scorer.rules import Kind, Side
from scorer.vision.garden import pipeline
from scorer.vision.garden.classify.catalogue import Catalogue
from scorer.vision.garden.learn.corrections import propagate_labels
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.photo.decode import Photo
from tests.vision.garden.judging import judge

SIZE = (1280, 960)


def teach(scene, name, deck, laid_out=False):
    pipeline.teach(Photo(scene.photo, name=name, digest=name), scene.label(with_corners=not laid_out), deck)


def is_one_of(known, edition):
    plots = {cell: one.plot for cell, one in known.plots.items()}
    return any(plots.items() <= face.plots.items() for card in edition.cards for face in (card, card.upside_down()))


def test_a_card_taught_twice_is_one_card(edition, gardens, knowing):
    deck = knowing
    for seed in (1, 2):
        teach(edition.layouts(np.random.default_rng(seed), SIZE[::-1], "wood")[0], f"again {seed}", deck, laid_out=True)
    known = pipeline.known_cards(deck)
    assert len(known) == 16 and all(card.whole and is_one_of(card, edition) for card in known)
    result = judge(pipeline.read(Photo(gardens[0].photo), deck)[0], gardens[0])
    assert result.items == result.plots


def test_plots_seen_in_play_assemble_into_cards(edition, deck):
    rng = np.random.default_rng(7)
    for n in range(10):
        teach(edition.garden(rng, SIZE, 0.15, "felt"), f"game {n}", deck)
    known = pipeline.known_cards(deck)
    assert 10 <= sum(card.whole for card in known) <= 16
    assert len(known) <= 20
    kinds = [sorted(plot.kind for plot in card.plots.values()) for card in edition.cards]
    assert all(sorted(one.plot.kind for one in card.plots.values()) in kinds for card in known if card.whole)


def test_a_known_deck_stops_growing(gardens, knowing):
    deck = knowing
    for n, scene in enumerate(gardens):
        teach(scene, f"game {n}", deck)
    assert len(deck.lessons()) == 1


def test_one_label_of_a_taught_card_is_changed_and_the_rest_kept(knowing):
    deck = knowing

    def labels():
        return {one.source: one.plot for card in pipeline.known_cards(deck) for one in card.plots.values()}

    before, known = labels(), pipeline.known_cards(deck)[3].plots[1, 0]
    plot = replace(known.plot, kind=Kind.BEEHIVE, sides=(Side.PATH, Side.OPEN, Side.OPEN, Side.OPEN))
    pipeline.relabel(deck, known, plot)
    assert labels() == before | {known.source: plot} != before


def test_a_correction_reaches_an_older_picture_of_the_plot_that_was_not_merged_with_it(knowing):
    gallery = load_gallery(knowing, PARAMS)
    twice = {name: np.concatenate([rows[:4]] * 2) for name, rows in vars(gallery.catalogue).items()}
    twice["sources"][4:, 0] += 1
    twice["labels"][5, 0] = corrected = (twice["labels"][1, 0] + 1) % len(Kind)
    labels, _ = propagate_labels(Catalogue(**twice), np.concatenate([gallery.views[:4]] * 2), PARAMS.gallery)
    assert labels[1, 0] == labels[5, 0] == corrected
