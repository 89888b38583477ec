"""Pictures of what each stage saw."""

import cv2
import numpy as np

from scorer.vision.common.arrays import Array, Pixels
from scorer.vision.dandelions.analysis import Analysis
from scorer.vision.dandelions.cards.segmentation import CardHeatmaps
from scorer.vision.dandelions.result import FlowerReading, Point

WHITE, BLACK, PINK = (255, 255, 255), (0, 0, 0), (255, 60, 200)


def _write(picture: Pixels, text: str, at: Point, height: float, ground: tuple[int, int, int]) -> None:
    font, (x, y) = cv2.FONT_HERSHEY_SIMPLEX, map(round, at)
    scale = cv2.getFontScaleFromHeight(font, max(6, round(height)))
    (wide, high), _ = cv2.getTextSize(text, font, scale, 1)
    cv2.rectangle(picture, (x - wide // 2 - 2, y - high // 2 - 2), (x + wide // 2 + 2, y + high // 2 + 2), ground, -1)
    cv2.putText(picture, text, (x - wide // 2, y + high // 3), font, scale, WHITE, 2, cv2.LINE_AA)


def _cards(pixels: Pixels, maps: CardHeatmaps | None) -> Pixels:
    """The photo, bright where the network sees card and brightest well inside one."""
    light = np.zeros(pixels.shape[:2], np.float32)
    if maps:
        matrix = np.column_stack([np.eye(2) * maps.scale, maps.to_photo(np.zeros(2))])
        light += cv2.warpAffine((maps.cover + 2 * maps.core) / 3, matrix, pixels.shape[1::-1])
    picture = pixels.copy()
    picture[:] = pixels * (0.2 + 0.8 * light[..., None])
    return picture


def _proposals(pixels: Pixels, proposals: Array) -> Pixels:
    picture: Pixels = pixels // 3 * 2
    for x, y, size, score in proposals.tolist():
        cv2.circle(picture, (round(x), round(y)), round(size / 2), WHITE, max(1, round(score * size / 10)), cv2.LINE_AA)
    return picture


def _reading(pixels: Pixels, reading: FlowerReading) -> Pixels:
    picture, unit = pixels.copy(), max(pixels.shape) / 500
    for card in reading.cards:
        outline = np.array(card.outline, np.int32)
        cv2.polylines(picture, [outline], True, WHITE, max(1, round(unit)), cv2.LINE_AA)
        outward = card.at - np.mean([other.at for other in reading.cards], axis=0)
        tip = outline[(outline @ outward).argmax()] + outward * 0.12
        _write(picture, str(card.value), tip, 16 * unit, BLACK)
    for seen in reading.dice:
        under = seen.at[0], seen.at[1] + 0.55 * seen.size
        _write(
            picture, f"{seen.die.colour[0]}{seen.die.value}", under, seen.size / 3, PINK if seen.hard_to_read else BLACK
        )
    return picture


def draw_stages(pixels: Pixels, analysis: Analysis, reading: FlowerReading) -> dict[str, Pixels]:
    """`reading` is in pixels of the working picture."""
    return {
        "cards": _cards(pixels, analysis.maps),
        "spots": _proposals(pixels, analysis.proposals),
        "reading": _reading(pixels, reading),
    }
