"""Saying who played what: the recent names as chips beside each garden or colour."""

from scorer.history.people import MAX_NAME, clean_text, person
from scorer.play import Play
from scorer.play.actions import Named
from scorer.play.rematch import at_table, spots
from scorer.play.scoring import Place
from scorer.ui.components.controls import dock, name_tag
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, icon, join, tag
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
def rename(context: PageContext, typed: str, key: str) -> None:
    if typed.strip():
        _name(context, key, typed)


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


def guesses_view(context: PageContext) -> Content:
    """Each name beside its garden or its dice, while any is a guess."""
    play, page = context.play, game_page(context)
    if not play.table.guessed:
        return None
    each = (
        name_tag(one, tag("span", "portrait", page.portrait(context, one) if one.seat else None)) for one in play.places
    )
    return tag(
        "div", "guesses", each, button("", agree(), icon("tick"), "Names right"), role="group", aria_label="Names"
    )


def players_view(context: PageContext) -> Html:
    play = context.play
    if not play.places:
        return join()
    recent = context.history.people(RECENT_GAMES, without=play.id)[:CHIPS]
    playing = [play.table.names[place.key] for place in play.places if place.key in play.table.names]
    # In the order of the alphabet, so that choosing one moves none.
    chips = sorted({person(name): name for name in (*recent, *playing)}.values(), key=person)
    asked = (one for one in play.places if (context.focus.task, context.focus.task_state) == (NAMING, one.key))
    return join(
        tag("h2", "", "Who played?"),
        tag("div", "", _table_photo(context)),
        tag("div", "players", (_player(context, place, chips) for place in play.places)),
        tag(
            "div",
            "",
            (dock(context, f"Who is {one.unnamed}?", _player(context, one, chips, docked=True)) for one in asked),
        ),
    )


def _table_photo(context: PageContext) -> Content:
    """Each name lies on its garden."""
    play = context.play
    if not (places := spots(play)) or not (picture := context.picture(at_table(play)[0])):
        return None
    names = (name_tag(one, style="left:{:.1%};top:{:.1%}".format(*places[one.key])) for one in play.places)
    photo = tag("img", src=picture_url(picture.jpeg), alt="The table")
    return tag("div", "table-photo", photo, names, style=f"--shape:{picture.stored.width / picture.stored.height:.3f}")


def _player(context: PageContext, place: Place, chips: list[str], docked: bool = False) -> Html:
    game, name = game_page(context), context.play.table.given_names.get(place.key, "")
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
        aria_label="Their name" if docked else f"Name of {place.unnamed}",
        maxlength=MAX_NAME,
        autocomplete="off",
        enterkeyhint="done",
        data_change=name_next(place.key) if docked else rename(place.key),
        data_key="next-name" if docked else None,
        data_clears=docked or None,
    )
    portrait = game.portrait(context, place) if place.seat else None
    return tag(
        "div",
        "player",
        tag(
            "div",
            "portrait",
            portrait or tag("small", "", place.unnamed),
            tag("b", "", place.player.total, "?" if not context.play.is_sure(place.key) else ""),
        ),
        tag("div", "names", buttons, field),
        role="group",
        aria_label=f"Who is {place.unnamed}",
    )
