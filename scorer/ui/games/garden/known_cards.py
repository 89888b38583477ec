"""What a deck has learned, as pictures whose labels can be mended: all its cards, or the plots of one lesson."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.questions.garden.answers import sided
from scorer.rules import GARDEN_GAME, Kind, Plot, Side
from scorer.rules.garden import CARDS_IN_DECK
from scorer.rules.placing import CARD_CELLS
from scorer.rules.words import listed
from scorer.ui.components.controls import dock, hint, row
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap
from scorer.vision.garden.views import MARGIN, VIEW

if TYPE_CHECKING:
    from scorer.vision.garden.learn.known import KnownCard, KnownPlot

Source = tuple[str, int, int]  # of a KnownPlot
_TASK = "known"


@dataclass(frozen=True)
class _Known:
    cards: Sequence[KnownCard]
    plots: dict[Source, KnownPlot]
    tiles: Tiles | None

    @classmethod
    def of(cls, shown: Sequence[KnownPlot], cards: Sequence[KnownCard] = ()) -> _Known:
        tiles = Tiles.of([one.picture for one in shown]) if shown else None
        return cls(cards, {one.source: one for one in shown}, tiles)


@tap
def pick(context: PageContext, source: Source | None, in_lesson: bool) -> None:
    if not in_lesson:
        context.set_focus(Focus(task=_TASK, page=context.focus.page))
    context.focus.piece = source


@tap
def set_kind(context: PageContext, deck_id: str, source: Source, in_lesson: bool, kind: str) -> None:
    _relabel(context, deck_id, source, in_lesson, lambda plot: replace(plot, kind=Kind(kind)))


@tap
def set_side(context: PageContext, deck_id: str, source: Source, in_lesson: bool, edge: int, side: str) -> None:
    _relabel(context, deck_id, source, in_lesson, lambda plot: sided(plot, edge, Side(side)))


def _relabel(
    context: PageContext, deck_id: str, source: Source, in_lesson: bool, change: Callable[[Plot], Plot]
) -> None:
    from scorer.vision.garden.learn.known import relabel

    deck = context.shelf.with_id(deck_id)
    shown = partial(_of_lesson, deck, source[0]) if in_lesson else partial(_of_deck, deck)
    if (known := shown().plots.get(source)) is None:
        raise InputError("That card has just been forgotten or taught again; choose it once more.")
    relabel(deck, known, change(known.plot))
    # The cards are put together afresh, perhaps the other way up, and the lesson is now the newest.
    context.focus.piece = next((other for other in shown().plots if other[:2] == source[:2]), None)
    context.focus.page = 0


def known_view(context: PageContext, deck: Deck) -> Content:
    known = _of_deck(deck)
    if not known.plots:
        return None
    tiles, panel = _editable(context, deck, known, in_lesson=False)
    unknown = tag("span", "cell unknown", role="img", aria_label="Not seen yet")
    cards = (
        tag("div", "tiles", (tiles[card.plots[at].source] if at in card.plots else unknown for at in CARD_CELLS))
        for card in sorted(known.cards, key=lambda card: -len(card.plots))
    )
    checked = sum(card.checked for card in known.cards)
    others = len(known.cards) - checked
    return join(
        tag("h2", "", f"{min(checked, CARDS_IN_DECK)} of {CARDS_IN_DECK} cards checked"),
        hint(f"Seen only in part, or not checked: {others}. " if others else "", "Tap a plot to change its label."),
        tag("div", "card-grid known", cards),
        panel if context.focus.task == _TASK else None,
    )


def card_buttons(deck: Deck, choose: Callable[[int], Tap]) -> list[Html]:
    """One for each whole card, which is chosen by its place among `cards_of` the deck."""
    known = _of_deck(deck)
    if not (tiles := known.tiles):
        return []
    sheet, places = tiles.image(), list(known.plots)

    def card_button(number: int, plots: Sequence[KnownPlot]) -> Html:
        pictures = (tag("span", "cell", tiles.cut(places.index(one.source), sheet, MARGIN / VIEW)) for one in plots)
        return button("tiles", choose(number), pictures, aria_label=listed(one.plot.kind for one in plots))

    whole = ((number, card) for number, card in enumerate(known.cards) if card.whole)
    return [card_button(number, [card.plots[at] for at in CARD_CELLS]) for number, card in whole]


def lesson_view(context: PageContext, deck: Deck, lesson: Lesson) -> Html:
    known = _of_lesson(deck, lesson.id)
    if not known.plots:
        return hint("This lesson holds no plots that this version can use.")
    tiles, panel = _editable(context, deck, known, in_lesson=True)
    by_kind = sorted(known.plots.values(), key=lambda one: list(Kind).index(one.plot.kind))
    words = "Tap a plot to mend it."
    if not all(any(one.decided) for one in by_kind):
        words += " Nobody was asked about the round ones."
    return join(tag("div", "tiles", (tiles[one.source] for one in by_kind)), hint(words), panel)


def _editable(context: PageContext, deck: Deck, known: _Known, in_lesson: bool) -> tuple[dict[Source, Html], Content]:
    """A button for each plot, and the panel of the one that is open."""
    assert known.tiles
    sheet, buttons, panel = known.tiles.image(), {}, None
    for place, (source, one) in enumerate(known.plots.items()):
        weak = in_lesson and not any(one.decided)
        is_open = source == context.focus.piece and in_lesson != (context.focus.task == _TASK)
        buttons[source] = button(
            "cell" + (" weak" if weak else "") + (" chosen" if is_open else ""),
            pick(source, in_lesson),
            known.tiles.cut(place, sheet, MARGIN / VIEW),
            plots.marks(one.plot),
            aria_label=plots.described(one.plot) + (", only accepted" if weak else ""),
        )
        if is_open:
            which, picture = (deck.folder.name, source, in_lesson), known.tiles.cut(place, sheet)
            editor = plots.panel(
                one.plot, picture, partial(set_kind, *which), partial(set_side, *which), deck.side_by_side
            )
            done = row(button("primary", pick(None, in_lesson), icon("tick"), "Done"))
            panel = dock(context, plots.KINDS[one.plot.kind], editor, done, undoable=False)
    return buttons, panel


@cached(LRUCache(2), key=lambda deck: deck.revision, lock=Lock())
def cards_of(deck: Deck) -> list[KnownCard]:
    from scorer.vision.garden.learn.known import known_cards

    return known_cards(deck) if deck.lessons(GARDEN_GAME) else []


@cached(LRUCache(2), key=lambda deck: deck.revision, lock=Lock())
def _of_deck(deck: Deck) -> _Known:
    cards = cards_of(deck)
    return _Known.of([one for card in cards for one in card.plots.values()], cards)


def _of_lesson(deck: Deck, id: str) -> _Known:
    from scorer.vision.garden.learn.known import lesson_plots

    return _Known.of([one for lesson in deck.lessons(GARDEN_GAME) if lesson.id == id for one in lesson_plots(lesson)])
