"""Contact sheets on a phone."""

import numpy as np
from PIL import Image

from tools.generator.garden.edition import Edition


def test_a_first_game_is_confirmed_on_sheets_and_the_second_asks_less(visit, flaws, tmp_path):
    edition, ann, asked = Edition(21, cards=16, scale=5), visit(), []
    rejected = False
    for game in range(2):
        Image.fromarray(edition.garden(np.random.default_rng(game), (1280, 960), 0.1, "wood").photo).save(
            tmp_path / f"{game}.jpg"
        )
        ann.upload(tmp_path / f"{game}.jpg", into="camera")
        asked.append(0)
        if ann.button("Check the score").count():
            ann.tap("Check the score")
        while ann.page.locator(".asking").count():
            pictures = ann.page.locator(".contact-sheet button")
            if ann.button("All wrong").count() and not rejected:
                rejected = True
                ann.tap(pictures.first)
                assert ann.page.locator(".contact-sheet .mended").count() == 1 and flaws(ann) == []
                ann.tap("All wrong")
                assert ann.page.locator(".contact-sheet .mended").count() == pictures.count()
                ann.tap("Done")
                ann.tap("Undo")
            ann.tap(ann.guess())
            asked[-1] += 1
        assert "?" not in ann.page.locator(".standing").inner_text()
        ann.tap("Finish with one player")
    assert rejected and asked[1] < asked[0]
