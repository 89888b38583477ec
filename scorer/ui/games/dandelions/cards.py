"""The score card by card: whose dice lie there, what they sprout and seed, and why."""

from scorer.questions.dandelions.answers import FlowerEstimate
from scorer.rules import Evidence, Player
from scorer.rules.flower import CARD_VALUES
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.faces import card_name, described, face, short_colour
from scorer.ui.markup import Content, Html, button, icon, tag
from scorer.ui.state.context import PageContext


def card_by_card(context: PageContext, seat: str, estimate: FlowerEstimate) -> Html:
    strays = any(seen.die.garden is None for seen in estimate.corrected.dice.values())
    cards = [_card(context, seat, estimate, card) for card in (*CARD_VALUES, *([None] if strays else []))]
    return tag("div", "cards", cards)


def _card(context: PageContext, seat: str, estimate: FlowerEstimate, card: int | None) -> Html:
    rows, reason = [], None
    for colour in estimate.position.colours:
        dice = {
            number: seen
            for number, seen in estimate.corrected.dice.items()
            if (seen.die.colour, seen.die.garden) == (colour, card)
        }
        if not dice or not (player := context.play.scores.player(colour)):
            continue
        chips = [
            button(
                "chip" + (" chosen" if number == context.focus.piece else ""),
                actions.pick(seat, number),
                face(colour, seen.die.value),
                tag("span", "doubt", "?") if number in estimate.unsure else None,
                aria_label=described(seen.die, number in estimate.unsure),
            )
            for number, seen in dice.items()
        ]
        sprout, seed = (_on_card(player, line, card) for line in ("sprout", "seed"))
        reason = seed.text if seed and not seed.near_miss else reason
        who = player.name if player.name.casefold() == colour else f"{player.name}, {colour}"
        rows.append(
            tag(
                "tr",
                "",
                tag("th", "", tag("bdi", "", who), tag("div", "chips", chips), scope="row"),
                _points(sprout),
                _points(seed),
            )
        )
    add = button(
        "bare",
        actions.propose(seat, short_colour(estimate.corrected), card, None),
        icon("plus"),
        "Add dice",
        aria_label=f"Add dice to {card_name(card).lower()}",
    )
    head = tag(
        "tr",
        "",
        tag("th", "", tag("div", "", tag("h3", "", card_name(card)), add)),
        (tag("th", "", line if rows else None, scope="col") for line in ("Sprout", "Seed")),
    )
    return tag(
        "section",
        "card",
        tag("table", "", tag("thead", "", head), tag("tbody", "", rows)),
        reason and tag("p", "hint", reason),
    )


def _on_card(player: Player, line: str, card: int | None) -> Evidence | None:
    return next((item for item in player.line(line).evidence if item.card == card), None)


def _points(evidence: Evidence | None) -> Content:
    return tag("td", "", evidence.points if evidence else 0)
