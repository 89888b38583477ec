import numpy as np

from scorer.vision.common.peaks import find_peaks, peak_centroids


def test_blobs_are_found_highest_first_and_between_pixels():
    middles, heights = np.array([(30.2, 8.7), (10.5, 20.9), (22.0, 22.0)]), [0.6, 0.9, 0.1]
    y, x = np.mgrid[:32, :40] + 0.5
    heat = sum(
        height * np.exp(-((x - at[0]) ** 2 + (y - at[1]) ** 2) / 6) for at, height in zip(middles, heights, strict=True)
    )
    peaks = find_peaks(heat, 2, 0.25)
    assert np.allclose(peak_centroids(heat**4, peaks, 2, "constant"), middles[[1, 0]], atol=0.05)


def test_a_blank_map_has_no_peaks():
    heat = np.zeros((8, 8))
    assert peak_centroids(heat, find_peaks(heat, 1, 0.1), 1, "reflect").shape == (0, 2)
