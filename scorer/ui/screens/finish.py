"""The end of a game: the next step, and confirming it, which teaches a deck."""

import hashlib
from functools import partial

from scorer.deck import Deck
from scorer.play import Unfinished, lessons
from scorer.play.decks import knows
from scorer.play.rematch import following
from scorer.rules.words import counted
from scorer.ui.components.controls import contest, dock, hint, row
from scorer.ui.components.photo_input import rematch_button
from scorer.ui.components.questions import begin
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens import pad
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap

NEW_DECK = "Other cards"
_FOREIGN = "foreign"  # the task of choosing a deck for cards that the one in `task_state` does not know
_ACCEPTING = Unfinished.OPEN, Unfinished.UNSURE, Unfinished.INCOMPLETE


@tap
def confirm(context: PageContext, deck: str, insist: bool = False, mixing: bool = False) -> None:
    """Unless they are `mixing`, cards of another edition than the deck's are asked about first."""
    play = context.play
    if play.can_confirm and not (insist or mixing) and _is_foreign(context, context.shelf.with_id(deck)):
        others = (one for one in context.shelf.decks() if one.folder.name != deck and knows(play.game, one))
        fitting = next((one.folder.name for one in others if not _is_foreign(context, one)), None)
        context.set_focus(Focus(context.focus.seat, task=_FOREIGN, task_state=(deck, fitting)))
    else:
        _confirm(context, deck, insist)


@tap
def confirm_in(context: PageContext, deck: str | None) -> None:
    """In that deck or else a new one, which is then in use."""
    if context.focus.task == _FOREIGN and context.play.can_confirm:
        shelf = context.shelf
        chosen = shelf.choose(shelf.with_id(deck)) if deck else shelf.start(shelf.free_name(NEW_DECK))
        _confirm(context, chosen.folder.name)


def _is_foreign(context: PageContext, deck: Deck) -> bool:
    return lessons.is_foreign(context.play, deck, partial(context.plays.photo, context.play))


def _confirm(context: PageContext, deck: str, insist: bool = False) -> None:
    if context.focus.task == _FOREIGN:
        context.set_focus(Focus(context.focus.seat))
    agreed = context.play.agreeing_to_names()
    learned = context.change(
        context.play,
        lambda play: context.entered(play, "confirming the game", *agreed, play.confirmation(deck, insist)),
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


@tap
def pad_rematch(context: PageContext, after: str) -> None:
    if after == context.session.play:
        last, session = context.play, context.session
        # The same id, if the tap comes again after a restart.
        id = hashlib.sha256(f"{after} {session.phone} {session.last_tap}".encode()).hexdigest()[:12]
        context.open_play(id, last.game.name)
        pad.begin(context, len(last.places), *following(last))


def next_steps(context: PageContext) -> Html:
    """Always two, so that nothing below them moves."""
    play, (deck, _) = context.play, _deck(context)
    name = context.shelf.labels().get(deck.folder.name, "") if play.lesson_ids else ""
    accepting = play.unfinished in _ACCEPTING or (
        play.unfinished == Unfinished.ALONE and bool(play.unsure_lines or play.awaited)
    )
    words = "Accept as it stands" if accepting else "Confirm" + (f" and teach '{name}'" if name else "")
    confirming = button(
        "" if accepting else "primary",
        confirm(deck.folder.name),
        words,
        data_busy="Learning" if name else None,
        disabled=not play.can_confirm,
    )
    cls = "primary" if play.confirmed else ""
    again = button(cls, pad_rematch(play.id), "Rematch") if play.table.pad else rematch_button(context, cls)
    asking = (
        button("check" if play.confirmed else "primary", begin(), "Answer the questions") if play.question else None
    )
    if play.confirmed:
        steps = asking or tag("p", "settled", icon("tick"), "Confirmed"), again
    else:
        steps = (asking, confirming) if asking else (confirming, again)
    contested = (contest(context, confirm(seat.taught.deck, True)) for seat in play.seats if seat.taught)
    return join(row(steps, cls="steps"), tag("div", "", next(contested, None), _deck_dock(context)))


def teaching_view(context: PageContext) -> Html:
    """Which deck the game teaches, and the way to another."""
    play, (deck, holds) = context.play, _deck(context)
    saved = "Not saved yet; see the top of the page." if context.history.trouble else "Already saved in the history."
    if not play.lesson_ids:
        return hint(saved)
    names = context.shelf.labels()
    name = names.get(deck.folder.name, "")
    if play.confirmed:
        note = f"The deck '{name}' has learned this game." if holds else "No deck holds a picture of this game."
    else:
        note = (
            "The deck still holds this game as it was before."
            if holds
            else f"Confirming or accepting teaches '{name}'."
        )
    labels = {
        id: f"Teach '{one}'" + ((" again" if holds else "") if one == name else " instead") for id, one in names.items()
    }
    buttons = (
        button("quiet", confirm(id), words, data_busy="Learning", disabled=not play.can_confirm)
        for id, words in labels.items()
        if play.confirmed or id != deck.folder.name
    )
    return join(hint(f"{saved} {note}"), row(buttons))


def _deck(context: PageContext) -> tuple[Deck, bool]:
    """The one to teach, and whether it holds pictures of this game."""
    holders = lessons.decks_with(context.shelf, {seat.taught.lesson for seat in context.play.seats if seat.taught})
    return holders[0] if holders else context.shelf.current(), bool(holders)


def _deck_dock(context: PageContext) -> Content:
    if context.focus.task != _FOREIGN:
        return None
    (deck, fitting), names = context.focus.task_state, context.shelf.labels()
    answers = [
        *(
            [("primary", confirm_in(fitting), f"Teach '{names.get(fitting)}', which knows them")]
            if fitting in names
            else []
        ),
        ("", confirm(deck, False, True), "They are the same cards"),
        ("", confirm_in(None), "Start a new deck for them"),
    ]
    return dock(
        context,
        "Another edition?",
        hint(f"These do not look like the cards that '{names.get(deck, 'the deck')}' has learned."),
        (row(button(cls, answer, words, data_busy="Learning")) for cls, answer, words in answers),
        undoable=False,
    )
