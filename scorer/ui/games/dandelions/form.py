"""The dice as a plain form, for the keyboard and the screen reader."""

from scorer.questions.dandelions.answers import FlowerEstimate
from scorer.rules.flower import CARD_VALUES
from scorer.ui.components.controls import form, row, select
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.faces import palette, short_colour
from scorer.ui.markup import Html, button, icon, tag

_PIPS = {value: str(value) for value in range(1, 7)}
_CARDS = {value: str(value) for value in CARD_VALUES} | {0: "None"}


def flower_form(seat: str, estimate: FlowerEstimate) -> Html:
    flower = estimate.corrected
    colours = {colour: colour.capitalize() for colour in palette(flower)}
    adding = form(
        actions.add_typed(seat),
        "Add die",
        select("Colour", colours, short_colour(flower), name="colour"),
        select("Pips", _PIPS, 1, name="value"),
        select("Card", _CARDS, 1, name="garden"),
    )
    dice = [
        tag(
            "fieldset",
            "",
            tag("legend", "", f"Die {count}", " (unsure)" if number in estimate.unsure else ""),
            row(
                select("Colour", colours, seen.die.colour, actions.choose_fact(seat, number, "colour")),
                select("Pips", _PIPS, seen.die.value, actions.choose_fact(seat, number, "value")),
                select("Card", _CARDS, seen.die.garden or 0, actions.choose_fact(seat, number, "garden")),
                button("bare", actions.remove(seat, number), icon("bin"), aria_label="Remove"),
                button("", actions.accept(seat, number), "Looks right") if number in estimate.unsure else None,
                cls="fields",
            ),
        )
        for count, (number, seen) in enumerate(flower.dice.items(), 1)
    ]
    cards = {card.value: f"The card marked {card.value}" for card in flower.cards}
    numbering = form(
        actions.number_typed(seat),
        "Number the cards",
        select("Card 1 is", cards, 1, name="one"),
        select("Card 2 is", cards, 2, name="two"),
    )
    return tag(
        "section",
        "form",
        tag("fieldset", "", tag("legend", "", "Add a die"), adding),
        dice,
        tag("fieldset", "", tag("legend", "", "Cards"), numbering) if cards else None,
        aria_label="The dice as a form",
    )
