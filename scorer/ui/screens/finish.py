"""The end of a game: confirming it, which teaches a deck."""

from scorer.play import Unfinished, lessons
from scorer.rules.words import counted
from scorer.ui.components.controls import contest, hint, row
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap

_ACCEPTING = {
    Unfinished.OPEN: "The winner is still open, and this names one anyway.",
    Unfinished.INCOMPLETE: "Something is missing or too many, and this counts the game anyway.",
}


@tap
def confirm(context: PageContext, deck: str, insist: bool = False) -> None:
    learned = context.change(
        context.play, lambda play: context.entered(play, "confirming the game", play.confirmation(deck, insist))
    )
    notices = context.session.notices
    notices.insert(0, "Confirmed.")
    if learned.deck and learned.lessons:
        notices.append(
            f"The deck '{learned.deck.name}' has learned from {counted(learned.lessons, context.game.noun)}."
        )
    elif learned.deck and not learned.refusals:
        notices.append(f"It taught '{learned.deck.name}' nothing new.")


@tap
def new_game(context: PageContext) -> None:
    context.open_play(game=context.game.name)
    context.session.scroll_to("nav")


def closing(context: PageContext) -> Html:
    play, shelf = context.play, context.shelf
    if not play.places:
        return join()
    taught = [seat.taught for seat in play.seats if seat.taught]
    holders = lessons.decks_with(shelf, {one.lesson for one in taught})
    deck = holders[0] if holders else shelf.current()
    names = shelf.labels() if play.lesson_ids else {}
    name, again = names.pop(deck.folder.name, ""), confirm(deck.folder.name)
    others = [
        button("quiet", confirm(id), f"Teach '{one}' instead", data_busy="Learning", disabled=not play.can_confirm)
        for id, one in names.items()
    ]
    if play.confirmed:
        done = row(tag("p", "settled", icon("tick"), "Confirmed"))
        if not taught:
            return join(done, hint("Already saved in the history."))
        return join(
            done,
            contest(context, confirm(taught[0].deck, True)),
            hint(f"The deck '{name}' has learned this game." if holders else "No deck holds a picture of this game."),
            row(button("quiet", again, f"Teach '{name}'" + " again" * bool(holders), data_busy="Learning"), others),
        )
    note = (
        "The deck still holds this game as it was before." if holders else "Confirming makes the next reading better."
    )
    accepting = _ACCEPTING.get(play.unfinished) if play.unfinished else None
    words = ("Accept as it stands" if accepting else "Confirm") + f" and teach '{name}'" * bool(name)
    busy = "Learning" if name else None
    return join(
        row(
            button(
                "" if accepting else "primary",
                again,
                icon("tick"),
                words,
                data_busy=busy,
                disabled=not play.can_confirm,
            )
        ),
        hint("Already saved in the history. ", accepting or note * bool(name)),
        row(others),
    )
