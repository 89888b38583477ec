"""One run of the page: the session, the table that it shows, and the way to change it."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from scorer.bundled import templates_folder
from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.history import History, Record, Summary, Unfinished
from scorer.ui.state import activity, lessons, undo
from scorer.ui.state.model import DraftModel, GameModel
from scorer.ui.state.pad import score_pad
from scorer.ui.state.pictures import Picture, stored_picture
from scorer.ui.state.result import Doubt, Result
from scorer.ui.state.serialisation import from_record, to_record, to_summary
from scorer.ui.state.session import Focus, Session
from scorer.ui.state.table import Document, Seat, Step, Table


class PageContext:
    """The table is the game being scored or, on the decks screen, the photos of cards that wait to be taught."""

    def __init__(self, session: Session, history: History, shelf: Shelf, games: Mapping[str, GameModel]) -> None:
        self.session, self.history, self.shelf, self.games = session, history, shelf, games
        self.revision = "", activity.revision()  # the table that this run has read, and how recent it was
        self._table: Table | None = None
        self._result: tuple[Table, Result] | None = None
        self._doubt: tuple[Table, Doubt] | None = None
        if session.game not in games:
            last = history.setting("game", "")
            session.game = last if last in games else next(iter(games))

    @property
    def focus(self) -> Focus:
        return self.session.focus

    @property
    def teaching(self) -> bool:
        return self.session.screen == "decks"

    @property
    def game(self) -> GameModel:
        return self.games[self.table.game if self.session.screen in ("score", "show") else self.session.game]

    @property
    def table(self) -> Table:
        if self._table is None or self._table.id != self._table_id:
            self._table, self.revision = None, (self._table_id, activity.revision(self._table_id))
            with self.session.reporting_errors():
                self._table = self._opened(self.history.load(self._table_id))
            if self._table is None:  # what is stored cannot be opened, and must not be written over
                if not self.teaching:
                    self.new_table()
                self._table = self._opened(None)
        return self._table

    @property
    def result(self) -> Result:
        if self._result is None or self._result[0] is not self.table:
            table, game = self.table, self.game
            self._result = table, score_pad(table, game.line_names(table.rules)) if table.pad else game.score(table)
        return self._result[1]

    @property
    def doubt(self) -> Doubt:
        if self._doubt is None or self._doubt[0] is not self.table:
            self._doubt = self.table, Doubt() if self.table.pad else self.game.doubt(self.table)
        return self._doubt[1]

    @property
    def unfinished(self) -> str:
        """Why there is no winner yet, if there is none. By confirming, the players vouch for what is in doubt."""
        table = self.table
        if table.filled != list(table.seats):
            return Unfinished.UNREAD
        if any(not seat.draft or (not table.pad and self.game.is_empty(seat.draft)) for seat in table.seats):
            return Unfinished.EMPTY
        if table.confirmed:
            return ""
        return Unfinished.ALONE if len(self.result.slots) < 2 else Unfinished.OPEN if self.doubt.winner_open else ""

    @property
    def winners(self) -> tuple[str, ...]:
        return self.result.sheet.winners if self.result.slots[1:] and not self.unfinished else ()

    @property
    def summary(self) -> Summary:
        return to_summary(self.table, self.result, self.unfinished)

    def set_focus(self, focus: Focus) -> None:
        self.session.focus = focus

    def reload(self) -> None:
        self._table = None

    def new_table(self, game: str | None = None) -> None:
        """Turn to an empty table. Nothing is stored until something is put on it."""
        self.session.game = game or self.session.game
        self.session.table = secrets.token_hex(6)
        self.set_focus(Focus())

    def change(self, edit: Callable[[Table], Table], *, undoable: bool = True) -> None:
        """Apply `edit` to the table as it is on disk now, so that another phone's change survives."""
        focus = self.focus
        dropped: list[Seat] = []

        def apply(record: Record | None) -> Record:
            before = self._opened(record)
            table = edit(before if before.seats else replace(before, played=datetime.now(UTC)))
            model = self._drafts(table.game, table.pad)
            if undoable:
                was_open = focus.seat, focus.piece, focus.line, focus.task
                table = undo.recorded(before, table, model, self.session.phone, was_open)
            table = model.inferred(before, table)
            self._table, dropped[:] = table, _untaught(before, table)
            return to_record(table, None if self.teaching else self.summary)

        self.history.change(self._table_id, apply)
        self.revision = self._table_id, activity.note_change(self._table_id)
        if decks := lessons.forget(self.shelf, dropped):
            self.session.notices.append(f"What that photo taught is gone from {lessons.deck_names(decks)}.")

    @property
    def last_step(self) -> Step | None:
        return undo.last_step(self.table, self.session.phone)

    def undo(self, number: int) -> None:
        """Take back this phone's step with that number, and reopen what it was about."""
        step = next((one for one in self.table.steps if one.number == number), None)
        if step is None or step != self.last_step:
            return
        before = self.table
        self.change(lambda table: undo.undone(table, step, self._drafts(table.game, table.pad)), undoable=False)
        if replace(self.table, steps=before.steps) == before:
            self.session.notices.append("That has been changed again since, so it stays.")
        if step.seats:
            self.drop_unused_photos()
            self.set_focus(Focus(step.seats[0].number))
        elif (self.focus.seat, self.focus.piece, self.focus.line, self.focus.task) != step.focus:
            self.set_focus(Focus(*step.focus))

    def change_seat(self, number: int, edit: Callable[[Seat], Seat]) -> None:
        self.change(lambda table: table.with_seat(edit(table.seat(number))))

    def edit_draft(self, number: int, edit: Callable[[Document], Document]) -> None:
        self.change_seat(number, lambda seat: seat if seat.draft is None else seat.with_draft(edit(seat.draft)))

    def remove_seat(self, number: int) -> None:
        self.change(lambda table: table.without_seat(number))
        self.drop_unused_photos()
        self.set_focus(Focus())

    def drop_unused_photos(self) -> None:
        self.reload()  # another phone may have added one
        removed = (seat for step in self.table.steps for seat in step.seats)
        used = {seat.photo.digest for seat in (*self.table.seats, *removed) if seat.photo}
        if not self.history.trouble:  # else the table may only seem to be empty
            self.history.keep_only(self.table.id, used)

    def stored_seats(self, id: str) -> tuple[Seat, ...]:
        """Those of another game; none if it cannot be opened."""
        with suppress(InputError):
            return self._opened(self.history.load(id)).seats
        return ()

    def deck_for(self, seat: Seat) -> Deck:
        """Samples show the bundled cards, not the user's."""
        return Deck(templates_folder()) if seat.sample and not self.teaching else self.shelf.current()

    def picture(self, seat: Seat) -> Picture | None:
        """The seat's photo. If its file has gone, the position can still be corrected without it."""
        return stored_picture(self.history, self.table.id, seat.photo) if seat.photo else None

    @property
    def _table_id(self) -> str:
        return f"cards-{self.session.game}" if self.teaching else self.session.table

    def _drafts(self, game: str, pad: bool = False) -> DraftModel:
        if pad:
            return DraftModel()
        return self.games[game].teaching_flow if self.teaching else self.games[game]

    def _opened(self, record: Record | None) -> Table:
        if record and record.summary.game in self.games:
            return from_record(record, self._drafts(record.summary.game))
        game = self.session.game
        known = {switch.name for switch in self.games[game].definition.switches}
        rules: list[str] = self.history.setting(f"rules:{game}", [])
        return Table(self._table_id, game, rules=frozenset(known.intersection(rules)))


def _untaught(before: Table, after: Table) -> list[Seat]:
    """The seats whose lessons the table no longer stands for."""
    kept = {seat.lesson for seat in after.seats}
    return [seat for seat in before.seats if seat.lesson and seat.lesson not in kept]
