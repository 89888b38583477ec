"""Refusing a lesson that contradicts what the deck recognises."""

from collections.abc import Mapping

import numpy as np

from scorer.deck import Deck
from scorer.errors import ContradictionError
from scorer.rules.garden import EDGES, Cell, Garden, Plot
from scorer.rules.words import counted, listed
from scorer.vision.common.arrays import Ints, Mask, Pixels
from scorer.vision.garden.labels import KINDS, PATH, TURNED, to_labels
from scorer.vision.garden.learn.decks import classify_by_deck
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import CheckParameters, GardenParameters
from scorer.vision.photo.decode import encode_jpeg

_NAMED = 3  # cards in one sentence
_PICTURED = 4  # plots


def _parts(labels: Ints) -> Ints:
    """The kind, and whether each side is paved. Vines and shores are too often mended to be held against a label."""
    return np.asarray(np.c_[labels[:, 0], labels[:, 1:] == PATH])


def _described(parts: Ints) -> str:
    paved = [edge for edge, is_paved in zip(EDGES, parts[1:], strict=True) if is_paved]
    return f"{KINDS[parts[0]]}, with {f'a path at the {listed(paved)}' if paved else 'no path'}"


def _renamed(read: Ints, said: Ints, among: Mask, params: CheckParameters) -> Mask:
    """Where the label gives most plots of a kind one other name, as it must if first sight mistook that art."""
    pairs = np.zeros((len(KINDS), len(KINDS)), int)
    np.add.at(pairs, (read[among], said[among]), 1)
    most = (pairs > 1) & (2 * pairs > pairs.sum(1, keepdims=True))
    np.fill_diagonal(pairs, 0)
    return np.asarray((most & ((pairs > 0).sum(0) <= params.mistaken_kinds))[read, said])


def _half_turned(plots: Mapping[Cell, Plot]) -> Ints:
    """The kind at each cell if the label is turned in place; -1 where it then has no plot."""
    turned = Garden(plots).turned(2).plots
    down, right = np.min(list(turned), axis=0) - np.min(list(plots), axis=0)
    return np.array([KINDS.index(one.kind) if (one := turned.get((r + down, c + right))) else -1 for r, c in plots])


def _where(cards: list[list[int]], plots: Mapping[Cell, Plot], laid_out: bool) -> str:
    cells = np.array(list(plots))
    places = sorted((cells[card[0]] // 2 if laid_out else cells[card[0]] - cells.min(0)).tolist() for card in cards)
    names = [
        f"card {c + 1} of row {r + 1}" if laid_out else f"the card at row {r + 1} and column {c + 1}" for r, c in places
    ]
    return listed(names if len(names) <= _NAMED else [*names[:_NAMED], counted(len(names) - _NAMED, "other")])


def check_against_deck(
    name: str, plots: Mapping[Cell, Plot], views: Pixels, deck: Deck, laid_out: bool, params: GardenParameters
) -> None:
    """Refuse a label that differs on several plots of a known card, on several known plots, or on half the photo.

    One that fits first sight better than the deck does is let through, so that a wrong lesson can be replaced.
    """
    if not (gallery := load_gallery(deck, params)):
        return
    seen, checks = classify_by_deck(views, list(plots), gallery, deck.side_by_side, params, laid_out), params.checks
    if seen.taught is None:  # read without the player's deck
        return
    said, read = _parts(to_labels(plots.values())), _parts(seen.labels)
    first_sight = _parts(np.c_[seen.features.kind_logits.argmax(1), seen.features.side_logits.argmax(2)])
    matches = gallery.templates.match(views, 1)
    nearest = matches.templates, TURNED[matches.turns[:, 0]]
    strong = gallery.strong[nearest] & (_parts(gallery.labels[nearest]) == read)
    known = (seen.p_match[:, None] > checks.recognised) & (seen.confidence > checks.recognised)
    known[:, 1:] &= strong[:, 1:]
    # A plot of a new card of this edition counts towards the share, where the deck and first sight agree on it.
    plain = seen.same_edition & (read == first_sight)[:, 0] & (seen.confidence[:, 0] > checks.plain)
    sure = known[:, 0] | plain & (known.any() or laid_out)
    differs = said != read
    differs[:, 0] &= (strong & known)[:, 0] | ~_renamed(read[:, 0], said[:, 0], sure, checks)
    wrong, share = differs & known, differs[:, 0] & sure
    if mostly_wrong := share.sum() >= max(checks.min_contradictions, checks.contradicted * sure.sum()):
        wrong[:, 0] = share
    cards, rows = [card.shown for card in seen.stack], wrong.any(1)
    cards += [[row] for row in sorted(set(range(len(rows))).difference(*cards))]
    if rows.sum() < checks.min_contradictions and max(rows[card].sum() for card in cards) < checks.on_one_card:
        return
    if (said == first_sight)[differs].sum() > (read == first_sight)[differs].sum():
        return
    what = listed(
        (["another kind"] if wrong[:, 0].any() else []) + (["other paths"] if wrong[:, 1:].any() else []), "or"
    )
    pictures = [
        (encode_jpeg(views[row]), f"Here {_described(said[row])}; in the deck {_described(read[row])}")
        for row in np.flatnonzero(rows)[:_PICTURED]
    ]
    cause = f"The deck knows {rows.sum()} plots of {name} as having {what}"
    if mostly_wrong and (_half_turned(plots) == read[:, 0])[sure].mean() > 1 - checks.contradicted / 2:
        raise ContradictionError(
            f"{cause}, and fits {'the photo upside down' if laid_out else 'with its corners half turned'}", pictures
        )
    hint = ", as if it or its corners were another photo's" if mostly_wrong and not laid_out else ""
    raise ContradictionError(
        f"{cause}, on {_where([card for card in cards if rows[card].any()], plots, laid_out)}{hint}", pictures
    )
