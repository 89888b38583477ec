"""What `scorer app` does."""

from scorer.ui.runtime import server


def launch(port: int | None, phone: bool) -> None:
    """Run the page until Ctrl+C."""
    port = server.free_port(port, phone)

    # Imported late, so that a port in use is reported at once.
    from scorer.ui import page, preload
    from scorer.ui.state import activity

    server.serve(page.show, port, phone, on_start=preload.start, revision=activity.revision)
