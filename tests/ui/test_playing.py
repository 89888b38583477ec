"""Whole games, tap by tap, without a browser."""

import io
from datetime import UTC, datetime

import numpy as np
import pytest
from PIL import ExifTags, Image

from scorer.bundled import samples_folder
from scorer.deck import Shelf
from scorer.errors import InputError
from scorer.history.standings import standings
from scorer.play.actions import Seated
from scorer.play.photos import PhotoFile
from scorer.questions.garden.answers import kind_is
from scorer.rules import Kind
from scorer.ui.components.photo_input import by_hand, try_sample
from scorer.ui.games.dandelions import actions as dice
from scorer.ui.games.garden import actions as plots
from scorer.ui.games.garden import known_cards
from scorer.ui.screens import fix, lessons, listing, players, why
from scorer.vision.garden import pipeline
from scorer.vision.garden.learn.known import lesson_plots
from scorer.vision.photo.decode import Photo, decode_photo, open_photo
from tests.photo_forms import saved
from tests.readings import garden_seat

BARE_TABLE = Photo(np.full((600, 800, 3), 180, np.uint8), name="table.jpg", digest="bare")


def sample(name):
    return open_photo(samples_folder() / name)


def kept_photos(home):
    return sorted(home.glob("photos/*/*.jpg"))


def plant(ann, seat=1):
    for col, kind in enumerate(["root", "flower", "fruit"]):
        ann.tap(plots.set_kind(ann.id(seat), (0, col), kind))


def test_a_garden_by_hand_is_scored_undone_and_listed(phone):
    ann = phone()
    ann.tap(by_hand())
    plant(ann)
    assert ann.totals == {"Gardener 1": 5}
    ann.tap(plots.set_side(ann.id(), (0, 1), 1, "path"))
    assert ann.totals == {"Gardener 1": 1}
    ann.undo()
    assert [score.total for score in ann.history.recent()[0].scores] == [5]


def test_dandelions_by_hand_takes_one_tap_a_die(phone):
    ann = phone(game="dandelions")
    ann.tap(by_hand())
    ann.tap(dice.propose(ann.id(), "green", 8, None))
    ann.tap(dice.add(ann.id(), 4))
    ann.tap(dice.add(ann.id(), 2))
    ann.tap(dice.add_typed(ann.id()), {"colour": "yellow", "value": "6", "garden": "8"})
    ann.tap(players.choose("green", "Ann"))
    ann.tap(dice.rename_colour(ann.id(), "green"), "Blue")
    assert ann.totals == {"Yellow": 8, "Ann": 22}


