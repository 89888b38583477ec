"""A second photo on a phone."""

from PIL import Image

from scorer import score_files
from scorer.bundled import samples_folder
from tests.browser.words import SURE


def test_a_cut_off_garden_is_unsure_until_a_closer_photo_brings_the_rest(visit, flaws, tmp_path):
    photo, ann = Image.open(samples_folder() / "garden-2.jpg"), visit()
    photo.crop((0, 0, 0.65 * photo.width, photo.height)).save(tmp_path / "left.jpg")
    photo.crop((0.3 * photo.width, 0, *photo.size)).rotate(90, expand=True).save(tmp_path / "right.jpg")
    ann.upload(tmp_path / "left.jpg")
    ann.sees("runs off the picture at the right")
    half, offer = ann.totals(), ann.button("Add a closer photo").first
    assert "not been checked" in ann.page.locator(".standing").inner_text()
    assert flaws(ann) == []
    ann.upload(samples_folder() / "garden-3.jpg", into=offer)
    ann.sees("garden-3.jpg fits nowhere")
    assert ann.totals() == half
    ann.upload(tmp_path / "right.jpg", into=offer)
    assert list(ann.totals().values()) == [score_files(samples_folder() / "garden-2.json").players[0].total]
    assert ann.page.locator(".standing").inner_text() == SURE
    ann.tap(ann.button("Undo").first)
    assert ann.totals() == half
