"""What `scorer app` does."""

from scorer.ui.runtime import server


def launch(port: int | None, phone: bool) -> None:
    """Run the page until Ctrl+C."""
    port = server.free_port(port, phone)

    # Imported late, so that a port in use is reported at once.
    from scorer.ui import page, preload, theme
    from scorer.ui.games.registry import game_pages
    from scorer.ui.state import activity

    games = game_pages().values()
    server.serve(page.show, port, phone, preload.start, activity.revision, theme.styles(games), theme.icons(games))
