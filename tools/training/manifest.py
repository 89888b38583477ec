"""The manifest of the bundled weights, and the only way in for new ones."""

import hashlib
import json
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from scorer.vision.common.arrays import Array
from scorer.vision.common.network import WEIGHTS, forward, load_network

MANIFEST = "manifest.json"
TOLERANCE = 0.002  # of a share; two equal runs differ by about this
Figures = Mapping[str, float]  # shares that are right, so higher is better


def run_onnx(network: bytes, pictures: Array, batch: int = 8) -> Array:
    """The outputs of a network that is not bundled yet, for `pictures` (count, height, width, channels)."""
    return forward(load_network(network), pictures, batch)


def _command() -> str:
    """This run's command, with a placeholder for each folder."""
    spec = sys.modules["__main__"].__spec__
    words = [word if not Path(word).is_dir() else "FOLDER" for word in sys.argv[1:]]
    return " ".join(["python -m", spec.name.removesuffix(".__main__") if spec else "", *words])


def export(
    name: str, weights: bytes, validate: Callable[[bytes], Figures], seed: int, data: str, folder: Path = WEIGHTS
) -> None:
    """Bundle `weights` as the file `name`, unless they validate worse than that file does, on the same data."""
    path, figures = folder / name, validate(weights)
    print(f"{name}: {dict(figures)}")
    if path.exists():
        bundled = validate(path.read_bytes())
        print(f"bundled: {dict(bundled)}")
        if worse := [figure for figure in figures if not figures[figure] >= bundled[figure] - TOLERANCE]:
            raise SystemExit(
                f"The new {name} is worse than the bundled one in {', '.join(worse)}; it was not exported."
            )
    path.write_bytes(weights)
    manifest = json.loads((folder / MANIFEST).read_text()) if (folder / MANIFEST).exists() else {}
    manifest[name] = {
        "sha256": hashlib.sha256(weights).hexdigest(),
        "command": _command(),
        "seed": seed,
        "data": data,
        "validation": {figure: round(share, 4) for figure, share in figures.items()},
    }
    (folder / MANIFEST).write_text(json.dumps(dict(sorted(manifest.items())), indent=2) + "\n")
