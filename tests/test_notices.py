"""The credits that go into the wheel keep up with what the networks are made from."""

import re
from pathlib import Path

from scorer.vision.common.network import WEIGHTS
from tools.generator.garden.drawn.sources import SOURCES

NOTICES = Path(__file__).parents[1] / "notices"
CREDITS = (NOTICES / "README.md").read_text("utf-8")


def test_all_borrowed_art_is_credited_under_its_licence():
    for source in SOURCES:
        (row,) = (line for line in CREDITS.splitlines() if f"`{source.package}`" in line)
        assert f"| {source.licence} |" in row
        assert source.held_out or source.licence == "CC0-1.0" or (NOTICES / f"{source.licence}.txt").exists()


def test_the_credits_name_just_the_pretrained_models_and_networks_that_are_shipped():
    pretrained = re.compile(r"timm/[\w.]+\w")
    assert set(pretrained.findall(CREDITS)) == set(pretrained.findall((WEIGHTS / "manifest.json").read_text()))
    assert all((WEIGHTS / name).exists() for name in re.findall(r"`(\S+\.onnx)`", CREDITS))
