"""What one lesson taught, as pictures whose labels can be mended."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from scorer.deck import Deck, Lesson
from scorer.questions.garden.answers import sided
from scorer.rules import GARDEN_GAME, Kind, Plot, Side
from scorer.ui.components.controls import dock, hint, row
from scorer.ui.games.garden import plots
from scorer.ui.games.garden.tiles import Tiles
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap
from scorer.vision.garden.views import MARGIN, VIEW


@tap
def pick(context: PageContext, place: int | None) -> None:
    context.focus.piece = place


@tap
def set_kind(context: PageContext, deck: str, lesson: str, place: int, kind: str) -> None:
    _mend(context, deck, lesson, place, lambda plot: replace(plot, kind=Kind(kind)))


@tap
def set_side(context: PageContext, deck: str, lesson: str, place: int, edge: int, side: str) -> None:
    _mend(context, deck, lesson, place, lambda plot: sided(plot, edge, Side(side)))


def _mend(context: PageContext, deck_id: str, lesson_id: str, place: int, change: Callable[[Plot], Plot]) -> None:
    from scorer.vision.garden.learn.known import lesson_plots, relabel

    deck = context.shelf.with_id(deck_id)
    for lesson in (one for one in deck.lessons(GARDEN_GAME) if one.id == lesson_id):
        for known in lesson_plots(lesson)[place : place + 1]:
            relabel(deck, known, change(known.plot))
    context.focus.page = 0  # where the lesson now stands, as the newest


def lesson_view(context: PageContext, deck: Deck, lesson: Lesson) -> Html:
    from scorer.vision.garden.learn.known import lesson_plots

    if not (taught := lesson_plots(lesson)):
        return hint("This lesson holds no plots that this version can use.")
    tiles, chosen = Tiles.of([one.picture for one in taught]), context.focus.piece
    sheet, panel = tiles.image(), None
    cells = [
        button(
            "cell" + " weak" * (not any(one.decided)) + " chosen" * (place == chosen),
            pick(place),
            tiles.cut(place, sheet, MARGIN / VIEW),
            plots.marks(one.plot),
            aria_label=plots.described(one.plot) + ", only accepted" * (not any(one.decided)),
        )
        for place, one in sorted(enumerate(taught), key=lambda pair: list(Kind).index(pair[1].plot.kind))
    ]
    if chosen in range(len(taught)):
        plot, which = taught[chosen].plot, (deck.folder.name, lesson.id, chosen)
        editor = plots.panel(
            plot, tiles.cut(chosen, sheet), partial(set_kind, *which), partial(set_side, *which), deck.side_by_side
        )
        panel = dock(
            context,
            plots.KINDS[plot.kind],
            editor,
            row(button("primary", pick(None), icon("tick"), "Done")),
            undoable=False,
        )
    weak = "Round ones were only accepted as read, and never overrule those that you set." * any(
        not any(one.decided) for one in taught
    )
    return join(tag("div", "tiles", cells), hint("Tap a plot to mend it. ", weak), panel)
