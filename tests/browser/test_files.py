"""Files on their way in and out: dropped, too large, empty, or asked for too late."""

import http.client

from scorer.deck import Shelf
from scorer.vision.photo.formats import MAX_PHOTO_BYTES


def drop(ann, *paths):
    """As from a file manager, which only the browser's own protocol can imitate."""
    devtools = ann.page.context.new_cdp_session(ann.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    with ann.page.expect_response("**/upload?*"):
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, "x": 60, "y": 24, "data": data})
    ann.settle()


def test_photos_and_a_decks_folder_can_be_dropped_anywhere_on_a_laptop(visit, server, sample, fixtures):
    from tools.browser import LAPTOP

    ann = visit(device=LAPTOP)
    drop(ann, sample("garden-1")[0], sample("garden-2")[0])
    assert len(ann.totals()) == 2
    ann.tap("Decks")
    drop(ann, fixtures / "deck-format-1")
    assert len(Shelf(server.home).current().lessons()) == 2


def test_files_that_cannot_be_used_are_named_and_the_rest_are_read(visit, sample, tmp_path):
    empty, huge = tmp_path / "<b>é&.jpg", tmp_path / "film.jpg"
    empty.touch()
    with huge.open("wb") as file:
        file.truncate(MAX_PHOTO_BYTES + 1)
    ann = visit()
    ann.page.evaluate(
        """() => {
            window.progress = new Set();
            new MutationObserver(() => progress.add(document.body.dataset.busy?.split(",")[0]))
                .observe(document.body, { attributeFilter: ["data-busy"] });
        }"""
    )
    ann.upload(empty, huge, sample("garden-1")[0])
    assert "<b>é&.jpg is empty" in ann.page.inner_text(".toast.error")
    assert "film.jpg is over the limit of 300 MB" in ann.page.inner_text(".outage")
    assert len(ann.totals()) == 1 and not any("film" in url for url in ann.requests)
    assert ann.page.evaluate("[...progress]") == ["Sending", "Reading", None]


def test_the_server_refuses_with_a_sentence_and_before_reading_a_large_file(server):
    def ask(method, path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request(method, path, headers=headers)
        with connection.getresponse() as answer:
            return answer.status, answer.read().decode()

    status, words = ask("POST", "/upload?kind=photo&name=a.jpg", **{"Content-Length": str(MAX_PHOTO_BYTES + 1)})
    assert (status, words) == (413, "a.jpg is over the limit of 300 MB for a photo; use a smaller file.")
    assert ask("POST", "/upload?kind=song")[0] == 400
    assert ask("POST", "/upload?kind=photo", Origin="http://other.example")[0] == 403
    assert ask("GET", "/picture/0.jpg")[0] == 404
    assert "out of date" in ask("GET", "/download/0/history.csv")[1]
