"""What the finder network sees in a view of the photo: cover, plot centres, seams and lone cards."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Points
from scorer.vision.common.geometry import project, shift
from scorer.vision.common.network import run_network
from scorer.vision.garden.inputs import standardise
from scorer.vision.garden.straighten import Pyramid

COVER, CENTRES, SEAMS, HUBS = range(4)
PLOT_PIXELS = 28  # the size of plot that the finder sees best
_STRIDE = 32  # the network halves its input five times
_LARGEST = 640


@dataclass(frozen=True, eq=False)
class Survey:
    maps: Array  # (height, width, 4), each 0 to 1
    to_photo: Array  # from positions in `maps`

    def peaks(self, layer: int, least: float = 0.25) -> Points:
        """The summits of one map in photo pixels, highest first."""
        heat = cv2.GaussianBlur(np.ascontiguousarray(self.maps[..., layer]), (0, 0), 0.8)
        rows, cols = np.nonzero((heat >= cv2.dilate(heat, np.ones((5, 5)))) & (heat > least))
        order = np.argsort(-heat[rows, cols])[:400]
        rows, cols = rows[order], cols[order]
        y, x = np.mgrid[-2:3, -2:3]
        weights = np.pad(heat, 2)[rows[:, None, None] + y + 2, cols[:, None, None] + x + 2] ** 4
        off = np.stack([(weights * x).sum((1, 2)), (weights * y).sum((1, 2))], 1) / weights.sum((1, 2))[:, None]
        return project(self.to_photo, np.c_[cols, rows] + off + 0.5)

    def sample(self, pixels: Points) -> Array:
        """The four maps at `pixels` (rows, columns, 2) of the photo; nought outside the view."""
        at = (project(np.linalg.inv(self.to_photo), pixels) - 0.5).astype(np.float32)
        return cv2.remap(self.maps, at[..., 0], at[..., 1], cv2.INTER_LINEAR)


def survey(pyramid: Pyramid, to_photo: Array, low: Points, high: Points) -> Survey:
    """Survey the box from `low` to `high` of a plane that `to_photo` lays over the photo, a pixel to a unit."""
    zoom = min(1.0, _LARGEST / float((high - low).max()))
    size = (np.ceil((high - low) * zoom / _STRIDE).clip(2) * _STRIDE).astype(int)
    to_photo = to_photo @ shift(*(low + high) / 2) @ np.diag([1 / zoom, 1 / zoom, 1]) @ shift(*-size / 2)
    logits = run_network("garden_finder", standardise(pyramid.view(to_photo, *size.tolist())[None]))[0]
    maps = np.ascontiguousarray(1 / (1 + np.exp(-logits.clip(-20, 20))).transpose(1, 2, 0))
    to_photo = to_photo @ np.diag([2, 2, 1])
    # Beyond the photo's edge the view holds only smeared pixels.
    inside = cv2.warpPerspective(
        np.ones((64, 64), np.uint8),
        shift(-0.5, -0.5) @ np.diag([*64 / pyramid.size, 1]) @ to_photo @ shift(0.5, 0.5),
        (size // 2).tolist(),
        flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP,
    )
    return Survey(maps * inside[..., None], to_photo)


def survey_photo(pyramid: Pyramid, side: int) -> Survey:
    """Survey the whole photo, reduced to `side` pixels on its longer side."""
    step = float(pyramid.size.max()) / side
    return survey(pyramid, np.diag([step, step, 1]), np.zeros(2), pyramid.size / step - 1e-6)
