"""The finder network's heatmaps of a view of the photo: cover, plot centres, seams and the centres of lone cards."""

from dataclasses import dataclass

import cv2
import numpy as np
from skimage.measure import label

from scorer.vision.common.arrays import Array, Ints, Mask, Points, as_floats
from scorer.vision.common.geometry import project, shift
from scorer.vision.common.network import run_network
from scorer.vision.common.peaks import find_peaks, peak_centroids
from scorer.vision.common.probability import sigmoid
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.views import standardise

COVER, CENTRES, SEAMS, CARD_CENTRES = range(4)
PLOT_PIXELS = 28  # the size of plot that the finder sees best
_STRIDE = 32  # the network halves its input five times
COVERED = 0.5  # probability; above it a point counts as card
_MAX_SIDE = 640  # pixels; bounds the finder's time on a large garden
_PEAK_BLUR = 0.8  # map pixels (sigma); merges the twin summits of one centre
_PEAK_RADIUS = 2  # map pixels; less than the smallest plot that the finder sees
_MAX_PEAKS = 400  # more than a table of gardens has plots


@dataclass(frozen=True, eq=False)
class Heatmaps:
    maps: Array  # (height, width, 4), each 0 to 1
    to_photo: Array  # from positions in `maps`

    @property
    def covered(self) -> Mask:
        return self.maps[..., COVER] > COVERED

    def peaks(self, layer: int, threshold: float = 0.25) -> Points:
        """The peaks of one map in photo pixels, highest first. The threshold is low, as a lattice discards strays."""
        heat = as_floats(cv2.GaussianBlur(np.ascontiguousarray(self.maps[..., layer]), (0, 0), _PEAK_BLUR))
        peaks = find_peaks(heat, _PEAK_RADIUS, threshold)[:_MAX_PEAKS]
        return project(self.to_photo, peak_centroids(heat**4, peaks, _PEAK_RADIUS, "constant"))

    def patches(self, centres: Points) -> list[Ints]:
        """The indexes of the plot `centres` on each connected patch of cover, the patch with most of them first."""
        x, y = project(np.linalg.inv(self.to_photo), centres).astype(int).T
        numbers = label(self.covered, connectivity=1)[y.clip(0, len(self.maps) - 1), x.clip(0, self.maps.shape[1] - 1)]
        return sorted((np.flatnonzero(numbers == n) for n in np.unique(numbers[numbers > 0])), key=len, reverse=True)

    def largest_patch_area(self) -> float:
        """Of the largest patch of cover, in photo pixels. Thin bridges between patches do not count."""
        mask = cv2.morphologyEx(self.covered.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
        pixels = np.bincount(cv2.connectedComponents(mask, connectivity=4)[1].ravel(), mask.ravel()).max()
        return float(pixels * abs(np.linalg.det(self.to_photo[:2, :2])))

    def sample(self, pixels: Points) -> Array:
        """The four maps at `pixels` (rows, columns, 2) of the photo; nought outside the view."""
        at = (project(np.linalg.inv(self.to_photo), pixels) - 0.5).astype(np.float32)
        return as_floats(cv2.remap(self.maps, at[..., 0], at[..., 1], cv2.INTER_LINEAR))


def predict_heatmaps(pyramid: Pyramid, to_photo: Array, low: Points, high: Points) -> Heatmaps:
    """Of the box from `low` to `high` in a plane that `to_photo` lays over the photo, a pixel to a unit."""
    zoom = min(1.0, _MAX_SIDE / float((high - low).max()))
    size = (np.ceil((high - low) * zoom / _STRIDE).clip(2) * _STRIDE).astype(int)
    to_photo = to_photo @ shift(*(low + high) / 2) @ np.diag([1 / zoom, 1 / zoom, 1]) @ shift(*-size / 2)
    logits = run_network("garden_finder", standardise(pyramid.view(to_photo, *size.tolist())[None]))[0]
    maps = np.ascontiguousarray(sigmoid(logits).transpose(1, 2, 0))
    to_photo = to_photo @ np.diag([2, 2, 1])
    # Beyond the photo's edge the view holds only smeared pixels.
    inside = cv2.warpPerspective(
        np.ones((64, 64), np.uint8),
        shift(-0.5, -0.5) @ np.diag([*64 / pyramid.size, 1]) @ to_photo @ shift(0.5, 0.5),
        (size // 2).tolist(),
        flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
    )
    return Heatmaps(maps=as_floats(maps * inside[..., None]), to_photo=to_photo)


def photo_heatmaps(pyramid: Pyramid, side: int) -> Heatmaps:
    """Of the whole photo, reduced to `side` pixels on its longer side."""
    step = float(pyramid.size.max()) / side
    return predict_heatmaps(pyramid, np.diag([step, step, 1]), np.zeros(2), pyramid.size / step - 1e-6)