def test_two_phones_on_one_game_keep_each_others_changes(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    stale = bo.context
    assert len(stale.play.seats) == 1
    plant(ann)
    stale.do("water", kind_is(ann.id(), (1, 0), "water"))
    assert ann.totals == bo.totals == {"Gardener 1": 8}


def test_a_tap_on_a_garden_that_has_gone_gets_a_sentence(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    late = plots.set_kind(ann.id(), (0, 0), "root")
    bo.tap(listing.delete(bo.session.play))
    ann.tap(late)
    assert "replaced or removed" in ann.session.errors[0]
    assert ann.history.recent() == []


def test_a_line_takes_the_players_own_count(phone):
    ann = phone()
    ann.tap(by_hand())
    ann.tap(why.override_typed("1", "path"), "9")
    assert ann.totals == {"Gardener 1": 9}
    for typed in ("2.5", "100000"):
        ann.tap(why.override_typed("1", "path"), typed)
        assert (len(ann.session.errors), ann.totals) == (1, {"Gardener 1": 9})
    ann.tap(why.override_typed("1", "path"), "")
    assert ann.totals == {"Gardener 1": 0}


def test_a_fifth_garden_is_refused_and_its_photo_not_kept(phone, scorer_home):
    ann = phone()
    for _ in range(4):
        ann.tap(by_hand())
    with pytest.raises(InputError, match=r"table\.jpg was left out"):
        ann.add(BARE_TABLE)
    assert (len(ann.totals), kept_photos(scorer_home)) == (4, [])


def test_a_photo_with_no_garden_has_no_score_and_the_next_takes_its_place(phone, scorer_home):
    ann = phone()
    ann.add(BARE_TABLE)
    assert "table.jpg" in ann.seat().trouble
    assert (ann.totals, ann.history.recent()) == ({}, [])
    ann.add(sample("garden-1.jpg"))
    assert (list(ann.totals), len(ann.play.table.seats)) == (["Gardener 1"], 1)


def test_a_warning_comes_forward_on_the_result_with_its_repair(phone):
    ann = phone()
    ann.context.do("a garden", Seated((garden_seat("water", warnings=("It is blurred.",), number=1),)))
    ann.tap(by_hand())
    ann.press("Done")
    assert "Gardener 1's garden It is blurred. Take a photo of it Add a closer photo" in ann.words


def test_the_photo_says_which_game_it_is_and_the_last_game_is_kept(phone):
    ann = phone()
    for name in ("dandelions-1.jpg", "garden-1.jpg"):
        ann.add(sample(name))
    assert [game.game for game in ann.history.recent()] == ["strawberry-sunset", "dandelions"]
    with pytest.raises(InputError, match="shows Dandelions"):
        ann.add(sample("dandelions-2.jpg"), retake=ann.seat(1))


@pytest.mark.parametrize("name", ["dandelions-1.jpg", "garden-1.jpg"])
def test_a_photo_of_a_game_is_not_taken_for_cards_to_teach(phone, name):
    ann = phone(screen="decks")
    with pytest.raises(InputError, match=name):
        ann.add(sample(name))
    assert ann.context.log.table.seats == ()


def test_one_label_of_a_known_card_changes_and_the_rest_stays(phone, scorer_home):
    ann, deck = phone(screen="decks"), Shelf(scorer_home).current()
    ann.add(sample("cards-1.jpg"))
    ann.teach_cards()
    assert "16 of 48 cards checked" in lessons.lesson_list(ann.context, deck)

    def labels():
        return {one.source[:2]: one.plot.kind for card in pipeline.known_cards(deck) for one in card.plots.values()}

    before, known = labels(), pipeline.known_cards(deck)[3].plots[1, 0]
    ann.tap(known_cards.pick(known.source, False))
    ann.tap(known_cards.set_kind(deck.folder.name, known.source, False, "beehive"))
    assert labels() == before | {known.source[:2]: "beehive"}
    assert 'class="dock"' in lessons.lesson_list(ann.context, deck)

    [lesson] = deck.lessons()
    ann.tap(lessons.open_lesson(lesson.id))
    ann.tap(known_cards.pick((lesson.id, 7, 0), True))
    ann.press("Statue")
    assert labels() == before | {known.source[:2]: "beehive", (lesson.id, 7): "statue"}


def test_a_samples_cards_never_reach_the_players_deck(phone, scorer_home):
    ann, shelf = phone(screen="decks"), Shelf(scorer_home)
    ann.tap(try_sample("cards-1.jpg"))
    ann.teach_cards()
    assert {deck.name: len(deck.lessons()) for deck in shelf.decks()} == {"My cards": 0, "Sample cards": 1}
    ann.tap(try_sample("cards-1.jpg"))
    ann.add(sample("cards-2.jpg"))
    assert [seat.photo.name for seat in ann.context.teaching.seats] == ["cards-2.jpg"]


def test_the_next_flower_starts_a_game_and_keeps_the_last(phone):
    ann = phone(game="dandelions")
    ann.tap(try_sample("dandelions-1.jpg"))
    ann.tap(try_sample("dandelions-2.jpg"))
    assert len(ann.history.recent()) == 2


def test_a_kept_photo_holds_no_location(phone, scorer_home):
    exif, saved = Image.Exif(), io.BytesIO()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    Image.fromarray(BARE_TABLE.pixels).save(saved, "JPEG", exif=exif, xmp=b"<GPSLatitude/>")
    assert Image.open(saved).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    phone().add(decode_photo(saved.getvalue(), "home.jpg"))
    (kept,) = kept_photos(scorer_home)
    assert b"Exif" not in kept.read_bytes() and b"GPS" not in kept.read_bytes()


def test_confirming_teaches_what_was_set_as_strong_even_after_a_turn(phone, scorer_home):
    ann = phone()
    ann.add(sample("garden-1.jpg"))
    ann.tap(plots.turn(ann.id()))
    cell = ann.position(1).cells(Kind.WATER)[0]
    for kind in ("beehive", "statue"):  # the later correction replaces the first
        ann.tap(plots.set_kind(ann.id(), cell, kind))
        assert not ann.play.confirmed
        ann.confirm()
        (lesson,) = Shelf(scorer_home).current().lessons()
        assert [one.plot.kind for one in lesson_plots(lesson) if any(one.decided)] == [kind]
        assert ann.play.confirmed
    ann.tap(lessons.forget(lesson.id, "default"))
    assert Shelf(scorer_home).current().lessons() == []


def test_a_sample_teaches_nothing_and_stays_out_of_the_standings(phone, scorer_home):
    ann = phone()
    ann.tap(try_sample("garden-1.jpg"))
    ann.confirm()
    assert ann.play.confirmed
    assert (Shelf(scorer_home).current().lessons(), standings(ann.history.recent())) == ([], [])


def test_each_garden_in_one_photo_is_a_player_and_a_closer_photo_takes_its_place(phone, scorer_home):
    one, other = sample("garden-1.jpg"), sample("garden-2.jpg")
    both = np.hstack(
        [np.array(Image.fromarray(photo.pixels).resize(one.pixels.shape[1::-1])) for photo in (one, other)]
    )
    ann, evening = phone(), datetime(2024, 3, 1, 21, tzinfo=UTC)
    large = np.array(Image.fromarray(both).resize((4000, 4000 * both.shape[0] // both.shape[1])))
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {
        ExifTags.Base.DateTimeOriginal: "2024:03:01 21:00:00",
        ExifTags.Base.OffsetTimeOriginal: "+00:00",
    }
    ann.add(PhotoFile("table.jpg", saved(Image.fromarray(large), exif=exif)))
    assert ann.context.picture(ann.seat(2)).photo.pixels.shape == large.shape
    assert (len(ann.totals), ann.play.played) == (2, evening)
    ann.confirm()
    assert len(Shelf(scorer_home).current().lessons()) == 2
    ann.add(other)
    assert sorted(seat.photo.name for seat in ann.context.log.table.seats) == ["garden-2.jpg", "table.jpg"]


def test_cards_wait_on_disk_and_are_taught_as_corrected(phone, scorer_home):
    phone(screen="decks").add(sample("cards-1.jpg"))
    ann = phone(screen="decks")
    first, second, *others = ann.seat().reading.beliefs.cells
    ann.tap(plots.set_kind(ann.id(), first, "none"))
    ann.tap(plots.set_kind(ann.id(), second, "statue"))
    ann.tap(plots.set_side(ann.id(), second, 0, "path"))
    ann.undo()
    ann.teach_cards()
    (lesson,) = Shelf(scorer_home).current().lessons()
    taught = [one.plot.kind for one in lesson_plots(lesson)]
    assert (taught[0], len(taught)) == ("statue", len(others) + 1)
    assert (ann.context.log.table.seats, ann.history.recent(), kept_photos(scorer_home)) == ((), [], [])


@pytest.mark.parametrize(("game", "photo"), [("strawberry-sunset", "garden-1.jpg"), ("dandelions", "dandelions-1.jpg")])
def test_a_game_whose_photo_is_damaged_can_still_be_corrected(phone, scorer_home, game, photo):
    phone(game=game).add(sample(photo))
    kept_photos(scorer_home)[0].write_bytes(b"rot")
    view = fix.fix_view(phone().context)
    assert "<image" not in view and "actions.pick" in view
