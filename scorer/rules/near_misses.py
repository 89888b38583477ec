"""Keys of a position file that are ignored like any unknown key, but were probably meant as one of ours."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from scorer.rules.documents import plain, shown
from scorer.rules.garden import EDGES, Side
from scorer.rules.words import counted, listed

_LIKENESS = 0.8  # difflib's ratio: "side" and "sdies" are near "sides", and "size" is not
_OTHER_WORDS = {"sides": ("edges", "borders"), "garden": ("card",)}
_MOST_WARNINGS = 10


def near_misses(document: Mapping[str, Any], source: str) -> list[str]:
    """A warning for each such key in a standardised position. A required key needs none: its lack is refused."""
    places = defaultdict(list)
    for place, key, way_on in _found(document):
        places[key, way_on].append(place)
    return [
        f"{source}: {shown(key)} in {first}{f' and {_others(rest)}' if rest else ''} is ignored; {way_on}."
        for (key, way_on), (first, *rest) in places.items()
    ][:_MOST_WARNINGS]


def _others(places: list[str]) -> str:
    return counted(len(places), "other")


def _found(document: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """The place, the key and the way on."""
    optional = ("overrides", "corners") if "plots" in document else ("overrides", "gardens", "dice")
    yield from _misspelt(document, "the position", optional)
    for place, plot in _pieces(document, "plots", "plot"):
        yield from _misspelt(plot, place, ("sides",))
        yield from _misplaced(plot, place, EDGES, "put it inside 'sides'")
        yield from _misplaced(plot, place, ("overrides",), "put it beside 'plots'")
        yield from _stray_sides(plot.get("sides"), f"'sides' of {place}")
    for place, die in _pieces(document, "dice", "die"):
        yield from _misspelt(die, place, ("garden",))
        yield from _misplaced(die, place, ("overrides",), "put it beside 'dice'")


def _pieces(document: Mapping[str, Any], key: str, noun: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if isinstance(pieces := document.get(key), list):
        yield from ((f"{noun} {count}", piece) for count, piece in enumerate(pieces, 1) if isinstance(piece, dict))


def _nearest(key: str, ours: Iterable[str]) -> str | None:
    return next(iter(get_close_matches(key, list(ours), 1, _LIKENESS)), None)


def _misspelt(record: Mapping[str, Any], place: str, ours: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    synonyms = {word: one for one in ours if one not in record for word in _OTHER_WORDS.get(one, ())}
    for key in record:
        if key not in ours and (meant := synonyms.get(key) or _nearest(key, ours)):
            yield place, key, f"write {shown(meant)} if you meant that"


def _misplaced(
    record: Mapping[str, Any], place: str, ours: Iterable[str], way_on: str
) -> Iterator[tuple[str, str, str]]:
    return ((place, key, way_on) for key in record if _nearest(key, ours))


def _stray_sides(sides: object, place: str) -> Iterator[tuple[str, str, str]]:
    for key, value in sides.items() if isinstance(sides, dict) else ():
        if key in EDGES:
            continue
        if meant := _nearest(key, EDGES):
            yield place, key, f"write {shown(meant)} if you meant that"
        elif isinstance(value, str) and plain(value) in tuple(Side):
            yield place, key, f"name the side {listed(EDGES, 'or')}"
