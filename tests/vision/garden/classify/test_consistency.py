import numpy as np
import pytest

from scorer.rules import Kind
from scorer.vision.garden.classify.consistency import consistent_logits
from scorer.vision.garden.classify.context import context_weights
from scorer.vision.garden.labels import KINDS

ROOT, FLOWER, WATER = map(KINDS.index, (Kind.ROOT, Kind.FLOWER, Kind.WATER))


@pytest.mark.parametrize(("sure", "expected"), [(FLOWER, ROOT), (ROOT, FLOWER)])
def test_a_drawing_in_doubt_is_not_the_kind_that_another_drawing_surely_is(sure, expected):
    weights, drawings = context_weights(), np.repeat([0, 1, 2], [3, 6, 11])
    logits = np.full((20, len(KINDS)), -9.0)
    logits[drawings == 1, sure] = logits[drawings == 2, WATER] = 0
    logits[drawings == 0, sure], logits[drawings == 0, expected] = np.log([0.6, 0.4])
    inputs = {"other plots": 1 - np.eye(20), "other sides": 1 - np.eye(80)}
    outputs = {"kinds": logits, "sides": np.zeros((80, 3))}
    for part, looks in (("kind", drawings), ("side", drawings.repeat(4))):
        mean, spread = weights[f"{part} mean"], weights[f"{part} spread"]
        inputs[f"{part} features"] = mean + spread * np.eye(len(mean))[looks]
        outputs[f"{part} embeddings"] = np.eye(3)[looks]
    kinds, _ = consistent_logits(weights, inputs, outputs)
    assert kinds.argmax(1).tolist() == np.array([expected, sure, WATER])[drawings].tolist()
