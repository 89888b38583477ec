from dataclasses import replace

import numpy as np
import pytest

from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.classify.rerank import find_candidates, rerank
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.views import plot_views


def test_taught_plots_are_matched_and_only_by_the_features_that_were_trained_on(gardens, taught):
    gallery, cells = load_gallery(taught, PARAMS), list(gardens[0].plots)
    views = plot_views(Pyramid(gardens[0].photo), np.array([gardens[0].quads[cell] for cell in cells]))
    candidates = find_candidates(views, cells, gallery, PARAMS)
    assert np.median(rerank(candidates, PARAMS.rerank).max(1)) > 4
    with pytest.raises(RuntimeError, match="other 'whole' features"):
        rerank(replace(candidates, whole=dict(reversed(candidates.whole.items()))), PARAMS.rerank)
