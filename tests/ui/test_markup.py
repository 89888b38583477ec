from html.parser import HTMLParser

from hypothesis import example, given
from hypothesis import strategies as st

from scorer.ui.markup import tag


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc"])))
@example('"><b>Zoë</b> **x** :material/home: &amp;')
def test_whatever_is_typed_stays_text(typed):
    tags, words = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.append((name, attributes))
    parser.handle_data = words.append
    parser.feed(tag("p", "", typed, title=typed))
    assert tags == [("p", [("title", typed)])]
    assert "".join(words) == typed
