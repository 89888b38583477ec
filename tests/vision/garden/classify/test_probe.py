import numpy as np

from scorer.vision.garden.classify.probe import fit_probe

CLASSES = np.arange(300) % 3
LABELS = np.eye(3)[CLASSES]


def noise(width):
    return np.random.default_rng(0).normal(0, 0.2, (len(CLASSES), width)).astype(np.float32)


def test_a_network_that_is_wrong_about_the_art_loses_its_say():
    logits, features = 6 * np.roll(LABELS, 1, axis=1), LABELS + noise(3)
    probe = fit_probe(logits, features, LABELS, np.ones(len(CLASSES)), l2=1)
    assert 0 <= probe.trust < 0.1
    assert (probe(logits, features).argmax(1) == CLASSES).mean() > 0.98


def test_a_network_that_is_right_is_left_as_it_is():
    probe = fit_probe(12 * LABELS, noise(5), LABELS, np.ones(len(CLASSES)), l2=1)
    assert np.isclose(probe.trust, 1)
    assert np.abs(probe.weights).max() < 0.01


def test_a_label_that_allows_two_classes_does_not_choose_between_them():
    logits, features = 3 * LABELS, noise(5)
    probe = fit_probe(logits, features, np.tile([1.0, 1, 0], (len(CLASSES), 1)), np.ones(len(CLASSES)), l2=1)
    predicted = probe(logits, features).argmax(1)
    assert (predicted != 2).all()
    assert (predicted == CLASSES)[CLASSES != 2].all()
