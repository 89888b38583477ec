"""What a painter's hand and a printing press add to flat shapes."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.vision.common.arrays import Pixels, as_pixels
from tools.generator.garden.style import Style
from tools.generator.paint import modulate, noise


def finish(rng: Generator, style: Style, picture: Pixels, scale: float) -> Pixels:
    height, width = picture.shape[:2]
    if style.wobble:
        y, x = np.mgrid[:height, :width].astype(np.float32)
        x, y = (at + style.wobble * scale * noise(rng, height, width, 3 * scale) for at in (x, y))
        picture = as_pixels(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    if style.relief:
        shifted = np.roll(picture, (round(scale / 2),) * 2, (0, 1))
        picture = as_pixels(cv2.addWeighted(picture, 1 + style.relief, cv2.blur(shifted, (3, 3)), -style.relief, 0))
    gain = 1 + style.grain * noise(rng, height, width, max(1, scale * 0.4))
    gain += style.wash * noise(rng, height, width, scale * 4)
    return as_pixels(cv2.convertScaleAbs(modulate(picture, gain), alpha=1 - style.fade, beta=215 * style.fade))
