"""Asking what a photo is, where it could be a retake, another player or the next game."""

from contextlib import suppress

from scorer.errors import InputError
from scorer.play import Play, seating
from scorer.play.seat import Seat
from scorer.rules.words import counted, listed
from scorer.ui.components.controls import row
from scorer.ui.markup import Content, button, icon, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap


@tap
def seat_them(context: PageContext, retaken: tuple[str, ...]) -> None:
    def edit(play: Play) -> Play:
        words = "the retake" if retaken else f"adding {counted(len(play.table.waiting), 'player')}"
        return context.entered(play, words, *seating.settling(play, play.table.waiting, list(map(play.seat, retaken))))

    if waiting := context.play.table.waiting:
        context.change(context.play, edit)
        context.set_focus(Focus(waiting[0].id))


@tap
def start_next(context: PageContext) -> None:
    last = context.play
    if not (waiting := last.table.waiting):  # another phone has said what they are
        return
    pictures = list(filter(None, map(context.picture, waiting)))
    context.open_play(waiting[0].id, last.game.name)  # the same one, if the tap comes again after a restart

    def edit(play: Play) -> Play:
        words = f"adding {_files(waiting)}"
        return (
            play
            if play.begun
            else context.entered(play, words, *seating.dating(play), *seating.settling(play, waiting))
        )

    context.change(context.play, edit, pictures)
    context.change(last, seating.without_waiting)
    context.session.notices.append("This is a new game; the last game is in the history.")


@tap
def leave_out(context: PageContext) -> None:
    if waiting := context.play.table.waiting:
        context.change(
            context.play, lambda play: context.entered(play, f"leaving out {_files(waiting)}", *seating.leaving(play))
        )


def arrival_view(context: PageContext) -> Content:
    play = context.play
    if not (waiting := play.table.waiting):
        return None
    game, olds = play.game, [seat for seat in play.table.seats if seat.photo]
    names = {place.seat: f"{place.player.name}'s {game.noun}" for place in play.places if game.player}
    retakes: dict[tuple[str, ...], str]
    if len(waiting) == 1 and game.player:
        retakes = {(seat.id,): f"A retake of {names.get(seat.id, 'the unread photo')}" for seat in olds}
    else:
        retakes = {tuple(seat.id for seat in olds): "A retake of this game"} if olds else {}

    def with_cost(words: str, ids: tuple[str, ...]) -> str:
        with suppress(InputError):  # the tap then says why not
            if lost := seating.corrections_lost(play, seating.settling(play, waiting, list(map(play.seat, ids)))):
                return f"{words}, dropping {counted(lost, 'correction')}"
        return words

    joining = "Another player" if len(waiting) == 1 else "More players"
    answers = [
        button("", seat_them(()), icon("plus"), f"{joining} in this game") if seating.could_join(play) else None,
        button("", start_next(), "The next game"),
        *(button("", seat_them(ids), icon("camera"), with_cost(words, ids)) for ids, words in retakes.items()),
        button("quiet", leave_out(), "Leave it out"),
    ]
    pictures = dict.fromkeys(picture.jpeg for seat in waiting if (picture := context.picture(seat)))
    return tag(
        "div",
        "question arrival",
        row(tag("img", src=picture_url(jpeg), alt="The new photo") for jpeg in pictures),
        tag("p", "", f"What {'are these photos' if len(pictures) > 1 else 'is this photo'}?"),
        (row(answer) for answer in answers if answer),
        role="alert",
    )


def _files(seats: tuple[Seat, ...]) -> str:
    return listed(dict.fromkeys(seat.photo.name for seat in seats if seat.photo))
