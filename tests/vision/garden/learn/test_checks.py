from collections import Counter
from dataclasses import replace

import pytest

from scorer.errors import ContradictionError
from scorer.play import Answer, Teaching
from scorer.questions.common import Question
from scorer.questions.garden.answers import KIND
from scorer.rules import Garden, Kind, Side
from scorer.vision.garden import pipeline
from scorer.vision.garden.learn.known import known_cards, relabel
from scorer.vision.garden.learn.lessons import lesson_labels
from scorer.vision.photo.decode import Photo

CARD = [(2, 4), (2, 5), (3, 4), (3, 5)]


def photo_of(scene, name):
    return Photo(scene.photo, name=name, digest=name)


def teach(cards, plots, deck, name="again", decided=True):
    photo, parts = photo_of(cards, name), dict.fromkeys(plots, (decided,) * 5)
    sure = dict.fromkeys(plots, (0.99,) * 5)
    pipeline.teach_layout(photo, pipeline.read_layout(photo, deck), plots, parts, sure, deck)


def with_kind(plots, cells, kind=Kind.OTHER):
    assert all(plots[cell].kind is not kind for cell in cells[:2])
    return {**plots, **{cell: replace(plots[cell], kind=kind) for cell in cells}}


def repaved(plots):
    other = {cell: Side.OPEN if plots[cell].sides[0] is Side.PATH else Side.PATH for cell in CARD}
    return {**plots, **{cell: replace(plots[cell], sides=(other[cell], *plots[cell].sides[1:])) for cell in CARD}}


@pytest.fixture
def unchecked(cards, deck):
    """Taught with every question skipped."""
    teach(cards, cards.plots, deck, "first", decided=False)
    return deck


def test_one_wrong_card_is_named_and_taught_only_if_the_player_insists(cards, knowing):
    photo = photo_of(cards, "again")
    teaching = Teaching.from_photos([photo], knowing)
    teaching = teaching.after(*(Answer(Question(teaching.seats[0].id, cell, KIND), "other") for cell in CARD))
    with pytest.raises(ContradictionError, match="another kind, on card 3 of row 2") as refusal:
        teaching.teach(teaching.seats[0], photo, knowing)
    assert [(jpeg[:2], words[:11]) for jpeg, words in refusal.value.pictures] == [(b"\xff\xd8", "Here other,")] * 4
    assert len(knowing.lessons()) == 1
    teaching.teach(teaching.seats[0], photo, knowing, insist=True)
    assert len(knowing.lessons()) == 2


def test_one_corrected_plot_goes_through(cards, knowing):
    teach(cards, with_kind(cards.plots, CARD[:1]), knowing)
    assert len(knowing.lessons()) == 2


def test_most_plots_set_to_statue_are_queried_though_nobody_checked_the_deck(cards, unchecked):
    with pytest.raises(ContradictionError, match=r"card 1 of row 1, .* and \d+ others"):
        teach(cards, with_kind(cards.plots, list(cards.plots)[:50], Kind.STATUE), unchecked)


def test_a_deck_that_nobody_checked_reads_by_its_labels_and_spares_no_question(gardens, unchecked):
    [reading] = pipeline.read(Photo(gardens[0].photo), unchecked)
    kinds = [Counter(plot.kind for plot in one.plots.values()) for one in (reading.garden, gardens[0])]
    assert kinds[0] == kinds[1] and not reading.beliefs.known


def test_the_same_photo_taught_again_with_no_answers_keeps_the_earlier_ones(cards, deck):
    mended = with_kind(cards.plots, CARD[:1])
    teach(cards, mended, deck)
    teach(cards, cards.plots, deck, decided=False)
    [lesson] = map(lesson_labels, deck.lessons())
    assert lesson.strong.all() and lesson.plots[CARD[0]].kind is Kind.OTHER


def test_a_mend_in_the_deck_stays_when_its_game_is_confirmed_again(gardens, deck, first_sight):
    def confirm():
        pipeline.teach_garden(photo_of(gardens[0], "game"), reading.garden, reading.grid, deck, decided={}, insist=True)
        return [plot.kind for plot in lesson_labels(deck.lessons()[0]).plots.values()]

    reading = first_sight(0)
    before = confirm().count(Kind.OTHER)
    known = next(one for card in known_cards(deck) for one in card.plots.values() if one.plot.kind is Kind.WATER)
    relabel(deck, known, replace(known.plot, kind=Kind.OTHER))
    assert confirm().count(Kind.OTHER) == before + 1


def test_paving_is_held_against_a_label_only_where_a_person_set_it(cards, knowing, unchecked):
    with pytest.raises(ContradictionError, match="other paths, on card 3 of row 2"):
        teach(cards, repaved(cards.plots), knowing)
    teach(cards, repaved(cards.plots), unchecked)


def test_art_that_first_sight_mistook_can_be_put_right(cards, knowing, unchecked):
    swap = {Kind.FLOWER: Kind.FRUIT, Kind.FRUIT: Kind.ROOT, Kind.ROOT: Kind.FLOWER}
    true = {cell: replace(plot, kind=swap.get(plot.kind, plot.kind)) for cell, plot in cards.plots.items()}
    teach(cards, true, unchecked)
    with pytest.raises(ContradictionError):
        teach(cards, true, knowing)


def test_a_garden_with_one_wrong_plot_on_each_of_five_cards_is_queried(gardens, knowing, known_sight):
    reading = known_sight(0)
    plots = with_kind(reading.garden.plots, sorted(reading.garden.plots)[::4][:5])
    with pytest.raises(ContradictionError, match="the card at row"):
        pipeline.teach_garden(photo_of(gardens[0], "game"), Garden(plots), reading.grid, knowing, decided={})
