"""The history as files: exports, and importing one."""

from collections.abc import Sequence
from functools import partial

from scorer.history import to_bgsplay, to_csv, to_json
from scorer.history.export import in_parts
from scorer.history.importing import import_json
from scorer.rules.words import counted
from scorer.ui.components.controls import download_link, hint, row, upload_button
from scorer.ui.markup import Content, Html, button, join, tag
from scorer.ui.runtime import uploads
from scorer.ui.screens.listing import game_button
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap, tap_with_input

FEW = 10  # games, which surely fit one file; the size of more must be added up, which is too slow to do unasked
_ANY_FILE = "application/octet-stream"  # under which no browser adds an ending of its own
_DOUBTS, _PARTS = "doubts", "parts"  # tasks: exporting in spite of unsettled games, and also having added up their size


@tap
def go_on(context: PageContext, task: str) -> None:
    context.focus.task = task


@tap_with_input
def take_exports(context: PageContext, ids: Sequence[str]) -> None:
    for name, data in map(uploads.take, ids):
        with context.session.reporting_errors():
            added, mended, known = import_json(data, name, context.history)
            activity.note_change("import", from_history=True)
            had = f"; {known:,} {'were' if known > 1 else 'was'} here already" if known else ""
            also = f" and mended {mended:,}" if mended else ""
            context.session.notices.append(f"Imported {counted(added, 'game')} from {name}{also}{had}.")


def transfer_view(context: PageContext) -> Html:
    return join(
        tag("h2", "", "Export and import"),
        tag("div", "", _exports(context)),
        row(upload_button("", "history", take_exports(), "Import JSON")),
        hint(
            "Exports hold both games, unfiltered. JSON has the photos too, and moves the history to another computer."
        ),
    )


def _exports(context: PageContext) -> Content:
    history, task = context.history, context.focus.task
    if not (some := history.recent(limit=FEW + 1)):
        return None
    if task not in (_DOUBTS, _PARTS) and (unsettled := history.unsettled()):
        return tag(
            "div",
            "question",
            tag("p", "", f"First check or accept {counted(len(unsettled), 'game')} with unsure totals."),
            tag("div", "list", (game_button(context, game, titled=True) for game in unsettled[:FEW])),
            row(button("", go_on(_DOUBTS), "Export anyway")),
            hint("CSV and JSON then mark such a game, and the BG Stats file leaves it out."),
        )
    parts = in_parts(history) if task == _PARTS else [] if some[FEW:] else [some]
    files = {f"-{count}" if len(parts) > 1 else "": part for count, part in enumerate(parts, 1)}
    links = [
        download_link(
            f"Part {ending[1:]} of {len(parts)}"
            if ending
            else "Save the JSON file"
            if task == _PARTS
            else "Export JSON",
            f"history{ending}.json",
            "application/json",
            partial(to_json, part, history),
        )
        for ending, part in files.items()
    ]
    return (
        row(
            download_link("Export CSV", "history.csv", "text/csv", lambda: to_csv(history.recent())),
            download_link("Export for BG Stats", "history.bgsplay", _ANY_FILE, lambda: to_bgsplay(history.recent())),
        ),
        row(links or button("", go_on(_PARTS), "Export JSON", data_busy="Preparing the export")),
    )
