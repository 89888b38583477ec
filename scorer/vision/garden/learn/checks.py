"""Refusing a lesson that contradicts what the deck recognises."""

import numpy as np

from scorer.errors import ContradictionError
from scorer.rules.garden import Cell, Garden
from scorer.vision.common.arrays import Ints, Mask
from scorer.vision.garden.classify.fusion import Classification
from scorer.vision.garden.labels import KINDS
from scorer.vision.garden.parameters import CheckParameters


def _agreeing(label: Garden, cells: list[Cell], kinds: Ints) -> Mask:
    return np.array(
        [cell in label.plots and label.plots[cell].kind == KINDS[kind] for cell, kind in zip(cells, kinds, strict=True)]
    )


def _turned_in_place(label: Garden, quarters: int) -> Garden:
    turned = label.turned(quarters).plots
    down, right = np.min(list(label.plots), axis=0) - np.min(list(turned), axis=0)
    return Garden({(row + down, col + right): plot for (row, col), plot in turned.items()})


def check_against_deck(
    label: Garden, cells: list[Cell], seen: Classification, name: str, laid_out: bool, params: CheckParameters
) -> None:
    """`seen` is how the deck reads the `cells` of the photo that `label` tells of.

    A label that fits first sight better than the deck does is let through, so that a wrong lesson can be replaced.
    """
    if seen.taught is None:  # read without the player's deck
        return
    read, first_sight = seen.kinds.argmax(1), seen.features.kind_logits.argmax(1)
    recognised = (seen.p_match > params.recognised) & (seen.kinds.max(1) > params.recognised)
    # A plot of a new card of this edition counts too, where the deck and first sight agree on it.
    recognised |= (
        seen.same_edition & (read == first_sight) & (seen.kinds.max(1) > params.plain) & (recognised.any() or laid_out)
    )
    wrong = recognised & ~_agreeing(label, cells, read)
    if wrong.sum() < max(params.min_contradictions, params.contradicted * recognised.sum()):
        return
    if _agreeing(label, cells, first_sight).sum() > (read == first_sight).sum():
        return
    counts = (
        f"The label of {name} gives {wrong.sum()} of {recognised.sum()} plots that the deck recognises another kind"
    )
    cause = "as if it were another photo's" if laid_out else "as if it or its corners were another photo's"
    if _agreeing(_turned_in_place(label, 2), cells, read)[recognised].mean() > 1 - params.contradicted / 2:
        cause = "and fits the photo upside down" if laid_out else "and fits with its corners half turned"
    raise ContradictionError(f"{counts}, {cause}")
