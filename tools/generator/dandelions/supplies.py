"""Other people's typefaces and drawings, for the generator to print with. None of them is in the repository."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.generator.garden.drawn.sprites import Sprite, load_library

_NOT_NUMBERS = ("D050", "Symbol", "Droid", "Math", "Emoji", "Initials", "Keyboard")
_MOTIFS = ("berry", "bloom", "leaf", "sprout", "bird", "bee", "lily", "oddment")


@dataclass(frozen=True)
class Supplies:
    fonts: Sequence[Path] = ()
    drawings: Sequence[Sprite] = ()


NONE = Supplies()


def load_supplies(font_folder: Path | None, art_folder: Path | None, held_out: bool) -> Supplies:
    """Those for training, or the artists and the fifth of the typefaces that are held out of it."""
    paths = sorted(font_folder.rglob("*.[ot]tf")) if font_folder else []
    fonts = [path for path in paths if not any(word in path.name for word in _NOT_NUMBERS)]
    library = load_library(art_folder, held_out) if art_folder else {}
    return Supplies(
        [font for index, font in enumerate(fonts) if (index % 5 == 4) == held_out],
        [drawing for motif in _MOTIFS for drawing in library.get(motif, [])],
    )
