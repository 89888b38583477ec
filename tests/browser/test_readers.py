"""The page for every reader: axe-core's WCAG 2.2 AA rules on each screen, large text, and names in any script."""

import re

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from tests.browser.test_gestures import fill_pad
from tools.benchmark.midgame import with_spare_card
from tools.generator.garden.edition import Edition
from tools.generator.garden.samples import EDITION

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# So that nothing has to be scrolled out from under the main button, which axe-core would take for a small target.
TALL = {"viewport": {"width": 390, "height": 4000}, "has_touch": True, "is_mobile": True}
HEBREW, LONG = "\u05d3\u05e0\u05d4", "Bartholomew-Maximilian Featherstonehaugh the Third"
CONTROLS = ".surface :is(button, a, input, select, summary):visible"
# The text that lies over other text, or beyond the screen.
MISPLACED = """selector => {
    const boxes = [...document.querySelectorAll(selector)].map(one => {
        const range = new Range();
        range.selectNodeContents(one);
        return [one.textContent, range.getBoundingClientRect()];
    });
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.top + 9 && b.top < a.top + 9;
    return boxes.filter(([, a]) => a.right > innerWidth || boxes.some(([, b]) => overlap(a, b))).map(([text]) => text);
}"""


def violations(ann):
    if not ann.page.evaluate("'axe' in window"):
        ann.page.evaluate(Axe().axe_script)
    found = ann.page.evaluate("options => axe.run(options)", WCAG)["violations"]
    return [f"{one['id']}: {node['html'][:150]}" for one in found for node in one["nodes"]]


def four_gardens(ann, sample, *names):
    ann.upload(*(sample(f"garden-{number}")[0] for number in range(1, 5)))
    for number, name in enumerate(names, 1):
        ann.name(number, name)


def tour(ann, *stops):
    """Each stop is one tap or several, and then the screen is checked."""
    found = violations(ann)
    for stop in stops:
        for target in stop if isinstance(stop, tuple) else [stop]:
            ann.tap(target)
        found += [f"after {stop}: {one}" for one in violations(ann)]
    return found


def test_each_screen_of_a_game_of_gardens_in_the_light(visit, sample):
    ann = visit(device=TALL)
    assert violations(ann) == []
    four_gardens(ann, sample, "Ann", "Bo", "Cy", "Di")
    plot = ann.page.locator(".grid .cell:not(.empty)").first
    stops = [
        re.compile("^Ann, plants"),
        ("Done", "Fix", plot),
        ("Close", "Place corners"),
        ("Cancel", "Done", "Share"),
        ("Reveal line by line", "Reveal the score"),
        ("Show the result", "Rules: basic"),
        "History",
        ann.button("The page of Ann").first,
        "Phone",
    ]
    assert tour(ann, *stops) == []


def test_each_screen_of_dandelions_and_of_teaching_in_the_dark(visit, sample):
    ann = visit(device=TALL, scheme="dark")
    ann.upload(sample("dandelions-1")[0])
    stops = [
        "Check the score",
        "Yes",
        ("Close", ann.page.locator(".name-plate").first),
        ("Close", ann.page.locator("button.score").last),
        ("Done", "Fix", ann.page.locator(".chip").first),
        ("Close", "Done", "Start", "Type what you counted"),
    ]
    assert tour(ann, *stops) == []
    ann.tap("Decks")
    ann.choose_game("Strawberry Sunset")
    ann.upload(sample("cards-1")[0])
    assert tour(ann, "Teach 'My cards'") == []


def test_the_screens_for_a_card_to_place_and_for_an_evenings_photos(visit, sample, flaws, tmp_path):
    ann, (scene, _, _) = visit(device=TALL), with_spare_card(Edition(EDITION), np.random.default_rng(0), 0.1)
    Image.fromarray(scene.photo).save(tmp_path / "card.jpg", quality=92)
    ann.upload(tmp_path / "card.jpg", into=ann.button("Where would a card score most?"))
    assert ann.page.locator(".places svg.drawing").count() == 3 and violations(ann) == flaws(ann) == []
    ann.tap("Start")
    ann.upload(sample("garden-1")[0], sample("dandelions-1")[0], into=ann.button("Score an evening's photos"))
    assert ann.page.inner_text(".headline") == "2 games in 2 photos" and violations(ann) == flaws(ann) == []
    ann.page.wait_for_function("[...document.querySelectorAll('.thumbnail')].every(one => one.naturalWidth)")


def test_a_result_has_few_controls_and_stays_whole_with_large_text_and_any_name(visit, sample, flaws):
    ann = visit()
    ann.switch("Advanced scoring")
    four_gardens(ann, sample, HEBREW, "Bo", "Cy", "Di")
    assert ann.page.locator(CONTROLS).count() <= 45
    winner, best = next(iter(ann.totals().items()))
    ann.name([HEBREW, "Bo", "Cy", "Di"].index(winner) + 1, LONG)
    ann.page.add_style_tag(content="html { font-size: 200% !important }")
    assert ann.page.evaluate(MISPLACED, ".sheet-frame td, .name-plate b, .headline span") == [] and flaws(ann) == []
    words, pictures = (ann.page.locator(part).bounding_box() for part in (".headline span", ".pictures"))
    assert words["y"] + words["height"] <= pictures["y"] + 1
    assert ann.page.inner_text(".headline").endswith(f"wins with {best}")
    for screen in ("History", "Decks"):
        ann.tap(screen)
        assert flaws(ann) == ann.page.evaluate(MISPLACED, ".standings td") == []


def test_a_right_to_left_name_does_not_turn_a_head_to_head_round(visit):
    ann = visit()
    ann.choose_game("Dandelions")
    ann.tap("Type what you counted")
    fill_pad(ann)
    for number, name in enumerate(("Ann", HEBREW), 1):
        ann.name(number, name)
    ann.tap("History")
    winner, loser = (one.bounding_box()["x"] for one in ann.page.get_by_label("Head to head").locator("bdi").all())
    assert winner < loser and "1\N{EN DASH}0" in ann.page.get_by_label("Head to head").inner_text()
