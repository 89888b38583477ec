import hashlib
import json

import pytest

from scorer.vision.common.network import WEIGHTS
from tools.training.manifest import MANIFEST, export


def test_the_manifest_tells_of_every_bundled_file():
    manifest = json.loads((WEIGHTS / MANIFEST).read_text())
    files = {path.name: path.read_bytes() for path in WEIGHTS.iterdir() if path.name != MANIFEST}
    assert {name: entry["sha256"] for name, entry in manifest.items()} == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    assert all({"command", "seed", "data", "validation"} <= entry.keys() for entry in manifest.values())
    assert sum(map(len, files.values())) < 30_000_000


def test_weights_that_validate_worse_are_not_exported(tmp_path):
    def validate(weights):
        return dict(zip(("kinds", "sides"), map(float, weights.split()), strict=True))

    for weights in (b"0.8 0.8", b"0.9 0.8"):
        export("net.onnx", weights, validate, 7, "some data", tmp_path)
    with pytest.raises(SystemExit, match="worse than the bundled one in sides"):
        export("net.onnx", b"0.95 0.7", validate, 8, "other data", tmp_path)
    assert (tmp_path / "net.onnx").read_bytes() == b"0.9 0.8"
    entry = json.loads((tmp_path / MANIFEST).read_text())["net.onnx"]
    assert (entry["seed"], entry["validation"]) == (7, {"kinds": 0.9, "sides": 0.8})
