import numpy as np
import pytest

from scorer.cli import main
from scorer.deck import Deck, Lesson, derived
from scorer.vision.garden.learn import loading
from scorer.vision.garden.learn.lessons import LessonLabels, lesson_labels, lesson_views, make_lesson
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.photo.decode import Photo

PICTURE = np.zeros((8, 8, 3), np.uint8)


@pytest.fixture
def lesson_of(taught):
    """A lesson of one of the taught cards, by its number, under a name."""
    [whole] = taught.lessons()
    views, plots = lesson_views(whole), lesson_labels(whole).plots

    def make(card, name):
        rows = [row for row, cell in enumerate(plots) if (cell[0] // 2, cell[1] // 2) == divmod(card, 4)]
        own = dict(list(plots.items())[row] for row in rows)
        labels = LessonLabels(own, np.ones((4, 5), bool), laid_out=True)
        return make_lesson(Photo(PICTURE, name=name, digest=name), views[rows], labels)

    return make


def loaded(deck):
    """As by a new process."""
    derived._remembered.clear()
    loading._gallery.cache_clear()
    return loading.load_gallery(deck, PARAMS)


def test_forgetting_a_lesson_matches_no_later_one_again(deck, lesson_of, monkeypatch):
    for card in range(6):
        deck.add(lesson_of(card, f"card {card}"))
    loaded(deck)
    deck.remove("card 0")
    monkeypatch.setattr(loading, "Templates", None)
    assert len(loaded(deck).catalogue.cards) == 5


@pytest.mark.parametrize("for_good", [True, False])
def test_cards_merge_as_if_a_lesson_left_out_had_never_been_taught(deck, lesson_of, tmp_path, for_good):
    first = lesson_of(0, "first")
    later = [lesson_of(card, f"later {n}") for n, card in enumerate((1, 0, 2, 0, 1))]
    # Seen less clearly than in the first, whose pictures alone they therefore meet.
    for lesson in later:
        lesson.facts["laid_out"] = False
    clean = Deck(tmp_path / "clean")
    for lesson in (first, *later):
        deck.add(lesson)
    for lesson in later if for_good else (first, *later):
        clean.add(lesson)
    if for_good:
        loaded(deck)
        deck.remove("first")
    else:
        loading.load_gallery(deck, PARAMS, without=Photo(PICTURE, digest="first"))
    found, wanted = loaded(deck).catalogue, loaded(clean).catalogue
    assert len(found.cards) == 3
    assert all(np.array_equal(array, getattr(wanted, name)) for name, array in vars(found).items())


def test_stale_catalogues_and_probes_are_pruned(deck, lesson_of):
    def files():
        _ = loaded(deck).probes
        return {path.name for path in (deck.folder / "cache").iterdir()}

    deck.add(Lesson("other", "dandelions", "other", PICTURE, {}))
    deck.derived(deck.lessons()[0], "its own", lambda _: {"one": np.ones(1)})
    others = {path.name for path in (deck.folder / "cache").iterdir()}
    for card in range(5):
        deck.add(lesson_of(card, f"card {card}"))
    files()
    for card in range(3):
        deck.remove(f"card {card}")
        left = files()
    # For two lessons: features, a catalogue and the second's matches; then the labels and two probes.
    assert others < left and len(left - others) <= 9


def test_long_study_says_how_far_it_is(deck, lesson_of, monkeypatch, capsys, fixtures):
    monkeypatch.setattr(loading, "_TOLD_EVERY", 2)
    for card in range(3):
        deck.add(lesson_of(card, f"card {card}"))
    words = ["read", "--game", "strawberry-sunset", "--deck", deck.folder, fixtures / "garden-lessons-format-1.jpg"]
    for wanted in (["Studying lesson 1 of 3...", "Studying lesson 3 of 3..."], []):
        assert main(list(map(str, words))) == 0
        assert [line for line in capsys.readouterr().err.splitlines() if "Studying" in line] == wanted
