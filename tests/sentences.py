"""What every refusal has in common."""

import re
from contextlib import contextmanager

import pytest

from scorer.errors import InputError


def assert_one_sentence(text, *words):
    """One short line that holds `words`, and gives the way on after a semicolon."""
    sentence = text.removesuffix("\n")
    assert sentence.isprintable() and len(sentence) < 400, sentence
    assert sentence.endswith(".") and "; " in sentence and not re.search(r"[a-z]\. [A-Z]", sentence), sentence
    assert all(word in sentence for word in words), sentence


@contextmanager
def refused(*words):
    with pytest.raises(InputError) as caught:
        yield
    assert_one_sentence(str(caught.value), *words)
