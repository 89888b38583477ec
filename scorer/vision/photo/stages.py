"""Saving the pictures of a reading's stages, under their photo's name."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from PIL import Image

from scorer.files import write_atomically
from scorer.vision.common.arrays import Pixels
from scorer.vision.photo.decode import encode_jpeg


def write_stages(pictures: Mapping[str, Pixels], photo: Path, folder: Path) -> None:
    """Two phones name their photos alike, so each picture has a comment that says whose it is."""
    mark = hashlib.sha256(os.fsencode(photo.resolve())).hexdigest()[:16].encode()

    def taken(name: str) -> bool:
        for path in (one for one in folder.glob("*-1-*.jpg") if one.name.lower().startswith(f"{name}-1-".lower())):
            with suppress(OSError), Image.open(path) as picture:
                return bool(picture.info.get("comment", mark) != mark)
        return False

    longer = f"{photo.resolve().parent.name}-{photo.stem}"
    name = next(name for name in chain((photo.stem, longer), (f"{longer}_{n}" for n in count(2))) if not taken(name))
    for number, (stage, pixels) in enumerate(pictures.items(), 1):
        write_atomically(folder / f"{name}-{number}-{stage}.jpg", encode_jpeg(pixels, comment=mark))
