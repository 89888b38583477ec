"""Fetch the art of `sources.py` with npm and apt, and keep its drawings as one file of sprites."""

import argparse
import io
import json
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import resvg_py
from PIL import Image

from tools.generator.garden.drawn.sources import MOTIFS, SOURCES, STYLE_SUFFIX

SIDE = 128
OTHERS = 90  # drawings of anything at all from each source, for cards of other games
_LARGEST_FILE = 400_000  # bytes; some clip art is the size of a poster
Image.MAX_IMAGE_PIXELS = None


def _motifs(names: list[str], column: int) -> Iterator[tuple[str, str]]:
    """Each motif with each of `names` that shows it."""
    for motif, patterns in MOTIFS.items():
        pattern = re.compile(patterns[1] if column else f"^({patterns[0]}){STYLE_SUFFIX}$")
        yield from ((motif, name) for name in names if pattern.search(name))
    yield from (("anything", name) for name in names[:: len(names) // OTHERS])


def _icons(package: str, folder: Path) -> Iterator[tuple[str, Image.Image]]:
    archive = folder / f"iconify-json-{package.replace('@', '-')}.tgz"
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", f"@iconify-json/{package}"], cwd=folder, check=True)
    with tarfile.open(archive) as tar:
        icons = json.load(tar.extractfile("package/icons.json") or io.BytesIO())
    for motif, name in _motifs(sorted(icons["icons"]), 0):
        icon = {"left": 0, "top": 0, "width": 16, "height": 16} | icons | icons["icons"][name]
        svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}">{body}</svg>'
        yield motif, Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg.format(**icon), width=2 * SIDE)))


def _clip_art(package: str, folder: Path) -> Iterator[tuple[str, Image.Image]]:
    root = folder / "deb/usr/share/openclipart/png"
    if not root.exists():
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.glob(f"{package}_*.deb")), folder / "deb"], check=True)
    paths = [path for path in sorted(root.rglob("*.png")) if path.stat().st_size < _LARGEST_FILE]
    for motif, name in _motifs([path.relative_to(root).as_posix() for path in paths], 1):
        if max((picture := Image.open(root / name)).size) < 3000:
            yield motif, picture


def fetch(folder: Path) -> None:
    """Write `sprites.npz`: RGBA arrays named motif/package/number."""
    folder.mkdir(parents=True, exist_ok=True)
    sprites = {}
    for source in SOURCES:
        for number, (motif, picture) in enumerate(
            (_icons if "@" in source.package else _clip_art)(source.package, folder)
        ):
            rgba = picture.convert("RGBA")
            rgba = rgba.crop(rgba.getchannel("A").getbbox())
            rgba.thumbnail((SIDE, SIDE))
            # A picture with a ground of its own, or a sliver, is no sprite.
            if min(rgba.size) > SIDE / 4 and 0.05 < np.asarray(rgba)[..., 3].mean() / 255 < 0.93:
                sprites[f"{motif}/{source.package}/{number}"] = np.asarray(rgba)
    np.savez_compressed(folder / "sprites.npz", allow_pickle=False, **sprites)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    fetch(parser.parse_args().folder)
