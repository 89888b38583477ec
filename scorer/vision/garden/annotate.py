"""Pictures of the stages of reading a garden."""

import cv2
import numpy as np

from scorer.rules.garden import Side
from scorer.vision.common.arrays import Pixels, Points, as_pixels
from scorer.vision.common.geometry import SQUARE, shift
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden.detect.detection import Detection
from scorer.vision.garden.detect.heatmaps import CENTRES, COVER, SEAMS, photo_heatmaps
from scorer.vision.garden.parameters import GardenParameters, SearchParameters
from scorer.vision.garden.result import GardenReading
from scorer.vision.garden.views import MARGIN
from scorer.vision.photo.decode import Photo

_WHITE, _BLACK, _PINK = (255, 255, 255), (0, 0, 0), (255, 0, 200)
_SIDE_COLOURS = {Side.PATH: (255, 210, 0), Side.CLOSED: (20, 20, 20)}
_TILE = 120


def _line(picture: Pixels, points: Points, colour: tuple[int, int, int], width: int, closed: bool = False) -> None:
    cv2.polylines(picture, [points.round().astype(np.int32)], closed, colour, width, cv2.LINE_AA)


def _heatmaps(photo: Photo, params: SearchParameters) -> Pixels:
    """Seams in red, plot centres in green and cover in blue, over the dimmed photo."""
    heatmaps = photo_heatmaps(Pyramid(photo.pixels), params.scales[0])
    maps = (heatmaps.maps[..., [SEAMS, CENTRES, COVER]] * (255, 255, 140)).astype(np.uint8)
    warp = shift(-0.5, -0.5) @ heatmaps.to_photo @ shift(0.5, 0.5)
    overlay = cv2.warpPerspective(maps, warp, photo.pixels.shape[1::-1])
    return as_pixels(cv2.addWeighted(photo.pixels, 0.35, overlay, 0.75, 0))


def _grid(photo: Photo, detection: Detection) -> Pixels:
    picture, width = photo.pixels.copy(), max(1, max(photo.pixels.shape) // 500)
    _line(picture, detection.grid.corners(detection.cells), _PINK, width, closed=True)
    for quad in detection.quads:
        _line(picture, quad, _BLACK, 2 * width, closed=True)
        _line(picture, quad, _WHITE, width, closed=True)
    return picture


def _cards(photo: Photo, reading: GardenReading) -> Pixels:
    """Each card's outline and diamond, as far as the cards above it let them show."""
    picture, width = photo.pixels.copy(), max(1, max(photo.pixels.shape) // 400)
    for card in reading.cards:
        face = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [(card.outline / photo.scale).astype(np.int32)], 1)
        cv2.copyTo(photo.pixels, face, picture)
        _line(picture, card.outline / photo.scale, _BLACK, 2 * width, closed=True)
        _line(picture, card.outline / photo.scale, _WHITE, width, closed=True)
        if card.diamond is not None:
            _line(picture, card.diamond / photo.scale, _PINK, width, closed=True)
    return picture


def _plots(detection: Detection, reading: GardenReading | None) -> Pixels:
    """The straightened plots in their places, and what they were read as."""
    places = np.array(detection.cells) - np.min(detection.cells, axis=0)
    picture = np.full((*(places.max(0) + 1) * _TILE, 3), 235, np.uint8)
    for (row, col), view in zip(places * _TILE, detection.views, strict=True):
        tile = cv2.resize(view[MARGIN:-MARGIN, MARGIN:-MARGIN], (_TILE - 2, _TILE - 2), interpolation=cv2.INTER_CUBIC)
        picture[row + 1 : row + _TILE - 1, col + 1 : col + _TILE - 1] = tile
    for place, plot in zip(places, reading.garden.plots.values() if reading else (), strict=False):
        corners = (place[::-1] + 0.05 + SQUARE * 0.9) * _TILE
        for edge, side in enumerate(plot.sides):
            if side in _SIDE_COLOURS:
                _line(picture, corners[[edge, (edge + 1) % 4]], _SIDE_COLOURS[side], 4)
        x, y = (corners[3] + (6, -8)).astype(int).tolist()
        words = plot.kind.value
        cv2.rectangle(picture, (x - 2, y - 15), (x + 10 * len(words), y + 4), _BLACK, -1)
        cv2.putText(picture, words, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.55, _WHITE, 1, cv2.LINE_AA)
    return picture


def draw_stages(
    photo: Photo, detection: Detection, reading: GardenReading, params: GardenParameters
) -> dict[str, Pixels]:
    return {
        "survey": _heatmaps(photo, params.search),
        "grid": _grid(photo, detection),
        "plots": _plots(detection, None),
        "reading": _plots(detection, reading),
        "cards": _cards(photo, reading),  # last, so that the others keep the numbers in their file names
    }
