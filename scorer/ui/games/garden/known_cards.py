"""The cards that a deck knows, as pictures, and the panel that changes one label."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.memo import Memo
from scorer.questions.garden.answers import sided
from scorer.rules import GARDEN_GAME, Kind, Plot, Side
from scorer.rules.words import counted
from scorer.ui.components.controls import close, dock, hint, row
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap
from scorer.vision.garden.views import MARGIN, VIEW

if TYPE_CHECKING:
    from scorer.vision.garden.learn.known import KnownCard, KnownPlot

Source = tuple[str, int, int]  # of a KnownPlot
_TASK = "known"
_QUADRANTS = (0, 0), (0, 1), (1, 0), (1, 1)


@dataclass(frozen=True)
class _Known:
    cards: list[KnownCard]
    plots: dict[Source, KnownPlot]
    tiles: Tiles | None


_known: Memo[_Known] = Memo(2)


@tap
def pick(context: PageContext, source: Source) -> None:
    context.set_focus(Focus(task=_TASK, task_state=source, page=context.focus.page))


@tap
def set_kind(context: PageContext, deck_id: str, source: Source, kind: str) -> None:
    _relabel(context, deck_id, source, lambda plot: replace(plot, kind=Kind(kind)))


@tap
def set_side(context: PageContext, deck_id: str, source: Source, edge: int, side: str) -> None:
    _relabel(context, deck_id, source, lambda plot: sided(plot, edge, Side(side)))


def _relabel(context: PageContext, deck_id: str, source: Source, change: Callable[[Plot], Plot]) -> None:
    from scorer.vision.garden import pipeline

    deck = context.shelf.with_id(deck_id)
    before = _known_to(deck)
    if (known := before.plots.get(source)) is None:
        raise InputError("That card has just been forgotten or taught again; choose it once more.")
    pipeline.relabel(deck, known, change(known.plot))
    # The cards are put together afresh, perhaps the other way up.
    same = next((other for other in _known_to(deck).plots if other[:2] == source[:2]), None)
    context.set_focus(Focus(task=_TASK, task_state=same, page=context.focus.page))


def known_view(context: PageContext, deck: Deck) -> Html:
    from scorer.vision.garden.learn.known import CARDS_IN_DECK

    known = _known_to(deck)
    if known.tiles is None:
        return join()
    tiles, sheet, places = known.tiles, known.tiles.image(), {source: n for n, source in enumerate(known.plots)}
    chosen = known.plots.get(context.focus.task_state) if context.focus.task == _TASK else None

    def tile(one: KnownPlot | None) -> Html:
        if one is None:
            return tag("span", "cell unknown", role="img", aria_label="Not seen yet")
        picture = tiles.cut(places[one.source], sheet, MARGIN / VIEW)
        cls = "cell" + " chosen" * (one is chosen)
        return button(cls, pick(one.source), picture, plots.marks(one.plot), aria_label=plots.described(one.plot))

    whole = sum(card.whole for card in known.cards)
    title = f"{min(whole, CARDS_IN_DECK)} of {CARDS_IN_DECK} cards known"
    parts = f"Parts of {counted(len(known.cards) - whole, 'more card')} have been seen. " * (len(known.cards) > whole)
    cards = sorted(known.cards, key=lambda card: -len(card.plots))
    return join(
        tag("h2", "", title),
        hint(parts, "Tap a plot to change its label."),
        tag(
            "div",
            "card-grid known",
            (tag("div", "tiles", (tile(card.plots.get(at)) for at in _QUADRANTS)) for card in cards),
        ),
        _dock(context, deck, chosen, tiles.cut(places[chosen.source], sheet)) if chosen else None,
    )


def _dock(context: PageContext, deck: Deck, known: KnownPlot, picture: Html) -> Html:
    id = deck.folder.name
    panel = plots.panel(
        known.plot,
        picture,
        lambda kind: set_kind(id, known.source, kind),
        lambda edge, side: set_side(id, known.source, edge, side),
        deck.side_by_side,
    )
    done = row(button("primary", close(), icon("tick"), "Done"))
    return dock(context, plots.KINDS[known.plot.kind], panel, done, undoable=False)


def _known_to(deck: Deck) -> _Known:
    def gathered() -> _Known:
        from scorer.vision.garden import pipeline

        cards = pipeline.known_cards(deck) if deck.lessons(GARDEN_GAME) else []
        found = {one.source: one for card in cards for one in card.plots.values()}
        return _Known(cards, found, Tiles.of([one.picture for one in found.values()]) if found else None)

    return _known.get(deck.revision, gathered)
