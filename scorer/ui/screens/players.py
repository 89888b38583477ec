"""Saying who played what: one after another, with the recent names to choose from."""

from scorer.history.people import MAX_NAME, clean_text, person
from scorer.play import Play
from scorer.play.actions import Named
from scorer.play.rematch import at_table, spots
from scorer.play.scoring import Place
from scorer.ui.components.controls import dock
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, button, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import NAMING, Focus
from scorer.ui.state.taps import tap, tap_with_input

CHIPS = 8
RECENT_GAMES = 40


def _name(context: PageContext, key: str, typed: str) -> None:
    """Whoever had that name gets this player's, as a guess. An empty one names nobody."""
    name = clean_text(typed)
    name = next((one for one in context.history.people(without=context.play.id) if person(one) == person(name)), name)

    def edit(play: Play) -> Play:
        names = play.table.names
        swapped = (
            Named(other, names.get(key, ""), guessed=not play.table.pad)
            for other, held in names.items()
            if person(held) == person(name)
        )
        return context.entered(play, f"the name {name}" if name else "taking a name off", *swapped, Named(key, name))

    context.change(context.play, edit)
    if name and context.focus.task == NAMING:  # on to the next who has none
        left = unnamed(context.play)
        context.set_focus(Focus(context.focus.seat, task=NAMING if left else None, task_state=next(iter(left), None)))


def unnamed(play: Play) -> list[str]:
    return [place.key for place in play.places if place.key not in play.table.given_names]


@tap
def choose(context: PageContext, key: str, name: str) -> None:
    _name(context, key, name)


@tap_with_input
def name_next(context: PageContext, typed: str, key: str) -> None:
    """In the panel that asks for one name after another. A quick typist is ahead of the player that it showed."""
    asked = context.focus.task_state if context.focus.task == NAMING else None
    if typed.strip() and (asked or key in unnamed(context.play)):
        _name(context, asked or key, typed)


@tap
def agree(context: PageContext) -> None:
    context.agree_to_names()
    if context.focus.task == NAMING:
        context.set_focus(Focus(context.focus.seat))


def naming_dock(context: PageContext) -> Content:
    play, focus, page = context.play, context.focus, game_page(context)
    place = next((one for one in play.places if (focus.task, focus.task_state) == (NAMING, one.key)), None)
    if not place:
        return None
    recent = context.history.people(RECENT_GAMES, without=play.id)[:CHIPS]
    name = play.table.given_names.get(place.key, "")
    # In the order of the alphabet, so that choosing one moves none.
    chips = sorted({person(one): one for one in (*recent, *play.table.names.values())}.values(), key=person)
    buttons = [
        button(
            "name",
            choose(place.key, "" if (own := person(chip) == person(name)) else chip),
            tag("bdi", "", chip),
            pressed=own,
        )
        for chip in chips
    ]
    field = tag(
        "input",
        value="",
        placeholder="New name",
        aria_label="Their name",
        maxlength=MAX_NAME,
        autocomplete="off",
        enterkeyhint="done",
        data_change=name_next(place.key),
        data_key="next-name",
        data_clears=True,
    )
    shown = _at_the_table(context, place) or page.badge(place) or (place.seat and page.drawing(context, [place], ()))
    body = tag("div", "portrait", shown, style=page.paint(place)), tag("div", "names", buttons, field)
    return dock(context, f"Who is {place.unnamed}?", tag("div", "player", body))


def _at_the_table(context: PageContext, place: Place) -> Content:
    """People know their garden best by where it lay."""
    play = context.play
    if not (places := spots(play)) or not (picture := context.picture(at_table(play)[0])):
        return None
    ring = tag("i", style="left:{:.1%};top:{:.1%}".format(*places[place.key]))
    return tag("img", src=picture_url(picture.jpeg), alt="The table, with that garden ringed"), ring
